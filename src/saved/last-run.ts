import { readFileSync } from "node:fs";
import type { Report } from "../model/report.js";
import { projectCache, writeCached } from "../system/cache.js";
import { WhyfailError } from "../system/errors.js";
import { statOf } from "../system/files.js";

/** Raise it whenever `detail` changes shape: the cache holds a whole `Report`, and promises nothing. */
const CACHE_VERSION = 1;

function lastRunFile(projectRoot: string): string {
  return projectCache(projectRoot, `last-run-${CACHE_VERSION}.json`);
}

export function saveLastRun(report: Report): void {
  writeCached(lastRunFile(report.projectRoot), JSON.stringify(report));
}

export function lastRunTime(projectRoot: string): number | undefined {
  return statOf(lastRunFile(projectRoot))?.mtimeMs;
}

export function loadLastRun(projectRoot: string): Report {
  try {
    return JSON.parse(readFileSync(lastRunFile(projectRoot), "utf8"));
  } catch {
    throw new WhyfailError(
      `no earlier run of ${projectRoot} is kept`,
      "Run `whyfail why` or `whyfail run` there first.",
    );
  }
}
