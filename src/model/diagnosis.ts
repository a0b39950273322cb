export const VERDICTS = ["change", "order", "environment", "flaky", "always", "gone", "inconclusive"] as const;

/** The list is open: a saved report may have one of a later release. */
export type Verdict = (typeof VERDICTS)[number] | (string & {});

/** `failed` is the same failure again. `neither` does not build, fails in another way, or lacks the test. */
export type Outcome = "failed" | "passed" | "neither";

export interface Commit {
  sha: string;
  subject: string;
}

export interface Hunk {
  /** Relative to the project. */
  file: string;
  /** In the file as the change left it. */
  line: number;
  diff: string;
  /** The lines before it, which may tell that it holds a secret. Redaction removes them. */
  above?: string[];
}

export interface NamedTest {
  testClass: string;
  testName: string;
  file?: string;
  line?: number;
}

/** Something outside the code that decides the outcome. A value is null where a variable is unset. */
export interface Condition {
  /** A variable, `seed` or `workers`. */
  name: string;
  fails: string | null;
  passes: string | null;
}

/** The variables that a run had. A value that may be a secret is null. */
export type RunVariables = Record<string, string | null>;

/** One run of the test. */
export interface Experiment {
  kind: "alone" | "suite" | "usual" | "among" | "conditions" | "revision" | "hunks";
  /** In words, such as "after 4 tests". */
  setting: string;
  outcome: Outcome;
  /** Why the outcome is `neither`. */
  reason?: string;
}

/** Why something fails, as experiments showed. */
export interface Diagnosis {
  verdict: Verdict;
  summary: string;
  runs: { total: number; failed: number };
  /** Absent when uncommitted work is to blame. */
  commit?: Commit;
  hunks?: Hunk[];
  /** The tests that make it fail, by running before it or at the same time. */
  polluters?: NamedTest[];
  /** The tests that must run before it. */
  needs?: NamedTest[];
  conditions?: Condition[];
  /** How often a flaky test failed, in runs that were all alike. */
  rate?: { failed: number; total: number };
  /** Runs the test, with its polluters or conditions, and fails. */
  command?: string;
  /** `command` for sh, where that is quoted for another shell. */
  shCommand?: string;
  /** The oldest commit that was tried, and how many commits before the newest it is. */
  lookedBack?: Commit & { commits: number };
  /** One of these is to blame, and no experiment tells which. */
  suspects?: Commit[];
  /** What was left out, and what to try. */
  notes?: string[];
}

/** What `whyfail diagnose` prints. */
export interface DiagnosisDocument extends Diagnosis {
  schemaVersion: 1;
  id: string;
  fingerprint: string;
  experiments: Experiment[];
}
