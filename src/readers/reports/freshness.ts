import type { KnownDiagnostic } from "../../model/diagnostics.js";
import { statOf } from "../../system/files.js";
import { plural } from "../../text/clean.js";

/**
 * Remembers files before a run, to tell afterwards which of them it wrote. Each file is compared with its earlier
 * state, since the times on a network disk or from a restored cache may not agree with the clock.
 */
export function watchFiles(paths: string[]): (path: string) => boolean {
  const before = new Map(paths.map((path) => [path, stamp(path)]));
  return (path) => !before.has(path) || before.get(path) !== stamp(path);
}

function stamp(path: string): string {
  const stats = statOf(path);
  return `${stats?.ino} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
}

export function staleReports(count: number): KnownDiagnostic[] {
  if (count === 0) return [];
  return [{ code: "stale_report", message: `left out ${plural(count, "report")} that this build did not write` }];
}

/** A file's time comes from a coarser clock than `Date.now()`. */
const CLOCK_TICK_MS = 20;

/** For files that cannot be listed beforehand, as when only a command's output tells which tool it runs. */
export function writtenFromNowOn(): (path: string) => boolean {
  const start = Date.now() - CLOCK_TICK_MS;
  return (path) => (statOf(path)?.mtimeMs ?? 0) >= start;
}
