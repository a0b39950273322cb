import type { Finding, Report } from "../model/report.js";
import { lastRunTime, loadLastRun, saveLastRun } from "../saved/last-run.js";
import { reportFilesOf } from "../sources/registry.js";
import { describeError, WhyfailError } from "../system/errors.js";
import { statOf } from "../system/files.js";
import { type AnalysisOptions, why } from "./analyze.js";
import { projectRootOf } from "./project.js";
import { redactAgain } from "./redaction.js";

const IDS_LISTED = 8;

/** Keeps a report for `explain` and `repro`. A cache that cannot be written costs only those two. */
export function remember(report: Report, onNotice: (text: string) => void): void {
  try {
    saveLastRun(report);
  } catch (error) {
    onNotice(`This run could not be kept for explain and repro: ${describeError(error)}.`);
  }
}

export function recall({ project, redact }: AnalysisOptions): Report {
  const report = loadLastRun(projectRootOf(project));
  return redact === false ? report : redactAgain(report);
}

/** The last run, unless a build has written reports since. A run knows of failures that leave none. */
export async function latestBuild(options: AnalysisOptions): Promise<Report> {
  const projectRoot = projectRootOf(options.project);
  const keptAt = lastRunTime(projectRoot);
  const isNewer = (path: string): boolean => (statOf(path)?.mtimeMs ?? 0) > (keptAt ?? 0);
  return keptAt === undefined || (await reportFilesOf(projectRoot, options.reports ?? [])).some(isNewer)
    ? why(options)
    : recall(options);
}

/** The finding of the last run that has this ID, or the only one that starts with it. */
export function recallFinding(id: string, { project, redact }: AnalysisOptions): { report: Report; finding: Finding } {
  const kept = loadLastRun(projectRootOf(project));
  const all = [...kept.findings, ...kept.flaky];
  const exact = all.filter((finding) => finding.id === id);
  const matches = exact.length > 0 ? exact : all.filter((finding) => finding.id.startsWith(id));
  if (matches.length !== 1) {
    const listed = (matches.length > 0 ? matches : all).map((finding) => finding.id);
    const hint = `Choose from: ${listed.slice(0, IDS_LISTED).join(", ")}${listed.length > IDS_LISTED ? ", …" : ""}`;
    const problem =
      matches.length > 0 ? `${matches.length} findings start with ${id}` : `the last run has no finding ${id}`;
    throw new WhyfailError(problem, listed.length > 0 ? hint : "It has no findings at all.");
  }
  const only = { ...kept, findings: matches, flaky: [], detail: { ...kept.detail, tests: [] } };
  const report = redact === false ? only : redactAgain(only);
  return { report, finding: report.findings[0] as Finding };
}
