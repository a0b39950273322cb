import type { KnownDiagnostic } from "../model/diagnostics.js";
import type { Run } from "../model/run.js";

/** The proof that a run without findings still lacks to be a pass, unless a reader has already reported it. */
export function missingProof(run: Run, requireReports = false): KnownDiagnostic[] {
  const { end, counts } = run;
  const isReported = (...codes: string[]): boolean => run.diagnostics.some(({ code }) => codes.includes(code));
  if (end.state === "cut_short")
    return isReported("cut_short", "incomplete_log") ? [] : [{ code: "cut_short", message: end.reason }];
  if (isReported("no_reports", "unreadable_report") || counts.total > counts.skipped) return [];
  // An exit status or a log is proof enough, unless reports were asked for: a build need not have tests.
  const hasOutcome = run.invocation !== undefined || run.loggedOutcome !== undefined;
  const none = counts.total > 0 ? "every test was skipped" : "the reports hold no test";
  if (hasOutcome && !requireReports)
    return counts.total > 0 && !isReported("no_tests") ? [{ code: "no_tests", message: `no test ran: ${none}` }] : [];
  if (run.reportCount > 0) return [{ code: "no_test_ran", message: `no test ran: ${none}` }];
  const advice = hasOutcome
    ? "nothing shows that a test ran"
    : "if the build failed before its tests, pass its log with --log";
  return [{ code: "no_reports", message: `no reports were found: ${advice}` }];
}
