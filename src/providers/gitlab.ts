import { createClient } from "./client.js";
import { listJobs } from "./gitlab-jobs.js";
import { checkRunOf, diffReply, mergeRequestReply, noteReply, userReply } from "./gitlab-replies.js";
import { type Host, type HostOptions, NO_PULL_REQUEST, ProviderFault } from "./host.js";

export function connectGitlab({ env, deadline, pullNumber }: HostOptions): Host {
  const token = env.GITLAB_TOKEN;
  if (!token)
    throw new ProviderFault("missing_token", "set GITLAB_TOKEN: CI_JOB_TOKEN can neither read diffs nor write notes");
  // A fork's pipeline runs in the fork, and its merge request lives in the target project.
  const project = env.CI_MERGE_REQUEST_PROJECT_ID || env.CI_PROJECT_ID;
  const server = (env.CI_API_V4_URL || env.CI_SERVER_URL)?.replace(/(?:\/api\/v4)?\/?$/, "");
  if (!project || !server) throw new ProviderFault("unsupported_state", "set CI_API_V4_URL and CI_PROJECT_ID");
  const iid = pullNumber ?? Number(env.CI_MERGE_REQUEST_IID);
  if (!iid) throw NO_PULL_REQUEST;
  const client = createClient(`${server}/api/v4`, { "private-token": token }, { deadline });
  const { get, send, list } = client;
  const mergeRequest = `projects/${encodeURIComponent(project)}/merge_requests/${iid}`;
  let pipelineId = Number(env.CI_PIPELINE_ID) || undefined;
  let ownUser: Promise<{ id: number }> | undefined;

  async function isOwn(authorId: number | undefined): Promise<boolean> {
    ownUser ??= get(userReply, "user");
    return authorId === (await ownUser).id;
  }

  return {
    // In a merged results pipeline, CI_COMMIT_SHA is a merge commit.
    builtSha: env.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA || env.CI_COMMIT_SHA,
    async pullRequest() {
      const reply = await get(mergeRequestReply, mergeRequest);
      pipelineId ??= reply.head_pipeline?.id;
      return {
        number: iid,
        headSha: reply.sha,
        baseRef: reply.target_branch,
        headRef: reply.source_branch,
        visibility: env.CI_PROJECT_VISIBILITY,
        fileCount: reply.changes_count,
      };
    },
    changedFiles: () => list(diffReply, `${mergeRequest}/diffs`),
    async checkRuns() {
      if (!pipelineId) return { runs: [] };
      const { jobs, fault } = await listJobs(client, env.CI_PROJECT_ID || project, pipelineId);
      return { runs: jobs.filter(({ id }) => String(id) !== env.CI_JOB_ID).map(checkRunOf), fault };
    },
    async comments() {
      const notes = await list(noteReply, `${mergeRequest}/notes`);
      return notes.map(({ id, body, author }) => ({ id, body: body ?? "", isOwn: () => isOwn(author?.id) }));
    },
    createComment: (_pull, body) => send("POST", `${mergeRequest}/notes`, { body }),
    updateComment: (_pull, id, body) => send("PUT", `${mergeRequest}/notes/${id}`, { body }),
  };
}
