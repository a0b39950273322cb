// Removes an old `--output` file, so that it is not mistaken for the result of a command that gave none.
import { resolve } from "node:path";
import type { Command } from "commander";
import { statOf } from "../system/files.js";
import { removeOldFile } from "../system/write-file.js";

const BUILDS = ["run", "mix", "repro", "diagnose"];

/** A build may be killed with no time to clean up, so its old output is removed before it starts. */
export function startsBuild(command: Command): boolean {
  return BUILDS.includes(command.name()) || (command.name() === "ci" && command.args.length > 0);
}

/** Keeps a file that is also an input, as in `--baseline main.json --output main.json`. */
export function removeOldOutput(command: Command, words: string[]): void {
  const { output } = command.opts();
  const old = typeof output === "string" && output !== "-" ? statOf(output) : undefined;
  if (!old) return;
  const isSame = (word: string): boolean => {
    const stats = statOf(resolve(word.replace(/^--?[\w-]+=/, "")));
    return stats?.ino === old.ino && stats.dev === old.dev;
  };
  if (words.filter(isSame).length < 2) removeOldFile(output);
}
