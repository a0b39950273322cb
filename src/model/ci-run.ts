/** The CI run that a report was read from. */
export interface CiSummary {
  service: "github" | "gitlab";
  commit?: string;
  branch?: string;
  /** The branch whose run is the baseline. For a run of that branch itself, the baseline is the run before. */
  baseBranch?: string;
  jobs: { total: number; failed: number; running: number };
  /** Commands to rerun the jobs that failed because of the infrastructure or a flaky test. whyfail never runs them. */
  rerunCommands?: string[];
}

/** What a job ran on, as far as its log and its service tell. */
export interface Machine {
  commit?: string;
  /** The pull request's own commit, when `commit` is its merge into the base branch. */
  head?: string;
  system?: "Linux" | "macOS" | "Windows";
  /** Keyed by the name of the language or tool. */
  versions: Record<string, string>;
  /** As the test runner printed it. */
  seed?: string;
}
