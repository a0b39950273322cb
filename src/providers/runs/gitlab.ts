// Finds the pipeline of GitLab CI that a link or a branch names.
import { z } from "zod";
import type { Client } from "../client.js";
import { jobReply, pipelineReply } from "../gitlab-replies.js";
import { isNotFound } from "../host.js";
import { projectPath } from "./gitlab-job.js";
import { type MergeRequest, mergeRequestReply, openPipeline } from "./gitlab-pipeline.js";
import type { CiRun, FindRuns, Repository } from "./model.js";

export function gitlabRuns(client: Client, repository: Repository): FindRuns {
  const scope = { client, repository };
  const project = projectPath(repository.path);
  const mergeRequest = (iid: number) => client.get(mergeRequestReply, `${project}/merge_requests/${iid}`);
  const ofMergeRequest = async (request: MergeRequest): Promise<CiRun[]> =>
    request.head_pipeline ? [await openPipeline(scope, request.head_pipeline, { request })] : [];

  async function openMergeRequestOf(branch: string, fork?: string): Promise<MergeRequest | undefined> {
    const query = { source_branch: branch, state: "opened" };
    const all = await client.list(mergeRequestReply, `${project}/merge_requests`, { query });
    const source = fork ? (await client.get(z.object({ id: z.number() }), projectPath(fork))).id : undefined;
    const own = all.find((it) => it.source_project_id === (source ?? it.target_project_id ?? it.source_project_id));
    // The list lacks `head_pipeline`, so fetch the merge request itself.
    return own?.iid ? mergeRequest(own.iid) : undefined;
  }

  return async (target) => {
    switch (target.kind) {
      case "run": {
        // Go on without the pipeline's details: its jobs have most of them, and fail too if it does not exist.
        const pipeline = await client.get(pipelineReply, `${project}/pipelines/${target.id}`).catch((error) => {
          if (isNotFound(error)) return { id: target.id };
          throw error;
        });
        return [await openPipeline(scope, pipeline, {})];
      }
      case "job": {
        const job = await client.get(jobReply, `${project}/jobs/${target.id}`);
        return [await openPipeline(scope, { id: 0, ref: job.ref, ...job.pipeline }, { job })];
      }
      case "pull":
        return ofMergeRequest(await mergeRequest(target.id));
      case "commit": {
        const [newest] = await client.get(pipelineReply.array(), `${project}/pipelines`, { sha: target.sha });
        return newest ? [await openPipeline(scope, newest, {})] : [];
      }
      case "branch": {
        const request = await openMergeRequestOf(target.name, target.fork).catch(() => undefined);
        if (target.fork) return request ? ofMergeRequest(request) : [];
        const latest = await client
          .get(pipelineReply, `${project}/pipelines/latest`, { ref: target.name })
          .catch(async (error) => {
            // A branch without a pipeline is refused in the same way as a project that the token cannot see.
            if (request) return undefined;
            const [newest] = await client
              .get(pipelineReply.array(), `${project}/pipelines`, { ref: target.name })
              .catch(() => {
                throw error;
              });
            return newest;
          });
        // A push can start two pipelines, the branch's and the merge request's. Each may have jobs that the other lacks.
        const [newest, other] = [request?.head_pipeline, latest].flatMap((it) => it ?? []).sort((a, b) => b.id - a.id);
        const both = other && other.id !== newest?.id && other.sha === newest?.sha ? [newest, other] : [newest];
        return Promise.all(both.flatMap((pipeline) => (pipeline ? openPipeline(scope, pipeline, { request }) : [])));
      }
    }
  };
}
