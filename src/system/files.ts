import { type Dirent, existsSync, readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { up } from "empathic/walk";
import { memoize } from "../text/memoize.js";
import { compareText } from "../text/order.js";
import { slashes } from "../text/paths.js";
import { errorCode } from "./errors.js";

const NOT_NORMAL = /(?:^|\/)\.{0,2}(?:\/|$)|\\/;

let lookUp = statNow;

export function statOf(path: string): Stats | undefined {
  return lookUp(path);
}

/** Asks the disk only once about each path. `work` must be synchronous and change no file. */
export function withCachedStats<T>(work: () => T): T {
  const outer = lookUp;
  lookUp = memoize(outer);
  try {
    return work();
  } finally {
    lookUp = outer;
  }
}

function statNow(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}

/**
 * A folder's entries, sorted by name. Empty if it is missing. `onError` is called if it exists but cannot be listed.
 */
export function listFolder(path: string, onError?: (error: unknown) => void): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
  } catch (error) {
    if (errorCode(error) !== "ENOENT" && errorCode(error) !== "ENOTDIR") onError?.(error);
    return [];
  }
}

/** The files below a folder, relative to it. Links to folders are not followed, since they may form a loop. */
export function* walkFiles(root: string, enters: (name: string) => boolean, below = ""): Generator<string> {
  for (const entry of listFolder(join(root, below))) {
    if (!entry.isDirectory()) yield below + entry.name;
    else if (enters(entry.name)) yield* walkFiles(root, enters, `${below}${entry.name}/`);
  }
}

/** A path as reports give it: relative to the project, with `/`. */
export function projectPath(projectRoot: string, path: string): string {
  const rest = path.slice(projectRoot.length + 1);
  // `relative` normalizes both paths, which is slow for the thousands of a large build.
  const isPlain = path.startsWith(projectRoot) && path[projectRoot.length] === "/" && !NOT_NORMAL.test(rest);
  return isPlain ? rest : slashes(relative(projectRoot, path)) || ".";
}

/** The top of the Git repository that holds the project, or else CI's checkout, or else the project itself. */
export function repositoryRoot(projectRoot: string): string {
  for (let folder = projectRoot; ; folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
    if (folder === dirname(folder)) break;
  }
  const checkout = process.env.GITHUB_WORKSPACE || process.env.CI_PROJECT_DIR;
  return checkout && projectRoot.startsWith(join(checkout, sep)) ? checkout : projectRoot;
}

/** What to put before a path of the project to get its path in the repository. */
export function repositoryPrefix(projectRoot: string): string {
  const folder = projectPath(repositoryRoot(projectRoot), projectRoot);
  return folder === "." ? "" : `${folder}/`;
}

/** A file's text, without a BOM. Empty if it is missing, unreadable, or larger than any script or manifest. */
export function readOrEmpty(path: string, maxBytes = 1 << 20): string {
  const stat = statOf(path);
  try {
    return stat?.isFile() && stat.size < maxBytes ? new TextDecoder().decode(readFileSync(path)) : "";
  } catch {
    return "";
  }
}

/** A folder and those above it, nearest first. */
export function foldersUp(folder: string): string[] {
  return up(folder);
}

/** The nearest folder, from `start` upwards, that holds a file of this name. */
export function folderWith(name: string, start: string): string | undefined {
  return foldersUp(start).find((folder) => isFile(join(folder, name)));
}
