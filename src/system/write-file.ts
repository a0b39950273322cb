import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { describeError, WhyfailError } from "./errors.js";
import { statOf } from "./files.js";

/** Writes a file whole or not at all. */
export async function writeWhole(path: string, text: string): Promise<void> {
  try {
    // Renaming onto a device or a pipe, such as /dev/stdout, would replace it.
    if (statOf(path)?.isFile() === false) return writeFileSync(path, text);
    mkdirSync(dirname(path), { recursive: true });
    const { default: writeFileAtomic } = await import("write-file-atomic");
    writeFileAtomic.sync(path, text);
  } catch (error) {
    throw new WhyfailError(
      `cannot write ${path}: ${describeError(error)}`,
      "Choose a file in a folder that you can write to, on a disk with room.",
    );
  }
}
