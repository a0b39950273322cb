import { Octokit } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";
import { z } from "zod";
import { readTrigger } from "./github-event.js";
import { type Env, type Host, type HostOptions, ProviderFault } from "./host.js";
import { createFetch } from "./http.js";

const ref = z.object({ ref: z.string().optional() });
const pullSchema = z.object({
  number: z.int(),
  changed_files: z.number().optional(),
  head: ref.extend({ sha: z.string() }),
  base: ref
    .extend({ repo: z.object({ visibility: z.string().optional(), private: z.boolean().optional() }).nullish() })
    .optional(),
});
const fileSchema = z.object({
  filename: z.string(),
  previous_filename: z.string().nullish(),
  status: z.string(),
  additions: z.int().optional(),
  deletions: z.int().optional(),
});
const checkSchema = z.object({
  name: z.string(),
  status: z.string(),
  conclusion: z.string().nullish(),
  details_url: z.string().nullish(),
});
const userSchema = z.object({ login: z.string(), type: z.string().optional() });
const commentSchema = z.object({ id: z.number(), body: z.string().nullish(), user: userSchema.nullish() });
const STATUSES: Record<string, string> = { removed: "deleted", changed: "modified" };
const per_page = 100;

export function connectGithub({ env, deadline, pullNumber }: HostOptions): Host {
  const auth = env.GITHUB_TOKEN || env.GH_TOKEN;
  if (!auth) throw new ProviderFault("missing_token", "set GITHUB_TOKEN in the step's environment");
  const [owner, repo] = env.GITHUB_REPOSITORY?.split("/") ?? [];
  if (!owner || !repo) throw new ProviderFault("unsupported_state", "set GITHUB_REPOSITORY to owner/name");
  const baseUrl = (env.GITHUB_API_URL || "https://api.github.com").replace(/\/$/, "");
  const octokit = new (Octokit.plugin(paginateRest))({
    auth,
    baseUrl,
    userAgent: "whyfail",
    request: { fetch: createFetch(baseUrl, deadline) },
  });
  const trigger = readTrigger(env);

  async function findPullNumber(owner: string, repo: string): Promise<number> {
    const { head, headSha } = trigger;
    const open = head
      ? z
          .array(pullSchema)
          .parse((await octokit.request("GET /repos/{owner}/{repo}/pulls", { owner, repo, head, per_page })).data)
      : [];
    const found = open.find((pull) => pull.head.sha === headSha);
    if (!found)
      throw new ProviderFault("unsupported_state", "this build is not of the newest commit of an open pull request");
    return found.number;
  }

  // The token of a workflow or an app cannot ask who it is; it writes as a bot, which no person does.
  const ownLogin = (): Promise<string | undefined> =>
    octokit.request("GET /user").then(
      ({ data }) => data.login,
      (error) =>
        ["insufficient_permissions", "not_found"].includes(error.cause?.code) ? undefined : Promise.reject(error),
    );

  return {
    builtSha: trigger.headSha,
    async pullRequest() {
      const pull_number = pullNumber ?? trigger.pullNumber ?? (await findPullNumber(owner, repo));
      const reply = await octokit.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", {
        owner,
        repo,
        pull_number,
      });
      const { head, base, changed_files: fileCount } = pullSchema.parse(reply.data);
      const isPrivate = base?.repo?.private;
      const visibility =
        base?.repo?.visibility ??
        trigger.visibility ??
        (isPrivate === undefined ? undefined : isPrivate ? "private" : "public");
      return { number: pull_number, headSha: head.sha, baseRef: base?.ref, headRef: head.ref, visibility, fileCount };
    },
    async changedFiles({ number: pull_number }) {
      const files = await octokit.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/files", {
        owner,
        repo,
        pull_number,
        per_page,
      });
      return z
        .array(fileSchema)
        .parse(files)
        .map(({ filename, previous_filename = null, status, additions, deletions }) => ({
          path: filename,
          previousPath: previous_filename,
          status: STATUSES[status] ?? status,
          additions,
          deletions,
        }));
    },
    async checkRuns({ headSha }) {
      const ref = trigger.headSha ?? headSha;
      const runs = z
        .array(checkSchema)
        .parse(
          await octokit.paginate("GET /repos/{owner}/{repo}/commits/{ref}/check-runs", { owner, repo, ref, per_page }),
        );
      const own = ownJob(runs, env);
      return runs.filter((run) => run !== own).map(({ name, status, conclusion }) => ({ name, status, conclusion }));
    },
    async comments({ number: issue_number }) {
      const comments = await octokit.paginate("GET /repos/{owner}/{repo}/issues/{issue_number}/comments", {
        owner,
        repo,
        issue_number,
        per_page,
      });
      return z
        .array(commentSchema)
        .parse(comments)
        .map(({ id, body, user }) => ({
          id,
          body: body ?? "",
          isOwn: async () => user?.type === "Bot" || (Boolean(user) && user?.login === (await ownLogin())),
        }));
    },
    createComment: ({ number: issue_number }, body) =>
      octokit.request("POST /repos/{owner}/{repo}/issues/{issue_number}/comments", { owner, repo, issue_number, body }),
    updateComment: (_pull, comment_id, body) =>
      octokit.request("PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}", { owner, repo, comment_id, body }),
  };
}

/** A job knows its key in the workflow and its run, but not the name that its check goes by. */
function ownJob<T extends z.infer<typeof checkSchema>>(runs: T[], { GITHUB_JOB, GITHUB_RUN_ID }: Env): T | undefined {
  const running = runs.filter(({ status }) => status === "in_progress");
  const isNamed = ({ name }: T): boolean => name === GITHUB_JOB || name.startsWith(`${GITHUB_JOB} (`);
  return running.find(isNamed) ?? running.find(({ details_url }) => details_url?.includes(`/runs/${GITHUB_RUN_ID}/`));
}
