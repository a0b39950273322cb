import { join } from "node:path";
import { isFile, walkFiles } from "../../system/files.js";
import { groupBy } from "../../text/order.js";
import { baseName, isAbsoluteAnywhere } from "../../text/paths.js";
import { normalPath } from "./foreign-path.js";

const NOT_SOURCE = /^(?:\..*|node_modules|vendor|venv|site-packages|__pycache__|_build|target)$/;

/** Finds the project's file for a path in a trace. `hints` are paths or package names near the right one. */
export type FindSource = (path: string, hints?: string[]) => string | undefined;

/** The project is walked at most once, and only when a path is not found as it stands. */
export function createSourceIndex(projectRoot: string): FindSource {
  let byName: Map<string, string[]> | undefined;
  return (path, hints = []) => {
    const wanted = normalPath(path);
    const isInside = !isAbsoluteAnywhere(wanted) && !wanted.startsWith("../");
    // A bare name, as Go prints, is relative to its package rather than to the project.
    if (isInside && wanted.includes("/") && isFile(join(projectRoot, wanted))) return wanted;
    byName ??= groupBy(
      walkFiles(projectRoot, (name) => !NOT_SOURCE.test(name)),
      baseName,
    );
    const named = byName.get(baseName(wanted)) ?? [];
    const containing = isInside ? named.filter((file) => `/${file}`.endsWith(`/${wanted}`)) : [];
    if (containing.length > 0) return nearest(containing, hints);
    const endings = named.filter((file) => wanted.endsWith(`/${file}`));
    return endings.sort((a, b) => b.length - a.length)[0];
  };
}

/** The file that shares the most folder names with the hints. A tie gives none, which is better than a guess. */
function nearest(files: string[], hints: string[]): string | undefined {
  if (files.length === 1) return files[0];
  const hinted = new Set(hints.flatMap((hint) => hint.split("/")));
  const score = (file: string): number =>
    file
      .split("/")
      .slice(0, -1)
      .reduce((sum, folder) => sum + (hinted.has(folder) ? 100 : -1), 0);
  const [first, second] = files.toSorted((a, b) => score(b) - score(a)) as [string, string];
  const clear = score(first) - score(second) > 50 || (!first.includes("/") && score(second) < 0);
  return clear ? first : undefined;
}
