import type { z } from "zod";
import { githubApi } from "./address.js";
import { createClient } from "./client.js";
import { readTrigger } from "./github-event.js";
import { checkReply, commentReply, fileReply, pullReply, userReply } from "./github-replies.js";
import { diagnosticOf, type Env, type Host, type HostOptions, NO_PULL_REQUEST, ProviderFault } from "./host.js";

const WORKFLOW_BOT = "github-actions[bot]";

export function connectGithub({ env, deadline, pullNumber }: HostOptions): Host {
  const token = env.WHYFAIL_GITHUB_TOKEN || env.GITHUB_TOKEN || env.GH_TOKEN;
  if (!token) throw new ProviderFault("missing_token", "set GITHUB_TOKEN in the step's environment");
  if (!/^[^/]+\/[^/]+$/.test(env.GITHUB_REPOSITORY ?? ""))
    throw new ProviderFault("unsupported_state", "set GITHUB_REPOSITORY to owner/name");
  const repo = `repos/${env.GITHUB_REPOSITORY}`;
  // An Enterprise Server's token must never go to github.com.
  const api = env.GITHUB_API_URL || githubApi(env.GITHUB_SERVER_URL || "https://github.com");
  const { get, send, list } = createClient(api, githubHeaders(token), { deadline });
  const trigger = readTrigger(env);
  let ownLogin: Promise<string | undefined> | undefined;

  async function findPullNumber(): Promise<number> {
    const open = trigger.head ? await list(pullReply, `${repo}/pulls`, { query: { head: trigger.head } }) : [];
    const found = open.find(({ headSha }) => headSha === trigger.headSha) ?? open[0];
    if (!found) throw NO_PULL_REQUEST;
    return found.number;
  }

  async function askOwnLogin(): Promise<string | undefined> {
    try {
      return (await get(userReply, "user")).login;
    } catch (error) {
      if (["insufficient_permissions", "not_found"].includes(diagnosticOf(error, "user").code)) return undefined;
      throw error;
    }
  }

  // The token of a workflow or an app cannot ask who it is. It writes as a bot, so any bot's comment counts as its own.
  async function isOwn({ login, type }: z.infer<typeof userReply>): Promise<boolean> {
    if (login === WORKFLOW_BOT) return true;
    ownLogin ??= askOwnLogin();
    const own = await ownLogin;
    return own === undefined ? type === "Bot" : login === own;
  }

  return {
    builtSha: trigger.headSha,
    async pullRequest() {
      const number = pullNumber ?? trigger.pullNumber ?? (await findPullNumber());
      const pull = await get(pullReply, `${repo}/pulls/${number}`);
      return { ...pull, visibility: pull.visibility ?? trigger.visibility };
    },
    changedFiles: ({ number }) => list(fileReply, `${repo}/pulls/${number}/files`),
    async checkRuns({ headSha }) {
      const runs = await list(checkReply, `${repo}/commits/${trigger.headSha ?? headSha}/check-runs`, {
        key: "check_runs",
      });
      const own = ownJob(runs, env);
      const others = runs.filter((run) => run !== own);
      return { runs: others.map(({ name, status, conclusion }) => ({ name, status, conclusion })) };
    },
    async comments({ number }) {
      const comments = await list(commentReply, `${repo}/issues/${number}/comments`);
      return comments.map(({ id, body, user }) => ({ id, body: body ?? "", isOwn: async () => !!user && isOwn(user) }));
    },
    createComment: ({ number }, body) => send("POST", `${repo}/issues/${number}/comments`, { body }),
    updateComment: (_pull, id, body) => send("PATCH", `${repo}/issues/comments/${id}`, { body }),
  };
}

export function githubHeaders(token: string | undefined): Record<string, string> {
  return { accept: "application/vnd.github+json", ...(token && { authorization: `token ${token}` }) };
}

/** Finds the running job's own check. The environment gives the job's key and its run, but not the check's name. */
function ownJob<T extends z.infer<typeof checkReply>>(runs: T[], { GITHUB_JOB, GITHUB_RUN_ID }: Env): T | undefined {
  const running = runs.filter(({ status }) => status === "in_progress");
  const isNamed = ({ name }: T): boolean => name === GITHUB_JOB || name.startsWith(`${GITHUB_JOB} (`);
  const isOfThisRun = (run: T): boolean =>
    [run.details_url, run.html_url].some((url) => `${url}/`.includes(`/actions/runs/${GITHUB_RUN_ID}/`));
  return running.find(isNamed) ?? running.find(isOfThisRun);
}
