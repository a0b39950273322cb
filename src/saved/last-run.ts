import { readFileSync, rmSync, utimesSync } from "node:fs";
import type { Report } from "../model/report.js";
import { projectCache, writeCached } from "../system/cache.js";
import { WhyfailError } from "../system/errors.js";
import { isFile, statOf } from "../system/files.js";
import { pruneCaches } from "../system/old-caches.js";
import { restoreReport, storeReport } from "./stored-report.js";

/** Raise this whenever `detail` changes shape. The cache holds a whole `Report`, in a format that may change. */
const CACHE_VERSION = 4;
const BEGUN = "begun";
const REPRODUCED = "reproduced";
const NUMBERS = "numbers";
const CARRIED = `carried-${CACHE_VERSION}.json`;
const OWN_MARK = `${process.pid} ${Date.now()}`;

function lastRunFile(projectRoot: string): string {
  return projectCache(projectRoot, `last-run-${CACHE_VERSION}.json`);
}

export function saveLastRun(report: Report): void {
  writeCached(lastRunFile(report.projectRoot), storeReport(report));
  for (const name of [REPRODUCED, NUMBERS, CARRIED]) rmSync(projectCache(report.projectRoot, name), { force: true });
  // Another process may have begun a run since, and its mark must stay.
  if (readCached(report.projectRoot, BEGUN) === OWN_MARK)
    rmSync(projectCache(report.projectRoot, BEGUN), { force: true });
}

/** The mark is removed when the run's report is saved, so it stays if the run breaks off in any way. */
export function markRunBegun(projectRoot: string): void {
  writeCached(projectCache(projectRoot, BEGUN), OWN_MARK);
  pruneCaches(projectRoot);
}

export function hasNewerRun(projectRoot: string): boolean {
  return statOf(projectCache(projectRoot, BEGUN)) !== undefined;
}

export function forgetLastRun(projectRoot: string): void {
  rmSync(lastRunFile(projectRoot), { force: true });
}

export function touchLastRun(projectRoot: string): void {
  // Add a millisecond, since a file's time is more precise than a Date.
  const now = (Date.now() + 1) / 1000;
  utimesSync(lastRunFile(projectRoot), now, now);
}

/** The IDs of the last run's findings whose own commands were seen to fail. */
export function loadReproduced(projectRoot: string): string[] {
  return readCached(projectRoot, REPRODUCED)?.split("\n") ?? [];
}

export function saveReproduced(projectRoot: string, ids: string[]): void {
  writeCached(projectCache(projectRoot, REPRODUCED), ids.join("\n"));
}

/** The IDs of the last run's findings, as its text numbered them. */
export function loadNumbers(projectRoot: string): string[] | undefined {
  return readCached(projectRoot, NUMBERS)?.split("\n");
}

export function saveNumbers(projectRoot: string, ids: string[]): void {
  writeCached(projectCache(projectRoot, NUMBERS), ids.join("\n"));
}

/** The findings of earlier runs that the last run did not settle. */
export function loadCarried<T>(projectRoot: string): T[] {
  return JSON.parse(readCached(projectRoot, CARRIED) ?? "[]");
}

export function saveCarried(projectRoot: string, carried: unknown[]): void {
  writeCached(projectCache(projectRoot, CARRIED), JSON.stringify(carried));
}

function readCached(projectRoot: string, name: string): string | undefined {
  const path = projectCache(projectRoot, name);
  return isFile(path) ? readFileSync(path, "utf8") : undefined;
}

export function lastRunTime(projectRoot: string): number | undefined {
  return statOf(lastRunFile(projectRoot))?.mtimeMs;
}

export function loadLastRun(projectRoot: string): Report {
  try {
    return restoreReport(readFileSync(lastRunFile(projectRoot), "utf8"));
  } catch {
    throw new WhyfailError(
      `no earlier run of ${projectRoot} is kept`,
      "Run `whyfail why` or `whyfail run` there first.",
    );
  }
}
