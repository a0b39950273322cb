// A CI run in words that fit both services. GitLab calls it a pipeline.
import type { Client } from "../client.js";
import type { HostName } from "../connect.js";

export interface Repository {
  service: HostName;
  /** The address of its pages, with the folder of a GitLab that has one. */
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
  /** A run that failed with no job to show for it has one that stands for the whole. */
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
  /** Those of its runner. */
  labels?: string[];
  steps?: { name: string; state: State }[];
  /** The service's own word on how it failed. */
  reason?: Reason;
  /** Left out for what never has a log. */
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
