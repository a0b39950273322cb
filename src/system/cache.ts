import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join } from "node:path";
import { shortHash } from "../text/hash.js";

/** whyfail's folder in the user's cache. It may not exist yet, and may not be writable. */
export function cacheFolder(...parts: string[]): string {
  const configured = process.env.XDG_CACHE_HOME;
  return join(configured && isAbsolute(configured) ? configured : join(homedir(), ".cache"), "whyfail", ...parts);
}

export function projectCache(projectRoot: string, name: string): string {
  return cacheFolder("projects", `${basename(projectRoot).slice(0, 40)}-${shortHash(projectRoot)}`, name);
}

/** Logs may hold secrets, so only the user may look inside. */
export function makeCacheFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Replaces a cached file in one step, so that two runs at once never mix. A cache needs no flush to disk. */
export function writeCached(path: string, text: string): void {
  const draft = `${path}.${process.pid}`;
  makeCacheFolder(dirname(path));
  try {
    writeFileSync(draft, text, { mode: 0o600 });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
