import type { Selection } from "../model/options.js";
import type { Finding, Report } from "../model/report.js";
import {
  forgetLastRun,
  hasNewerRun,
  lastRunTime,
  loadLastRun,
  loadNumbers,
  markRunBegun,
  saveLastRun,
  saveNumbers,
  touchLastRun,
} from "../saved/last-run.js";
import { saveRunConditions } from "../saved/run-conditions.js";
import { byCause } from "../selection/priority.js";
import { select } from "../selection/select.js";
import { describeError, WhyfailError } from "../system/errors.js";
import { statOf } from "../system/files.js";
import { type AnalysisOptions, why } from "./analyze.js";
import { projectRootOf } from "./project.js";
import { reportFilesOf } from "./read-build.js";
import { redactAgain } from "./redaction.js";

const IDS_LISTED = 8;

/** Saves a build's report for `explain`, `repro` and `--last`. If the cache cannot be written, only those are lost. */
export async function remembering(
  { project }: AnalysisOptions,
  onNotice: (text: string) => void,
  build: () => Promise<Report>,
): Promise<Report> {
  const projectRoot = projectRootOf(project);
  // On a full disk, removing the old run still works.
  if (!succeeds(() => markRunBegun(projectRoot))) succeeds(() => forgetLastRun(projectRoot));
  const startedAt = Date.now();
  const report = await build();
  try {
    saveLastRun(report);
    saveRunConditions(report, startedAt);
  } catch (error) {
    onNotice(`This run could not be kept for explain and repro: ${describeError(error)}.`);
  }
  return report;
}

/** Tries a write to the cache that the result does not depend on. */
export function succeeds(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}

export function recall({ project, redact }: AnalysisOptions): Report {
  const kept = loadLastRun(projectRootOf(project));
  const report = hasNewerRun(kept.projectRoot) ? outdated(kept) : kept;
  return redact === false ? report : redactAgain(report);
}

function outdated(report: Report): Report {
  const message = "a newer run began and gave no result, so this is the one before it";
  return {
    ...report,
    result: report.result === "passed" ? "unknown" : report.result,
    diagnostics: [{ code: "newer_run", message }, ...report.diagnostics],
  };
}

/**
 * The last run, unless a build has written reports since. The run is preferred, since some failures leave no report.
 */
export async function latestBuild(options: AnalysisOptions, onNotice: (text: string) => void): Promise<Report> {
  if (await isLastRunCurrent(projectRootOf(options.project), options.reports)) return recall(options);
  return remembering(options, onNotice, () => why(options));
}

/** Runs a part of the build, and keeps its reports from being taken for those of a newer, whole build. */
export async function keepingLastRun<T>({ projectRoot, detail }: Report, build: () => Promise<T>): Promise<T> {
  const wasCurrent = await isLastRunCurrent(projectRoot, detail.reportGlobs);
  try {
    return await build();
  } finally {
    if (wasCurrent) succeeds(() => touchLastRun(projectRoot));
  }
}

async function isLastRunCurrent(projectRoot: string, reportGlobs: string[] = []): Promise<boolean> {
  const keptAt = lastRunTime(projectRoot);
  if (keptAt === undefined) return false;
  return (await reportFilesOf(projectRoot, reportGlobs)).every((path) => (statOf(path)?.mtimeMs ?? 0) <= keptAt);
}

/** Finds a finding of the last run by its number, its ID or the start of its ID. Only that finding is redacted. */
export function recallFinding(
  id: string | undefined,
  { project, redact }: AnalysisOptions,
): { report: Report; finding: Finding } {
  const report = loadLastRun(projectRootOf(project));
  const finding = findById([...report.findings, ...report.flaky], idOf(id, report));
  if (redact === false) return { report, finding };
  const only = { ...report, findings: [finding], flaky: [], detail: { ...report.detail, tests: [] } };
  return { report, finding: redactAgain(only).findings[0] as Finding };
}

/** Saves the numbers that the text gave its findings, if a baseline or a filter changed their order. */
export function rememberNumbers(report: Report, selection: Selection): void {
  const isReordered = report.baseline || selection.filterIn || selection.filterOut || selection.firstFailure;
  if (isReordered) succeeds(() => saveNumbers(report.projectRoot, numberedIds(select(report, selection, false))));
}

function numberedIds({ findings }: Report): string[] {
  return byCause(findings.filter(({ filtered }) => !filtered)).map(([{ id }]) => id);
}

/** With no ID given, the last run must have exactly one finding. */
function idOf(given: string | undefined, report: Report): string {
  const all = report.findings.length > 0 ? report.findings : report.flaky;
  if (given === undefined) {
    if (all[0] && all.length === 1) return all[0].id;
    if (all.length === 0) throw new WhyfailError("the last run has no findings", "There is nothing to look into.");
    throw new WhyfailError(`the last run has ${all.length} findings`, `Give one's number or ID. ${chooseFrom(all)}`);
  }
  const numbered =
    /^\d{1,4}$/.test(given) && (loadNumbers(report.projectRoot) ?? numberedIds(report))[Number(given) - 1];
  return numbered || given.toLowerCase();
}

function findById(findings: Finding[], id: string): Finding {
  const matches = findings.filter((finding) => finding.id.startsWith(id));
  const found = matches.length === 1 ? matches[0] : matches.find((finding) => finding.id === id);
  if (found) return found;
  if (matches.length > 0) throw new WhyfailError(`${matches.length} findings start with ${id}`, chooseFrom(matches));
  const alike = findings.filter((finding) => finding.id.includes(id));
  throw new WhyfailError(
    `the last run has no finding ${id}`,
    findings.length > 0 ? chooseFrom(alike.length > 0 ? alike : findings) : "It has no findings at all.",
  );
}

function chooseFrom(findings: Finding[]): string {
  const ids = findings.slice(0, IDS_LISTED).map(({ id }) => id);
  return `Choose from: ${ids.join(", ")}${findings.length > IDS_LISTED ? ", …" : ""}`;
}
