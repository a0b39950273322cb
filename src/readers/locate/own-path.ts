import { realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { statOf } from "../../system/files.js";
import { isAbsoluteAnywhere } from "../../text/paths.js";

/**
 * Whether a path from a user or an agent exists inside the project, even after links are followed. A path that a tool
 * would take for an option does not count.
 */
export function isOwnPath(projectRoot: string, path: string): boolean {
  const full = join(projectRoot, path);
  if (path === "" || path.startsWith("-") || isAbsoluteAnywhere(path) || !statOf(full)) return false;
  return join(realpathSync.native(full), sep).startsWith(join(realpathSync.native(projectRoot), sep));
}

export function isOwnFolder(projectRoot: string, path: string): boolean {
  return isOwnPath(projectRoot, path) && statOf(join(projectRoot, path))?.isDirectory() === true;
}
