/**
 * What a diagnostic does to the verdict. Each level includes the effects of those after it:
 * - `unreadable`: evidence exists and could not be read, so whyfail could not do its job.
 * - `unproved`: the proof of a pass is missing.
 * - `gap`: more may be wrong than the findings show, so no baseline excuses the build.
 * - `note`: no effect.
 */
const LEVELS = ["unreadable", "unproved", "gap", "note"] as const;

type Level = (typeof LEVELS)[number];

const DIAGNOSTICS = {
  unreadable_report: "unreadable",
  unreadable_pom: "unreadable",
  unreadable_log: "unreadable",
  newer_run: "unreadable",
  missing_shards: "unreadable",
  unfinished_run: "unreadable",
  unreadable_run: "unreadable",
  no_reports: "unproved",
  no_test_ran: "unproved",
  older_than_commit: "unproved",
  missing_reports: "unproved",
  linked_folder: "unproved",
  fork_failed: "unproved",
  unread_log: "unproved",
  incomplete_log: "unproved",
  failures_in_log: "unproved",
  not_attached: "unproved",
  cut_short: "unproved",
  modules_skipped: "gap",
  other_modules: "gap",
  unexplained_job: "gap",
  findings_cut: "gap",
  unproved_end: "gap",
  missing_log: "gap",
  no_tests: "note",
  partial_counts: "note",
  warnings: "note",
  stale_report: "note",
  ignored_violations: "note",
  slowest: "note",
  long_lines: "note",
  long_log: "note",
  invalid_encoding: "note",
  command_limited: "note",
  missing_tests: "note",
  omitted_cause: "note",
  omitted_causes: "note",
  over_budget: "note",
  no_baseline: "note",
  allowed_failure: "note",
  other_commit: "note",
  other_attempt: "note",
} satisfies Record<string, Level>;

export type DiagnosticCode = keyof typeof DIAGNOSTICS;

export interface Diagnostic {
  /** A report that a later release saved may hold other codes. */
  code: DiagnosticCode | (string & {});
  message: string;
  path?: string;
}

/** A diagnostic that this release makes. */
export interface KnownDiagnostic extends Diagnostic {
  code: DiagnosticCode;
}

export function isAtLeast(level: Level, { code }: Diagnostic): boolean {
  return (
    Object.hasOwn(DIAGNOSTICS, code) && LEVELS.indexOf(DIAGNOSTICS[code as DiagnosticCode]) <= LEVELS.indexOf(level)
  );
}
