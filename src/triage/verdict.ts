import { type Diagnostic, isAtLeast } from "../model/diagnostics.js";
import type { Report, Result } from "../model/report.js";
import type { Run } from "../model/run.js";
import { commandFailed } from "./unexplained.js";

export interface VerdictOptions {
  failOnFlaky?: boolean;
  requireReports?: boolean;
}

export function blocksPass(diagnostic: Diagnostic): boolean {
  return isAtLeast("unproved", diagnostic);
}

/** The one place where a build is called green. */
export function resultOf(
  run: Run,
  counts: { findings: number; flaky: number },
  diagnostics: Diagnostic[],
  options: VerdictOptions,
): Result {
  if (counts.findings > 0 || (options.failOnFlaky && counts.flaky > 0)) return "failed";
  // A failed command has no findings only if `--module` names a module other than the one that failed.
  if (commandFailed(run)) return run.invocation ? "failed" : "unknown";
  return diagnostics.some(blocksPass) ? "unknown" : "passed";
}

export interface ExitPolicy {
  /**
   * By default a failure exits with the command's status. `read` has no command, and `test-json` exits as `mix
   * test.json` does.
   */
  convention?: "read" | "test-json";
  requireReports?: boolean;
  failOnNew?: boolean;
  failOnFlaky?: boolean;
}

export function exitStatusOf(report: Report, policy: ExitPolicy): number {
  const cannotTell = policy.convention === "test-json" ? 1 : 2;
  if (report.result === "passed") return 0;
  if (report.result === "unknown") {
    return policy.requireReports || report.diagnostics.some((it) => isAtLeast("unreadable", it)) ? cannotTell : 0;
  }
  if (policy.failOnNew && !obstacleToExcusing(report, policy)) return 0;
  if (policy.convention === "read") return 1;
  const child = report.run?.exitStatus ?? 0;
  const wasStopped = report.findings.some(({ reportKind }) => reportKind === "command");
  const testsFailed = report.findings.some(
    ({ detail, failureKind }) => detail.scope !== "build" || failureKind === "threshold",
  );
  const onlyFlaky = report.findings.length === 0 && report.flaky.length > 0;
  return policy.convention === "test-json" && (testsFailed || onlyFlaky) && !wasStopped ? 2 : child || 1;
}

/** Why `--fail-on new` cannot let this failed build pass. */
export function obstacleToExcusing(report: Report, { failOnFlaky }: ExitPolicy): string | undefined {
  const { findings, summary, diagnostics, modules, omitted, cutShort, detail } = report;
  if (findings.some(({ baseline }) => baseline !== "existing")) return "a finding is new";
  if (findings.length < summary.findingCount || omitted?.diagnostics) return "a saved report was cut";
  if (failOnFlaky && summary.tests.flaky > 0) return "a test is flaky";
  const isUnexplained = findings.length === 0 || findings.some(({ confidence }) => confidence === "low");
  if (isUnexplained) return "nothing explains a failure";
  if (modules.some(({ state }) => state === "skipped"))
    return ["modules were skipped", cutShort].filter(Boolean).join(": ");
  if (cutShort) return cutShort;
  if (findings.some(({ failureKind, detail }) => detail.scope === "build" && STOPS_WORK.includes(failureKind)))
    return "a known failure kept tests from running";
  return diagnostics.find((it) => isAtLeast("gap", it))?.message ?? detail.shortOfBaseline;
}

const STOPS_WORK = ["compile", "dependency", "crash", "timeout"];
