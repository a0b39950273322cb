import type { Finding, Report } from "../model/report.js";
import { plural } from "../text/clean.js";
import { provenFixed } from "./fixed.js";
import { pairFindings } from "./same-failure.js";

/** Marks each finding `new` or `existing`, and counts those of the base branch that are fixed. */
export function compareWithBaseline(report: Report, base: Report, modulePath?: string): Report {
  const { added, gone } = pairFindings(report, base);
  const isNew = new Set(added);
  const isShown = (it: Finding): boolean => !modulePath || it.modulePath === modulePath;
  const fixed = gone.filter(isShown).filter(provenFixed(report, base));
  return {
    ...report,
    findings: report.findings.map((finding) => ({ ...finding, baseline: isNew.has(finding) ? "new" : "existing" })),
    baseline: { new: added.length, existing: report.findings.length - added.length, fixed: fixed.length },
    detail: { ...report.detail, shortOfBaseline: furtherFailures(report, base) ?? shortfall(report, base) },
  };
}

/** Compares the counts too, since one finding may stand for more tests than it names. */
function furtherFailures({ summary: { tests } }: Report, { summary: { tests: before } }: Report): string | undefined {
  return tests.failed > before.failed
    ? `${plural(tests.failed, "test")} failed, and ${before.failed} in the baseline`
    : undefined;
}

/** For a tool that whyfail does not know, only the baseline shows how many reports a whole build writes. */
function shortfall({ findings, summary, run }: Report, base: Report): string | undefined {
  const isOfUnknownTool = (it: Finding): boolean => it.reportKind === "junit";
  if (!findings.every(isOfUnknownTool) || !base.findings.every(isOfUnknownTool)) return undefined;
  const missing = base.summary.reportCount - summary.reportCount;
  if (missing > 0) return `it has ${plural(missing, "report")} fewer than the baseline, so it may have stopped early`;
  const [now = 0, before = 0] = [run?.exitStatus, base.run?.exitStatus];
  // Some tools exit with the number of failures.
  if (now === 0 || before === 0 || now === before || now === summary.tests.failed) return undefined;
  return `it exited with status ${now} and the baseline with ${before}, so something else may have failed`;
}
