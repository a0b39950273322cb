import type { Command } from "../../model/command.js";
import { type Flag, type FlagTable, flagValues, hasFlag, parseFlags } from "../../shell/flags.js";
import { baseName } from "../../text/paths.js";

const FLAGS: FlagTable = {
  values: [
    ...["only", "include", "exclude", "name-pattern", "partitions", "seed", "timeout", "formatter", "exit-status"],
    ...["export-coverage", "profile-require", "repeat-until-failure", "slowest", "slowest-modules"],
    ...["max-cases", "max-failures", "max-requires"],
  ],
  letters: { n: "name-pattern" },
};

export function isMix({ argv: [program = ""] }: Command): boolean {
  return /^mix(?:\.(?:bat|cmd|exe))?$/.test(baseName(program));
}

/** The flags of a `mix test`. Its positional arguments are files and folders, perhaps with `:line`. */
export function flagsOf({ argv }: Command): Flag[] {
  return parseFlags(argv.slice(2), FLAGS);
}

export function withoutLine(path: string): string {
  return path.replace(/(?::\d{1,9}){1,100}$/, "");
}

export function statusOfFailedTests(flags: Flag[]): number {
  return hasFlag(flags, "raise") ? 1 : Number(flagValues(flags, "exit-status").at(-1) ?? 2);
}
