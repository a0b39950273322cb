/**
 * What a diagnostic does to the verdict. Each level includes those after it:
 * - `unreadable`: evidence is there and could not be read, so whyfail could not do its job.
 * - `doubt`: the proof of a pass is missing.
 * - `gap`: more may be wrong than the findings show, so no baseline excuses the build.
 * - `note`: nothing.
 */
const LEVELS = ["unreadable", "doubt", "gap", "note"] as const;

type Level = (typeof LEVELS)[number];

const DIAGNOSTICS = {
  unreadable_report: "unreadable",
  unreadable_pom: "unreadable",
  unreadable_log: "unreadable",
  newer_run: "unreadable",
  missing_shards: "unreadable",
  unfinished_run: "unreadable",
  unreadable_run: "unreadable",
  no_reports: "doubt",
  no_test_ran: "doubt",
  older_than_commit: "doubt",
  missing_reports: "doubt",
  linked_folder: "doubt",
  fork_failed: "doubt",
  unread_log: "doubt",
  incomplete_log: "doubt",
  failures_in_log: "doubt",
  not_attached: "doubt",
  cut_short: "doubt",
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
  /** A saved report of a later release may hold others. */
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
