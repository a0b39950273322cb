import type { Diagnostic, Report, Result } from "../model/report.js";
import type { Run } from "../model/run.js";
import { commandFailed } from "./unexplained.js";

export interface VerdictOptions {
  failOnFlaky?: boolean;
  requireReports?: boolean;
}

const UNREADABLE = ["unreadable_report", "unreadable_pom"];
/** Diagnostics that take away the proof of a pass. */
const DOUBTS = [...UNREADABLE, "no_reports", "missing_reports", "fork_failed", "unread_log", "incomplete_log"];
/** Diagnostics that say that more may be wrong than the findings show. */
const INCOMPLETE = [...UNREADABLE, "modules_skipped", "cut_short", "incomplete_log", "fork_failed", "unread_log"];

export function isDoubt({ code }: Diagnostic): boolean {
  return DOUBTS.includes(code);
}

/** The one place where a build is called green. */
export function resultOf(
  run: Run,
  counts: { findings: number; flaky: number },
  diagnostics: Diagnostic[],
  options: VerdictOptions,
): Result {
  if (counts.findings > 0 || (options.failOnFlaky && counts.flaky > 0)) return "failed";
  // No findings are left only when `--module` names another module than the one that failed.
  if (commandFailed(run)) return run.invocation ? "failed" : "unknown";
  return diagnostics.some(isDoubt) ? "unknown" : "passed";
}

export interface ExitPolicy {
  /** By default a failure has the child's status. `read` has no child, and `mix` follows `mix test.json`. */
  convention?: "read" | "mix";
  requireReports?: boolean;
  failOnNew?: boolean;
}

export function exitStatusOf(report: Report, policy: ExitPolicy): number {
  const cannotTell = policy.convention === "mix" ? 1 : 2;
  if (report.result === "passed") return 0;
  if (report.result === "unknown") {
    return policy.requireReports || report.diagnostics.some(({ code }) => UNREADABLE.includes(code)) ? cannotTell : 0;
  }
  if (policy.failOnNew && hasOnlyOldFindings(report)) return 0;
  if (policy.convention === "read") return 1;
  const child = report.run?.exitStatus ?? 0;
  const wasStopped = report.findings.some(({ reportKind }) => reportKind === "command");
  const testsFailed = report.findings.some(
    ({ detail, failureKind }) => detail.scope !== "build" || failureKind === "threshold",
  );
  const onlyFlaky = report.findings.length === 0 && report.flaky.length > 0;
  return policy.convention === "mix" && (testsFailed || onlyFlaky) && !wasStopped ? 2 : child || 1;
}

function hasOnlyOldFindings({ findings, summary, diagnostics, modules }: Report): boolean {
  return (
    findings.length > 0 &&
    findings.length === summary.findingCount &&
    findings.every(({ baseline, confidence }) => baseline === "existing" && confidence !== "low") &&
    !modules.some(({ state }) => state === "skipped") &&
    !diagnostics.some(({ code }) => INCOMPLETE.includes(code) || code === "other_modules")
  );
}
