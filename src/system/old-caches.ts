// Removes the caches of projects that no longer exist, since they hold whole logs with any secrets in them.
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { cacheFolder, projectCache, writeCached } from "./cache.js";
import { isFile } from "./files.js";

const OWNER = "project.json";
const UNUSED_MS = 30 * 24 * 3600 * 1000;
/** Limits the time that one run spends on this. Later runs check the other caches. */
const MOST_CHECKED = 50;

/** Records which project this cache is for, and removes the caches of projects that no longer exist. */
export function pruneCaches(projectRoot: string): void {
  const owner = projectCache(projectRoot, OWNER);
  if (!isFile(owner)) writeCached(owner, JSON.stringify({ host: hostname(), projectRoot }));
  const names = readdirSync(cacheFolder("projects"));
  const first = Math.floor(Math.random() * names.length);
  for (const name of [...names.slice(first), ...names.slice(0, first)].slice(0, MOST_CHECKED)) {
    const folder = cacheFolder("projects", name);
    try {
      if (isAbandoned(folder)) rmSync(folder, { recursive: true, force: true });
    } catch {
      // Another run removed it first, or the project's folder cannot be read.
    }
  }
}

function isAbandoned(folder: string): boolean {
  const path = join(folder, OWNER);
  const owner = isFile(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
  if (owner && statSync(owner.projectRoot, { throwIfNoEntry: false })) return false;
  // Machines and containers may share a cache, and not see each other's projects.
  return owner?.host === hostname() || Date.now() - statSync(folder).mtimeMs > UNUSED_MS;
}
