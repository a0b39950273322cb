/** The CI run that a report was read from. */
export interface CiSummary {
  service: "github" | "gitlab";
  commit?: string;
  branch?: string;
  /** The branch whose run `baseline` compares with. For a run of that branch itself, it is the run before. */
  baseBranch?: string;
  jobs: { total: number; failed: number; running: number };
  /** For the jobs that failed for the infrastructure or a flaky test. whyfail never runs them. */
  rerunCommands?: string[];
}

/** What a job ran on, as far as its log and its service tell. */
export interface Machine {
  commit?: string;
  /** Of a pull request, where `commit` is its merge into the base branch. */
  head?: string;
  system?: "Linux" | "macOS" | "Windows";
  /** By the name of the language or tool. */
  versions: Record<string, string>;
  /** As the test runner printed it. */
  seed?: string;
}
