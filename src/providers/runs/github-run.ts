// One run of a workflow: its jobs, its other attempts, and the run to compare it with.
import { diagnosticOf } from "../host.js";
import { findBase } from "./github-base.js";
import {
  annotationReply,
  type JobReply,
  jobReply,
  type RunReply,
  repoPath,
  type Side,
  stateOf,
} from "./github-replies.js";
import type { CiJob, CiRun, Reason, Scope } from "./model.js";

interface Known {
  attempt?: number;
  /** The one job that was asked for. */
  job?: JobReply;
  base?: Side | null;
  /** Earlier runs of this workflow, for the same event and commit. */
  older?: RunReply[];
}

const MOST_OLDER_RUNS = 3;

export async function openRun(scope: Scope, run: RunReply, { attempt, job, base, older = [] }: Known): Promise<CiRun> {
  let gap: string | undefined;
  const unlisted = (error: unknown): CiJob[] => {
    gap = `the jobs of ${nameOf(run)} could not be listed: ${diagnosticOf(error, "jobs").message}`;
    return [];
  };
  const jobs = job ? [toJob(scope, run, job)] : await listJobs(scope, run, attempt).catch(unlisted);
  const state = stateOf(job ?? run);
  const failed = jobs.filter((it) => it.state === "failed");
  // With `continue-on-error`, a job fails and its run passes.
  if (state === "passed") for (const it of failed) it.mayFail = true;
  if (state === "failed" && failed.length === 0 && !jobs.some((it) => it.state === "cancelled"))
    jobs.push({
      id: 0,
      name: nameOf(run),
      parents: [],
      state,
      reason: gap ? { message: `the run failed, and ${gap}` } : reasonWithoutJob(run, jobs.length),
    });
  const { host } = new URL(scope.repository.server);
  const repo = ["--repo", `${host === "github.com" ? "" : `${host}/`}${scope.repository.path}`];
  return {
    name: nameOf(run),
    state,
    commit: run.head_sha ?? undefined,
    branch: branchOf(run),
    jobs,
    gap,
    async otherAttempts() {
      const hasOthers = attempt !== undefined || run.run_attempt !== 1;
      // A later run for a pull request merges it into a newer base, so it tests other code.
      const ofSameCode = run.event?.startsWith("pull_request") ? [] : older.slice(0, MOST_OLDER_RUNS);
      const all = await Promise.all(
        [...(hasOthers ? [run] : []), ...ofSameCode].map((it) => listJobs(scope, it, "all")),
      );
      return all.flat().filter(({ id }) => !jobs.some((it) => it.id === id));
    },
    async base() {
      const found = await findBase(scope, run, base);
      return found && { branch: found.branch, jobs: found.run && (await listJobs(scope, found.run)) };
    },
    // A run accepts only one rerun request at a time, so several jobs are rerun together.
    rerun: ([first, second]) => [
      first?.id && !second && (job || failed.length !== 1)
        ? ["gh", "run", "rerun", "--job", String(first.id), ...repo]
        : ["gh", "run", "rerun", String(run.id), "--failed", ...repo],
    ],
  };
}

/** `owner:branch` for a fork, as GitHub writes it, since a fork's branch may have the base branch's name. */
function branchOf({ head_branch, head_repository: home, repository }: RunReply): string | undefined {
  const isFork = home?.full_name && repository?.full_name && home.full_name !== repository.full_name;
  return head_branch ? `${isFork ? `${home.full_name?.split("/")[0]}:` : ""}${head_branch}` : undefined;
}

function nameOf({ name, path }: RunReply): string {
  return name || path || "workflow";
}

async function listJobs(scope: Scope, run: RunReply, attempt?: number | "all"): Promise<CiJob[]> {
  const path = `${repoPath(scope)}/actions/runs/${run.id}${typeof attempt === "number" ? `/attempts/${attempt}` : ""}/jobs`;
  const jobs = await scope.client.list(jobReply, path, {
    key: "jobs",
    query: attempt === "all" ? { filter: "all" } : {},
  });
  return jobs.map((job) => toJob(scope, run, job));
}

function toJob(scope: Scope, run: RunReply, job: JobReply): CiJob {
  const [client, repo] = [scope.client, repoPath(scope)];
  const steps = job.steps?.map((step) => ({ name: step.name, state: stateOf(step) })) ?? [];
  // Only the number is taken from this URL, since a reply must not decide where the token goes.
  const check = /\/check-runs\/(\d+)$/.exec(job.check_run_url ?? "")?.[1] ?? job.id;
  const state = stateOf(job);
  return {
    id: job.id,
    name: job.name,
    parents: [nameOf(run), run.event ?? ""],
    state: state === "cancelled" && steps.some((it) => it.state === "failed") ? "failed" : state,
    labels: job.labels ?? [],
    steps,
    reason: job.conclusion === "timed_out" ? { kind: "timeout", message: "the job timed out" } : undefined,
    log: () => client.download(`${repo}/actions/jobs/${job.id}/logs`),
    async annotations() {
      const all = await client.list(annotationReply, `${repo}/check-runs/${check}/annotations`);
      // GitHub puts an annotation that has no file on `.github`.
      return all.flatMap(({ annotation_level, message, path, start_line }) =>
        annotation_level === "failure" && message
          ? [{ message, ...(path && path !== ".github" && { file: path, line: start_line ?? undefined }) }]
          : [],
      );
    },
  };
}

function reasonWithoutJob({ conclusion, path }: RunReply, jobCount: number): Reason {
  if (conclusion === "action_required") return { message: "the run waits for a maintainer to approve it" };
  if (conclusion === "timed_out") return { kind: "timeout", message: "the run timed out" };
  const file = path?.replace(/@.*/, "");
  const what = jobCount === 0 ? "the run failed before any job started" : "the run failed, though no job did";
  return { message: `${what}: its workflow file ${file ? `${file} ` : ""}is probably invalid`, file, line: 1 };
}
