// Runs or reads a build for a command, and saves it as the last run.
import { type ReadOptions, readReport } from "../app/analyze.js";
import { remembering } from "../app/last-run.js";
import { type BuildOptions, runBuild } from "../app/run.js";
import { describeChanges, runAndCompare } from "../app/since-last-run.js";
import type { Report } from "../model/report.js";
import { notice } from "./terminal.js";
import { type WatchFlags, watch } from "./watch.js";

export function readAndRemember(options: ReadOptions): Promise<Report> {
  return remembering(options, notice, () => readReport(options));
}

export async function runAndRemember(options: BuildOptions & WatchFlags): Promise<Report> {
  const { report, changes } = await runAndCompare(options, notice, (earlier) => {
    const keepTests = options.keepTests || Boolean(earlier?.open.length);
    return watch(options, (hooks) => runBuild({ ...options, ...hooks, keepTests }));
  });
  // This goes to stderr, since the same build must give the same document whatever ran before it.
  const changed = changes && describeChanges(changes);
  if (changed && !options.quiet) notice(changed);
  if (!options.quiet) sayWhereLogIs(report);
  return report;
}

export function sayWhereLogIs({ detail }: Report): void {
  if (detail.logPath) notice(`Full log: ${detail.logPath}`);
}
