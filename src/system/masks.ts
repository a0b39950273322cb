// The values that a build asked its CI system to hide. As on GitHub's runner, one stays a secret from then on.
import { maskedValueOf } from "../text/mask-commands.js";

const masked = new Set<string>();

/** Every line of a build or a log passes here. */
export function learnMask(line: string): void {
  const value = maskedValueOf(line);
  if (value) masked.add(value);
}

export function maskedValues(): string[] {
  return [...masked];
}
