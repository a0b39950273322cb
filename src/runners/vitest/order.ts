// Vitest has no flag for the order of files, but it shuffles them by a seed. So the command gets a seed that gives the
// wanted order. In a run that whyfail watches, the probe enforces the order too.
import { isDeepStrictEqual } from "node:util";
import type { Command } from "../../model/command.js";
import type { Selection } from "../../readers/node/selector.js";
import { compareText } from "../../text/order.js";

const SEEDS = Array.from({ length: 1000 }, (_, at) => at + 1);

export function inOrder(command: Command, { files }: Selection): Command {
  if (command.argv.some((word) => word.startsWith("--sequence.seed"))) return command;
  // Vitest finds the files of a folder before those of its subfolders.
  const found = files.toSorted((a, b) => a.split("/").length - b.split("/").length || compareText(a, b));
  const seed =
    (files.length < 6 ? SEEDS.find((it) => isDeepStrictEqual(shuffled(found, it), files)) : undefined) ??
    SEEDS.find((it) => found[pick(it, found.length)] === files.at(-1));
  return seed
    ? { ...command, argv: [...command.argv, "--sequence.shuffle.files", `--sequence.seed=${seed}`] }
    : command;
}

/**
 * The order that Vitest's shuffle gives: https://github.com/vitest-dev/vitest/blob/v4.1.11/packages/utils/src/random.ts
 */
function shuffled(given: string[], seed: number): string[] {
  const files = [...given];
  for (let length = files.length; length > 0; length -= 1) {
    const at = pick(seed + files.length - length, length);
    [files[length - 1], files[at]] = [files[at] as string, files[length - 1] as string];
  }
  return files;
}

function pick(seed: number, length: number): number {
  const random = Math.sin(seed) * 1e4;
  return Math.floor((random - Math.floor(random)) * length);
}
