import { Jobs, MergeRequestNotes, MergeRequests, Users } from "@gitbeaker/core";
import { createRequesterFn, type RequestOptions, type ResponseBodyTypes } from "@gitbeaker/requester-utils";
import { z } from "zod";
import type { CheckRun } from "../model/provider.js";
import { type Host, type HostOptions, ProviderFault } from "./host.js";
import { createFetch, type Fetch } from "./http.js";

const mergeRequestSchema = z.object({
  sha: z.string(),
  target_branch: z.string().optional(),
  source_branch: z.string().optional(),
  changes_count: z.string().nullish(),
  head_pipeline: z.object({ id: z.number() }).nullish(),
});
const flag = z.boolean().optional();
const diffSchema = z.object({
  old_path: z.string(),
  new_path: z.string(),
  new_file: flag,
  renamed_file: flag,
  deleted_file: flag,
});
const jobSchema = z.object({ id: z.number(), name: z.string(), status: z.string(), allow_failure: flag });
const userSchema = z.object({ id: z.number() });
const noteSchema = z.object({ id: z.number(), body: z.string().nullish(), author: userSchema.nullish() });
const CONCLUSIONS: Record<string, string> = {
  success: "success",
  failed: "failure",
  canceled: "cancelled",
  skipped: "skipped",
  manual: "skipped",
};
const perPage = 100;

export function connectGitlab({ env, deadline, pullNumber }: HostOptions): Host {
  const token = env.GITLAB_TOKEN;
  if (!token)
    throw new ProviderFault("missing_token", "set GITLAB_TOKEN: CI_JOB_TOKEN can neither read diffs nor write notes");
  const project = env.CI_MERGE_REQUEST_PROJECT_ID || env.CI_PROJECT_ID;
  const host = env.CI_API_V4_URL?.replace(/\/api\/v4\/?$/, "") || env.CI_SERVER_URL;
  if (!project || !host) throw new ProviderFault("unsupported_state", "set CI_API_V4_URL and CI_PROJECT_ID");
  const iid = pullNumber ?? Number(env.CI_MERGE_REQUEST_IID);
  if (!iid) throw new ProviderFault("unsupported_state", "this is not a merge request pipeline");
  const config = { host, token, requesterFn: requesterOver(createFetch(host, deadline)) };
  const [mergeRequests, notes] = [new MergeRequests(config), new MergeRequestNotes(config)];
  let pipeline = Number(env.CI_PIPELINE_ID) || undefined;

  return {
    // In a merged results pipeline, CI_COMMIT_SHA is a merge commit.
    builtSha: env.CI_MERGE_REQUEST_SOURCE_BRANCH_SHA || env.CI_COMMIT_SHA,
    async pullRequest() {
      const { sha, target_branch, source_branch, changes_count, head_pipeline } = mergeRequestSchema.parse(
        await mergeRequests.show(project, iid),
      );
      pipeline ??= head_pipeline?.id;
      // It reads "1000+" past the instance's limit.
      const fileCount = changes_count
        ? Number.parseInt(changes_count, 10) + Number(changes_count.endsWith("+"))
        : undefined;
      return {
        number: iid,
        headSha: sha,
        baseRef: target_branch,
        headRef: source_branch,
        visibility: env.CI_PROJECT_VISIBILITY,
        fileCount,
      };
    },
    async changedFiles() {
      return z
        .array(diffSchema)
        .parse(await mergeRequests.allDiffs(project, iid, { perPage }))
        .map((diff) => ({
          path: diff.new_path,
          previousPath: diff.renamed_file ? diff.old_path : null,
          status:
            (diff.new_file && "added") ||
            (diff.deleted_file && "deleted") ||
            (diff.renamed_file && "renamed") ||
            "modified",
        }));
    },
    async checkRuns() {
      if (!pipeline) return [];
      const jobs = z
        .array(jobSchema)
        .parse(await new Jobs(config).all(env.CI_PROJECT_ID || project, { pipelineId: pipeline, perPage }));
      return jobs.filter(({ id }) => String(id) !== env.CI_JOB_ID).map(checkRunOf);
    },
    async comments() {
      const ownId = async (): Promise<number> => userSchema.parse(await new Users(config).showCurrentUser()).id;
      return z
        .array(noteSchema)
        .parse(await notes.all(project, iid, { perPage }))
        .map(({ id, body, author }) => ({
          id,
          body: body ?? "",
          isOwn: async () => author?.id === (await ownId()),
        }));
    },
    createComment: (_pull, body) => notes.create(project, iid, body),
    updateComment: (_pull, id, body) => notes.edit(project, iid, id, { body }),
  };
}

function checkRunOf({ name, status, allow_failure }: z.infer<typeof jobSchema>): CheckRun {
  const conclusion = status === "failed" && allow_failure ? "neutral" : CONCLUSIONS[status];
  return conclusion
    ? { name, status: "completed", conclusion }
    : { name, status: status === "running" ? "in_progress" : "queued", conclusion: null };
}

/** In place of Gitbeaker's own transport, which repeats a write up to ten times after a 502. */
function requesterOver(send: Fetch) {
  const handle = async <T extends ResponseBodyTypes>(endpoint: string, options: RequestOptions = {}) => {
    const { prefixUrl = "", searchParams = "", method, headers, body } = options;
    const url = Object.assign(new URL(endpoint, prefixUrl), { search: searchParams });
    // A redirect to another server would take the PRIVATE-TOKEN header along.
    const response = await send(url.href, { method, headers, body: body as string | undefined, redirect: "manual" });
    const nextPage = response.headers.get("x-next-page");
    if (nextPage) url.searchParams.set("page", nextPage);
    const replyHeaders = {
      ...Object.fromEntries(response.headers),
      ...(nextPage && { link: `<${url.href}>; rel="next"` }),
    };
    return { body: (await response.json()) as T, headers: replyHeaders, status: response.status };
  };
  return createRequesterFn(async (_service, options) => options, handle);
}
