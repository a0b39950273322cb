// A CI run, as both services' are described here. GitLab calls it a pipeline.
import type { Client } from "../client.js";
import type { HostName } from "../connect.js";

export interface Repository {
  service: HostName;
  /** Its web address, including the subfolder of a GitLab that is installed in one. */
  server: string;
  /** Such as `owner/name`. */
  path: string;
}

export interface Scope {
  client: Client;
  repository: Repository;
}

export type Target =
  | { kind: "run"; id: number; attempt?: number }
  | { kind: "job" | "pull"; id: number }
  | { kind: "commit"; sha: string }
  /** `fork` is the repository that holds the branch, where that is another. */
  | { kind: "branch"; name: string; fork?: string };

export type State = "passed" | "failed" | "running" | "cancelled" | "skipped";

export interface CiRun {
  name: string;
  state: State;
  commit?: string;
  branch?: string;
  /** A run that failed without a failed job gets a placeholder job. */
  jobs: CiJob[];
  /** Why some of its jobs may be missing. */
  gap?: string;
  /** The jobs of other attempts at this commit. */
  otherAttempts(): Promise<CiJob[]>;
  /** The base branch's run. For a run of the base branch itself, the one before it. */
  base(): Promise<{ branch: string; jobs?: CiJob[] } | undefined>;
  /** The commands of `gh` or `glab` that run these jobs again. */
  rerun(jobs: CiJob[]): string[][];
}

export interface CiJob {
  id: number;
  name: string;
  /** What holds it, from the outside in: a workflow and its event, or the jobs that triggered a child pipeline. */
  parents: string[];
  state: State;
  /** Its failure does not fail the run. */
  mayFail?: boolean;
  /** The labels of its runner. */
  labels?: string[];
  steps?: { name: string; state: State }[];
  /** The service's own reason for the failure. */
  reason?: Reason;
  /** Missing for a job that never has a log. */
  log?(): Promise<AsyncIterable<Buffer>>;
  /** The errors that the service shows beside it, which outlast its log. */
  annotations?(): Promise<Annotation[]>;
}

export interface Reason extends Annotation {
  kind?: "infrastructure" | "timeout";
}

export interface Annotation {
  message: string;
  /** Relative to the repository. */
  file?: string;
  line?: number;
}

export type FindRuns = (target: Target) => Promise<CiRun[]>;
