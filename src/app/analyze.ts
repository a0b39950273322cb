import type { Report } from "../model/report.js";
import type { Run } from "../model/run.js";
import type { ReadRequest } from "../model/runner.js";
import { repositoryPrefix } from "../system/files.js";
import { triage } from "../triage/triage.js";
import { reportsOlderThanCommit } from "./old-reports.js";
import { projectRootOf, requireModule } from "./project.js";
import { readBuild } from "./read-build.js";
import { knownSecrets } from "./redaction.js";

export interface AnalysisOptions {
  /** The project's folder. By default, the current folder. */
  project?: string;
  /** Keep only the findings of the module with this path or artifactId. */
  module?: string;
  /** Globs of further report files, relative to the project. */
  reports?: string[];
  /** `false` leaves secrets in. */
  redact?: boolean;
  failOnFlaky?: boolean;
  /** Without any report, the result is `unknown` even if the build passed. */
  requireReports?: boolean;
  /** Keep passing and skipped tests too, which the `junit` format lists. */
  keepTests?: boolean;
}

export interface WhyOptions extends AnalysisOptions {
  /** The build's console log: a file, or `-` for standard input. */
  log?: string;
}

/** Reads what a build left behind. It runs nothing and writes nothing. */
export function why(options: WhyOptions = {}): Promise<Report> {
  return readReport(options);
}

export interface ReadOptions extends WhyOptions {
  /** A report that is older than the commit proves no pass. */
  requireCurrent?: boolean;
}

export async function readReport(options: ReadOptions): Promise<Report> {
  const request = readRequest(options);
  const run = await readBuild(request, options.log);
  if (options.requireCurrent) run.diagnostics.push(...(await reportsOlderThanCommit(request)));
  return conclude(run, options);
}

export function readRequest({
  project,
  reports = [],
  keepTests = false,
  baseline,
}: AnalysisOptions & { baseline?: string }): ReadRequest {
  // Only a passing test shows that a failure of the baseline is fixed.
  return { projectRoot: projectRootOf(project), reportGlobs: reports, keepTests: keepTests || baseline !== undefined };
}

export function conclude(run: Run, options: AnalysisOptions): Report {
  const report = triage(run, {
    failOnFlaky: options.failOnFlaky,
    requireReports: options.requireReports,
    module: options.module === undefined ? undefined : requireModule(run.modules, options.module),
    secrets: options.redact !== false && knownSecrets(),
  });
  return {
    ...report,
    detail: { ...report.detail, repositoryPrefix: repositoryPrefix(run.projectRoot), reportGlobs: options.reports },
  };
}
