import type { Command } from "../model/command.js";

export const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/** Splits `env A=1 go test` into the words before the program, the program's own, and the variables that it gets. */
export function splitEnvPrefix({ argv, env }: Command): {
  prefix: string[];
  words: string[];
  env: NonNullable<Command["env"]>;
} {
  const end = /^(?:\/usr\/bin\/)?env$/.test(argv[0] ?? "")
    ? argv.findIndex((it, at) => at > 0 && !ASSIGNMENT.test(it))
    : 0;
  const prefix = argv.slice(0, Math.max(0, end));
  return { prefix, words: argv.slice(prefix.length), env: { ...env, ...parseAssignments(prefix.slice(1)) } };
}

/** `["A=1"]` becomes `{ A: "1" }`. */
export function parseAssignments(words: string[]): Record<string, string> {
  return Object.fromEntries(words.map((word) => word.split(/=(.*)/s, 2)));
}
