// The values that a build asked its CI system to hide. As on GitHub's runner, each stays secret from then on.
import { maskedValueOf } from "../text/mask-commands.js";

const masked = new Set<string>();

/** Called with every line of a build or a log that may hold such a request. */
export function learnMask(line: string): void {
  const value = maskedValueOf(line);
  if (value) masked.add(value);
}

export function maskedValues(): string[] {
  return [...masked];
}
