import { renderReport } from "./app/render.js";
import { type RunOptions, runBuild } from "./app/run.js";
import type { FormatName } from "./model/options.js";
import type { Report } from "./model/report.js";

export { type WhyOptions, why } from "./app/analyze.js";
export type { Finding } from "./model/report.js";
export { WhyfailError } from "./system/errors.js";
export type { FormatName, Report, RunOptions };

/** Runs a build and explains it. A build that fails is a report, not an exception. */
export function run(options: RunOptions = {}): Promise<Report> {
  return runBuild(options);
}

/** Writes a report in one of the command's formats. `budget` is in tokens. */
export function render(report: Report, format: FormatName, options: { title?: string; budget?: number } = {}): string {
  return renderReport(report, format, options);
}
