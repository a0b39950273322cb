import type { Wording } from "./runner.js";

export type FormatName =
  "text" | "json" | "markdown" | "test-json" | "compact" | "junit" | "github" | "sarif" | "codequality";

export type ShellName = "sh" | "powershell" | "cmd";

/** Which findings and tests to show. It never changes totals, the result or the exit status. */
export interface Selection {
  all?: boolean;
  summaryOnly?: boolean;
  firstFailure?: boolean;
  filterIn?: string[];
  filterOut?: string[];
  /** In milliseconds. */
  minDuration?: number;
}

/** How to render a report. */
export interface FormatOptions {
  title?: string;
  /** The wording of the report's runner. */
  wording?: Wording;
  /** The shell that commands are quoted for. By default the current one, or sh in a published format. */
  shell?: ShellName;
  color?: boolean;
  pretty?: boolean;
  /** The version of the `test-json` format. */
  schemaVersion?: 1 | 2;
  summaryOnly?: boolean;
  groupByError?: boolean;
  groupBy?: string;
  groupByModulePrefix?: boolean;
  includeLogs?: boolean;
}
