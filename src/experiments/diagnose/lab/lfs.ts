// Puts the content of Git LFS files in place of their pointers, from what is on this machine.
import { createHash } from "node:crypto";
import { copyFileSync, lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isFile, statOf } from "../../../system/files.js";

/** https://github.com/git-lfs/git-lfs/blob/main/docs/spec.md */
const POINTER = /^version https:\/\/git-lfs\.\S+\r?\n(?:ext-.*\n)*oid sha256:(\w{64})\r?\nsize (\d+)/;
const LARGEST_POINTER = 1024;

/** Returns the paths whose content was not found, except those that are pointers in the user's folder too. */
export function fillInLfs(paths: string[], root: string, home: string, stores: string[]): string[] {
  return paths.filter((path) => {
    const [, oid, size] = pointerAt(join(root, path)) ?? [];
    if (!oid) return false;
    const own = join(home, path);
    const stored = stores.map((it) => join(it, "objects", oid.slice(0, 2), oid.slice(2, 4), oid)).find(isFile);
    const content = stored ?? (statOf(own)?.size === Number(size) && digestOf(own) === oid ? own : undefined);
    if (content) copyFileSync(content, join(root, path));
    return !content && !pointerAt(own);
  });
}

function pointerAt(path: string): RegExpExecArray | null {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= LARGEST_POINTER ? POINTER.exec(readFileSync(path, "latin1")) : null;
}

function digestOf(path: string): string {
  return createHash("sha256").update(readFileSync(path)).digest("hex");
}
