// One pipeline with those that it triggers: its jobs, their retries, and the pipeline to compare it with.
import { z } from "zod";
import { groupBy } from "../../text/order.js";
import { type GitlabJob, listJobs } from "../gitlab-jobs.js";
import { type jobReply, pipelineReply } from "../gitlab-replies.js";
import { diagnosticOf } from "../host.js";
import { chooseBase, defaultBranch } from "./choose-base.js";
import { projectPath, stateOf, toJobs } from "./gitlab-job.js";
import type { CiJob, CiRun, Repository, Scope } from "./model.js";

const MOST_RETRIES = 5;

export const mergeRequestReply = z.object({
  iid: z.number().nullish(),
  source_branch: z.string().nullish(),
  target_branch: z.string().nullish(),
  source_project_id: z.number().nullish(),
  target_project_id: z.number().nullish(),
  diff_refs: z.object({ base_sha: z.string().nullish() }).nullish(),
  head_pipeline: pipelineReply.nullish(),
});

export type MergeRequest = z.infer<typeof mergeRequestReply>;
type Pipeline = z.infer<typeof pipelineReply>;

interface Known {
  request?: MergeRequest;
  /** The one job that was asked for. */
  job?: z.infer<typeof jobReply>;
}

export async function openPipeline(scope: Scope, given: Pipeline, { request, job }: Known): Promise<CiRun> {
  const { client, repository } = scope;
  // The pipeline of a fork's merge request runs in the fork.
  const project = String((request && given.project_id) || repository.path);
  const { jobs: all, fault } = await listJobs(client, project, given.id, true).catch((fault: unknown) => {
    if (!job && !given.status) throw fault;
    return { jobs: [], fault };
  });
  const gap = fault && !job ? `some jobs could not be listed: ${diagnosticOf(fault, "jobs").message}` : undefined;
  const pipeline = { ...all[0]?.pipeline, ...given };
  const current = job ? [{ ...job, project, parents: [], allow_failure: false }] : all.filter((it) => !it.isRetried);
  const jobs = toJobs(client, current);
  const state = stateOf(job?.status ?? pipeline.status);
  if (state === "failed" && !jobs.some((it) => it.state === "failed" && !it.mayFail))
    jobs.push(wholePipeline(pipeline, gap));
  return {
    name: `pipeline ${pipeline.id}`,
    state,
    commit: pipeline.sha ?? undefined,
    // A fork's branch may have the base branch's name, so the ref is used then.
    branch:
      (request?.source_branch === request?.target_branch ? undefined : request?.source_branch) ??
      pipeline.ref ??
      undefined,
    jobs,
    gap,
    otherAttempts: async () => toJobs(client, all).filter(({ id }) => !jobs.some((it) => it.id === id)),
    async base() {
      const found = await findBase(scope, pipeline, request);
      const listed = found.pipeline && (await listJobs(client, repository.path, found.pipeline.id));
      return { branch: found.branch, jobs: listed && toJobs(client, listed.jobs) };
    },
    rerun: (some) =>
      retryCommands(
        repository,
        current.filter(({ id }) => some.some((it) => it.id === id)),
      ),
  };
}

/** glab retries one job at a time. For many, the API retries all the failed jobs of their pipeline. */
function retryCommands(repository: Repository, jobs: GitlabJob[]): string[][] {
  const { host } = new URL(repository.server);
  return [...groupBy(jobs, ({ pipeline }) => pipeline?.id)].flatMap(([pipeline, same]) =>
    pipeline && same.length > MOST_RETRIES
      ? [
          [
            "glab",
            "api",
            "--hostname",
            host,
            "--method",
            "POST",
            `${projectPath(same[0].project)}/pipelines/${pipeline}/retry`,
          ],
        ]
      : same.map(({ id, web_url }) => ["glab", "ci", "retry", String(id), "--repo", repositoryOf(repository, web_url)]),
  );
}

/** A job may belong to another project, which only its web address names. */
function repositoryOf({ server, path }: Repository, page: string | null | undefined): string {
  const own = page?.startsWith(`${server}/`) && /^([\w./-]+?)\/-\/jobs\//.exec(page.slice(server.length + 1))?.[1];
  return `${server}/${own || path}`;
}

function wholePipeline({ yaml_errors }: Pipeline, gap: string | undefined): CiJob {
  const reason = yaml_errors
    ? { message: `the pipeline's configuration is invalid: ${yaml_errors}`, file: ".gitlab-ci.yml", line: 1 }
    : { message: `the pipeline failed, ${gap ? `and ${gap}` : "though no job did: its configuration may be invalid"}` };
  return { id: 0, name: "pipeline", parents: [], state: "failed", reason };
}

async function findBase({ client, repository }: Scope, own: Pipeline, known?: MergeRequest) {
  const project = projectPath(repository.path);
  const iid = /^refs\/merge-requests\/(\d+)\//.exec(own.ref ?? "")?.[1];
  const findRequest = async (): Promise<MergeRequest | undefined> => {
    if (iid) return client.get(mergeRequestReply, `${project}/merge_requests/${iid}`);
    const query = { source_branch: own.ref ?? "", state: "opened" };
    const all = await client.get(mergeRequestReply.array(), `${project}/merge_requests`, query);
    return all.find((it) => it.source_project_id === (it.target_project_id ?? it.source_project_id));
  };
  const request = known ?? (await findRequest().catch(() => undefined));
  const branch = request?.target_branch ?? (await defaultBranch(client, project));
  const choose = (all: Pipeline[]) =>
    chooseBase(
      all
        .filter(({ id, status }) => id !== own.id && ["success", "failed", "manual"].includes(status ?? ""))
        .map((it) => ({ ...it, createdAt: it.created_at })),
      { ...own, createdAt: own.created_at },
      { isOnBase: own.ref === branch && !known, sha: request?.diff_refs?.base_sha },
    );
  const listed = await client
    .get(pipelineReply.array(), `${project}/pipelines`, { ref: branch, per_page: "100" })
    .catch(() => []);
  const latest = () =>
    client.get(pipelineReply, `${project}/pipelines/latest`, { ref: branch }).then(
      (it) => [it],
      () => [],
    );
  return { branch, pipeline: choose(listed.length > 0 ? listed : await latest()) };
}
