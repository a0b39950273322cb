import { extname, resolve } from "node:path";
import { mergeReports, missingTests } from "../compare/merge.js";
import type { Job } from "../compare/merge-findings.js";
import type { Report } from "../model/report.js";
import { repositoryPrefix } from "../system/files.js";
import { unique } from "../text/order.js";
import { slashes } from "../text/paths.js";
import { openReport } from "./open-report.js";
import { projectRootOf } from "./project.js";
import { redactAgain } from "./redaction.js";

interface MergeOptions {
  /** Used only to find where the project lies in its repository. */
  project?: string;
  redact?: boolean;
  failOnFlaky?: boolean;
  /** Whether passing tests will be shown. */
  needsTests: boolean;
  onNotice(text: string): void;
}

/** Joins saved JSON reports. */
export function mergeFiles(files: string[], options: MergeOptions): Report {
  const { project, redact, failOnFlaky, needsTests, onNotice } = options;
  const given = new Map(files.map((file) => [resolve(file), file]));
  const names = jobNames([...given.keys()].map(slashes));
  const jobs = [...given.values()].map((file, at) => ({ name: names[at] ?? file, report: openReport(file) }));
  const merged = mergeReports(jobs as [Job, ...Job[]]);
  const missing = needsTests ? missingTests(merged) : [];
  // Not every format has a place for a diagnostic.
  for (const { message } of missing) onNotice(`Note: ${message}.`);
  const report: Report = {
    ...merged,
    result: failOnFlaky && merged.summary.tests.flaky > 0 ? "failed" : merged.result,
    diagnostics: [...merged.diagnostics, ...missing],
    detail: { ...merged.detail, repositoryPrefix: repositoryPrefix(projectRootOf(project)) },
  };
  return redact === false ? report : redactAgain(report);
}

/** Names each job by the part of its path that differs from the others. Artifacts often differ only in their folder. */
function jobNames(paths: string[]): string[] {
  const stems = paths.map((path) => path.slice(0, path.length - extname(path).length).split("/"));
  for (let depth = 1; stems.every((stem) => stem.at(-depth)); depth += 1) {
    const names = stems.map((stem) => stem.at(-depth) ?? "");
    if (unique(names).length === paths.length) return names;
  }
  const shared = (stems[0] ?? []).findIndex((name, at) => stems.some((stem) => stem[at] !== name));
  return paths.map((path) => path.split("/").slice(shared).join("/"));
}
