import { join, posix } from "node:path";
import { unescape as decodePercents } from "node:querystring";
import { isFile } from "../../system/files.js";
import { givenPath, isAbsoluteAnywhere, slashes } from "../../text/paths.js";

const MOST_SEGMENTS = 60;

/** A path or file URL from any system, with `/`. */
export function normalPath(path: string): string {
  const plain = path.startsWith("file:") ? decodePercents(path.replace(/^file:(?:\/\/)?/, "")) : path;
  return posix.normalize(givenPath(plain));
}

/** Every ending of a path, longest first. */
export function pathEndings(path: string): string[] {
  const segments = normalPath(path)
    .split("/")
    .filter((segment) => segment !== "" && segment !== "..");
  return segments.slice(-MOST_SEGMENTS).map((_, at, kept) => kept.slice(at).join("/"));
}

/**
 * Finds the project's file for a path that may be from another machine, by the longest ending of the path that exists
 * below the project or one of `folders`.
 */
export function findForeignFile(projectRoot: string, path: string, folders: string[] = []): string | undefined {
  const own = `${slashes(projectRoot)}/`;
  const normal = normalPath(path);
  if (normal.startsWith(own) && isFile(normal)) return normal.slice(own.length);
  for (const ending of pathEndings(path)) {
    for (const folder of [...folders, "."]) {
      const file = posix.join(folder, ending);
      if (isFile(join(projectRoot, file))) return file;
    }
  }
  return undefined;
}

/** A name for a source file that is not in the project, without the other machine's folders. */
export function nameOfMissingFile(path: string, modulePath: string): string {
  const normal = normalPath(path);
  if (!isAbsoluteAnywhere(normal)) return normal;
  const source = normal.lastIndexOf("/src/");
  return source < 0
    ? normal.split("/").slice(-2).join("/").replace(/^\//, "")
    : posix.join(modulePath, normal.slice(source));
}
