import type { ChangedFile, CheckRun, ProviderDiagnostic } from "../model/provider.js";

export type Env = Record<string, string | undefined>;

export interface PullRequest {
  number: number;
  headSha: string;
  baseRef?: string;
  headRef?: string;
  visibility?: string;
  /** How many files it changes, where the host says. */
  fileCount?: number;
}

export interface Comment {
  id: number;
  body: string;
  /** Whether the token's own account wrote it. It may cost a request. */
  isOwn(): Promise<boolean>;
}

/** A service that hosts the pull request of this build. */
export interface Host {
  /** The commit that is being built, which the pull request may have moved on from. */
  builtSha?: string;
  pullRequest(): Promise<PullRequest>;
  changedFiles(pull: PullRequest): Promise<ChangedFile[]>;
  /** Without the job that whyfail runs in. `fault` is why some may be missing. */
  checkRuns(pull: PullRequest): Promise<{ runs: CheckRun[]; fault?: unknown }>;
  comments(pull: PullRequest): Promise<Comment[]>;
  createComment(pull: PullRequest, body: string): Promise<unknown>;
  updateComment(pull: PullRequest, id: number, body: string): Promise<unknown>;
}

export interface HostOptions {
  env: Env;
  /** When to give up, as `Date.now()` counts. */
  deadline: number;
  /** From `--pr`, where the environment names none. */
  pullNumber?: number;
}

type FaultCode =
  "missing_token" | "insufficient_permissions" | "network_failure" | "rate_limited" | "not_found" | "unsupported_state";

export class ProviderFault extends Error {
  readonly code: FaultCode;

  constructor(code: FaultCode, message: string) {
    super(message);
    this.code = code;
  }
}

export const NO_PULL_REQUEST = new ProviderFault(
  "unsupported_state",
  "this build belongs to no open pull request, and no --pr names one",
);

/** Uses only our own messages, since a server's or a library's could hold a token or an account's name. */
export function diagnosticOf(error: unknown, source: string): ProviderDiagnostic {
  const fault = error instanceof ProviderFault ? error : undefined;
  return {
    code: fault?.code ?? "network_failure",
    message: fault?.message ?? "the reply does not have the expected shape",
    source,
  };
}

export function isNotFound(error: unknown): boolean {
  return error instanceof ProviderFault && error.code === "not_found";
}
