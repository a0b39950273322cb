// Removes the caches of projects that are gone. They hold whole logs, secrets and all.
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { cacheFolder, projectCache, writeCached } from "./cache.js";
import { isFile } from "./files.js";

const OWNER = "project.json";
const UNUSED_MS = 30 * 24 * 3600 * 1000;
/** Bounds what one run pays. The others get their turn in later runs. */
const MOST_CHECKED = 50;

/** Notes which project a cache is for, and removes those of others that no longer exist. */
export function tendCaches(projectRoot: string): void {
  const owner = projectCache(projectRoot, OWNER);
  if (!isFile(owner)) writeCached(owner, JSON.stringify({ host: hostname(), projectRoot }));
  const names = readdirSync(cacheFolder("projects"));
  const first = Math.floor(Math.random() * names.length);
  for (const name of [...names.slice(first), ...names.slice(0, first)].slice(0, MOST_CHECKED)) {
    const folder = cacheFolder("projects", name);
    try {
      if (isAbandoned(folder)) rmSync(folder, { recursive: true, force: true });
    } catch {
      // Another run was quicker, or the project cannot be looked at.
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
