import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, test } from "vitest";

export function isOnPath(program) {
  return process.env.PATH.split(delimiter).some((folder) => existsSync(join(folder, program)));
}

/** Tests that need a real tool. Without it they are skipped loudly, except in CI, where they fail. */
export function describeWith(tool, isThere, title, body) {
  if (isThere) return describe(title, body);
  const problem = `${tool} is missing, so "${title}" cannot run`;
  if (process.env.CI) {
    return test(title, () => {
      throw new Error(problem);
    });
  }
  process.stderr.write(`SKIPPED: ${problem}.\n`);
  return describe.skip(title, body);
}
