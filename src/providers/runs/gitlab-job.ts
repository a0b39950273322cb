// Turns a GitLab job into a `CiJob`.
import type { Client } from "../client.js";
import type { GitlabJob } from "../gitlab-jobs.js";
import { ProviderFault } from "../host.js";
import type { CiJob, Reason, State } from "./model.js";

const STATES: Record<string, State> = {
  success: "passed",
  failed: "failed",
  canceled: "cancelled",
  skipped: "skipped",
};

/** Values of `failure_reason`. Others are shown as they are. */
const REASONS: Record<string, Reason> = {
  runner_system_failure: { kind: "infrastructure", message: "the runner failed" },
  stuck_or_timeout_failure: { kind: "infrastructure", message: "no runner took the job, or its runner fell silent" },
  no_matching_runner: { kind: "infrastructure", message: "no runner matches the job" },
  runner_unsupported: { kind: "infrastructure", message: "the runner is too old for the job" },
  api_failure: { kind: "infrastructure", message: "GitLab's API failed" },
  scheduler_failure: { kind: "infrastructure", message: "GitLab could not give the job to a runner" },
  data_integrity_failure: { kind: "infrastructure", message: "GitLab failed" },
  ci_quota_exceeded: { kind: "infrastructure", message: "the quota of compute minutes is used up" },
  job_execution_timeout: { kind: "timeout", message: "the job timed out" },
};

export function projectPath(project: string): string {
  return `projects/${encodeURIComponent(project)}`;
}

export function stateOf(status: string | null | undefined): State {
  return STATES[status ?? ""] ?? "running";
}

/** A job that only triggers a pipeline is left out if that pipeline's jobs show the same outcome. */
export function toJobs(client: Client, jobs: GitlabJob[]): CiJob[] {
  const isShownBelow = ({ name, parents, status }: GitlabJob): boolean =>
    jobs.some((it) => it.parents[parents.length] === name && (status !== "failed" || it.status === "failed"));
  return jobs.filter((job) => !job.isTrigger || !isShownBelow(job)).map((job) => toJob(client, job));
}

function toJob(client: Client, job: GitlabJob): CiJob {
  const { id, name, parents, status, isTrigger, downstream_pipeline: below } = job;
  // A job that waits for a manual one stays `created` when its pipeline is over.
  const isLeftOut = status === "manual" || (status === "created" && stateOf(job.pipeline?.status) !== "running");
  // Without `strategy: depend`, a trigger passes whatever becomes of its pipeline.
  const state = isLeftOut ? "skipped" : stateOf(status === "success" ? (below?.status ?? status) : status);
  const log = async (): Promise<AsyncIterable<Buffer>> => {
    if (job.erased_at) throw new ProviderFault("not_found", "it was erased");
    return client.download(`${projectPath(job.project)}/jobs/${id}/trace`);
  };
  return {
    id,
    name,
    parents,
    state,
    mayFail: job.allow_failure,
    labels: job.tag_list ?? [],
    reason: state === "failed" ? reasonOf(job) : undefined,
    log: isTrigger ? undefined : log,
  };
}

function reasonOf({ failure_reason: code, isTrigger, downstream_pipeline: below }: GitlabJob): Reason | undefined {
  if (isTrigger && below)
    return { message: `the pipeline that it triggered failed${below.yaml_errors ? `: ${below.yaml_errors}` : ""}` };
  if (!code || code === "script_failure" || code === "unknown_failure") return undefined;
  const known = Object.hasOwn(REASONS, code) ? REASONS[code] : undefined;
  return known ? { ...known, message: `${known.message} (${code})` } : { message: code.replaceAll("_", " ") };
}
