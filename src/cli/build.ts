import { type WhyOptions, why } from "../app/analyze.js";
import { remember } from "../app/last-run.js";
import { type BuildOptions, runBuild } from "../app/run.js";
import type { Report } from "../model/report.js";
import { notice } from "./terminal.js";
import { type WatchFlags, watch } from "./watch.js";

export async function readAndRemember(options: WhyOptions): Promise<Report> {
  const report = await why(options);
  remember(report, notice);
  return report;
}

export async function runAndRemember(options: BuildOptions & WatchFlags): Promise<Report> {
  const report = await watch(options, (hooks) => runBuild({ ...options, ...hooks }));
  remember(report, notice);
  if (!options.quiet) sayWhereLogIs(report);
  return report;
}

export function sayWhereLogIs({ detail }: Report): void {
  if (detail.logPath) notice(`Full log: ${detail.logPath}`);
}
