import { devNull } from "node:os";
import { basename, dirname, join } from "node:path";
import { shortHash } from "../text/hash.js";
import { homeFolder } from "./home.js";
import { type Content, makeFolder, replaceFile } from "./write-file.js";

/** whyfail's folder in the user's cache. It may not exist yet, and may not be writable. */
export function cacheFolder(...parts: string[]): string {
  // With no home folder there is no cache. In /tmp, another user could plant a command for `repro` to run.
  return join(usualFolder() || devNull, ...parts);
}

// The env-paths package would do this, but it throws on load if there is no home folder.
function usualFolder(): string | undefined {
  const { LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  const below = (folder: string | undefined, path: string): string | undefined => folder && join(folder, path);
  if (process.platform === "darwin") return below(homeFolder(), "Library/Caches/whyfail");
  if (process.platform === "win32") return below(LOCALAPPDATA || below(homeFolder(), "AppData/Local"), "whyfail/Cache");
  return below(XDG_CACHE_HOME || below(homeFolder(), ".cache"), "whyfail");
}

export function projectCache(projectRoot: string, name: string): string {
  return cacheFolder("projects", `${basename(projectRoot).slice(0, 40)}-${shortHash(projectRoot)}`, name);
}

/** Logs may hold secrets, so only the user may look inside. */
export function makeCacheFolder(path: string): void {
  if (!usualFolder()) throw new Error("there is no home folder for a cache; set HOME");
  makeFolder(path, 0o700);
}

export function writeCached(path: string, text: Content): void {
  makeCacheFolder(dirname(path));
  replaceFile(path, text, 0o600);
}
