import { closeSync, mkdirSync, openSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describeError, errorCode, WhyfailError } from "./errors.js";
import { statOf } from "./files.js";

// These name an open stream, even where a shell has pointed it at a file.
const STREAM = /^\/(?:dev\/std(?:out|err)|(?:dev|proc\/\w+)\/fd\/\d+)$/;

/** A text, whole or in pieces. */
export type Content = string | Iterable<string>;

/**
 * Makes a folder and its parents. Node's `recursive` hangs if an existing folder refuses new entries, as /proc does.
 */
export function makeFolder(path: string, mode?: number): void {
  if (statOf(path)) return;
  if (dirname(path) !== path) makeFolder(dirname(path), mode);
  try {
    mkdirSync(path, mode);
  } catch (error) {
    // Another run made it first.
    if (errorCode(error) !== "EEXIST") throw error;
  }
}

/** Replaces a file in one step, so that neither a full disk nor two runs at once leave a partial file. */
// The write-file-atomic package misses a short write, and would put the partial file in place.
export function replaceFile(path: string, text: Content, mode?: number): void {
  // A process ID alone may repeat in containers that share a folder.
  const draft = join(dirname(path), `.whyfail-${process.pid}-${Math.random().toString(36).slice(2)}`);
  try {
    writeContent(draft, text, "wx", mode);
    renameSync(draft, path);
  } catch (error) {
    if (statOf(draft)) rmSync(draft);
    throw error;
  }
}

function writeContent(path: string, content: Content, flag: string, mode?: number): void {
  const file = openSync(path, flag, mode);
  try {
    for (const piece of typeof content === "string" ? [content] : content) writeFileSync(file, piece);
  } finally {
    closeSync(file);
  }
}

/** The files that this process has removed or tried to write. For a removed file: its real path and permissions. */
const handled = new Map<string, { target: string; mode: number } | undefined>();

/**
 * Removes the file that an earlier run left at a path that the user named. `writeWhole` restores its link and
 * permissions.
 */
export function removeOldFile(path: string): void {
  const old = statOf(path);
  if (handled.has(path) || STREAM.test(path) || !old?.isFile()) return;
  try {
    const target = realpathSync.native(path);
    rmSync(target);
    handled.set(path, { target, mode: old.mode });
  } catch {
    // Writing it will fail too, and say why.
  }
}

/** Writes a file that the user named, whole or not at all. A link to it and its permissions stay. */
export function writeWhole(path: string, text: Content): void {
  const removed = handled.get(path);
  handled.set(path, undefined);
  try {
    const old = statOf(path);
    // Renaming onto a device or a pipe would replace it.
    if (STREAM.test(path) || old?.isFile() === false) {
      writeContent(path, text, "a");
    } else {
      makeFolder(dirname(path));
      replaceFile(old ? realpathSync.native(path) : (removed?.target ?? path), text, (old ?? removed)?.mode);
    }
  } catch (error) {
    throw new WhyfailError(
      `cannot write ${path}: ${describeError(error)}`,
      "Choose a file in a folder that you can write to, on a disk with room.",
    );
  }
}
