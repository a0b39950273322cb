export type ProviderName = "git" | "github" | "gitlab";

export type ContextState = "available" | "partial" | "unavailable" | "not_requested";

export interface ChangedFile {
  /** Relative to the repository. */
  path: string;
  previousPath?: string | null;
  status: string;
  additions?: number;
  deletions?: number;
}

export interface CheckRun {
  name: string;
  status: string;
  conclusion?: string | null;
}

export interface ProviderDiagnostic {
  code: string;
  message?: string;
  source?: string;
}

/** What is known about the pull request. It adds context to findings and never changes them. */
export interface ProviderContext {
  schemaVersion: 1;
  state: ContextState;
  provider?: string;
  /** `owner` and `name` come only from a context file. Context from a service names no account. */
  repository?: { owner?: string; name?: string; visibility?: string };
  pullRequest?: { number: number; baseRef?: string; headRef?: string; headSha?: string };
  changedFiles?: { state: ContextState; files: ChangedFile[] };
  checkRuns?: { state: ContextState; headSha?: string; runs: CheckRun[] };
  diagnostics: ProviderDiagnostic[];
}

export interface PrContext {
  changedFileRelevance?: "module_changed";
  changedFiles: string[];
  relatedCheckRuns: string[];
  providerConfidenceReasons: string[];
}
