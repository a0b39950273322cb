import { Jobs, MergeRequestNotes, MergeRequests, Users } from "@gitbeaker/core";
import { createRequesterFn, type RequestOptions, type ResponseBodyTypes } from "@gitbeaker/requester-utils";
import { checkRunOf, diffReply, jobReply, mergeRequestReply, noteReply, userReply } from "./gitlab-replies.js";
import { type Host, type HostOptions, ProviderFault } from "./host.js";
import { createFetch, type Fetch } from "./http.js";

const perPage = 100;

export function connectGitlab({ env, deadline, pullNumber }: HostOptions): Host {
  const token = env.GITLAB_TOKEN;
  if (!token)
    throw new ProviderFault("missing_token", "set GITLAB_TOKEN: CI_JOB_TOKEN can neither read diffs nor write notes");
  // A fork's pipeline runs in the fork, and its merge request lives in the target project.
  const project = env.CI_MERGE_REQUEST_PROJECT_ID || env.CI_PROJECT_ID;
  const host = (env.CI_API_V4_URL || env.CI_SERVER_URL)?.replace(/(?:\/api\/v4)?\/?$/, "");
  if (!project || !host) throw new ProviderFault("unsupported_state", "set CI_API_V4_URL and CI_PROJECT_ID");
  const iid = pullNumber ?? Number(env.CI_MERGE_REQUEST_IID);
  if (!iid) throw new ProviderFault("unsupported_state", "this is not a merge request pipeline");
  const config = { host, token, requesterFn: requesterOver(createFetch(host, deadline)) };
  const [mergeRequests, notes] = [new MergeRequests(config), new MergeRequestNotes(config)];
  let pipelineId = Number(env.CI_PIPELINE_ID) || undefined;
  let ownUser: Promise<unknown> | undefined;

  async function isOwn(authorId: number | undefined): Promise<boolean> {
    ownUser ??= new Users(config).showCurrentUser();
    return authorId === userReply.parse(await ownUser).id;
  }

  return {
    // In a merged results pipeline, CI_COMMIT_SHA is a merge commit.
    builtSha: env.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA || env.CI_COMMIT_SHA,
    async pullRequest() {
      const reply = mergeRequestReply.parse(await mergeRequests.show(project, iid));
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
    changedFiles: async () => diffReply.array().parse(await mergeRequests.allDiffs(project, iid, { perPage })),
    async checkRuns() {
      if (!pipelineId) return [];
      const reply = await new Jobs(config).all(env.CI_PROJECT_ID || project, { pipelineId, perPage });
      const jobs = jobReply.array().parse(reply);
      return jobs.filter(({ id }) => String(id) !== env.CI_JOB_ID).map(checkRunOf);
    },
    async comments() {
      const all = noteReply.array().parse(await notes.all(project, iid, { perPage }));
      return all.map(({ id, body, author }) => ({ id, body: body ?? "", isOwn: () => isOwn(author?.id) }));
    },
    createComment: (_pull, body) => notes.create(project, iid, body),
    updateComment: (_pull, id, body) => notes.edit(project, iid, id, { body }),
  };
}

/** In place of Gitbeaker's own transport, which repeats a write up to ten times after a 502. */
function requesterOver(send: Fetch) {
  const handle = async <T extends ResponseBodyTypes>(endpoint: string, options: RequestOptions = {}) => {
    const { prefixUrl = "", searchParams = "", method, headers, body } = options;
    const url = new URL(`${prefixUrl.replace(/\/$/, "")}/${endpoint}`);
    url.search = searchParams;
    const response = await send(url.href, { method, headers, body: body as string | undefined });
    const replyHeaders = Object.fromEntries(response.headers);
    // Gitbeaker follows only `Link`, and not every reply has one.
    if (replyHeaders["x-next-page"]) {
      url.searchParams.set("page", replyHeaders["x-next-page"]);
      replyHeaders.link = `<${url.href}>; rel="next"`;
    }
    return { body: (await response.json()) as T, headers: replyHeaders, status: response.status };
  };
  return createRequesterFn(async (_service, options) => options, handle);
}
