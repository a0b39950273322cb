import { ask, gitIn } from "../system/git.js";
import type { Env, Host, HostOptions } from "./host.js";

export type HostName = "github" | "gitlab";

/** A client is loaded only when its service is asked for. */
export async function connect(name: HostName, options: HostOptions): Promise<Host> {
  return name === "github"
    ? (await import("./github.js")).connectGithub(options)
    : (await import("./gitlab.js")).connectGitlab(options);
}

/** Whether the CI system says that no pull request started this build, but a push, a merge queue or a schedule. */
export async function isWithoutPullRequest(name: HostName, env: Env): Promise<boolean> {
  if (name === "gitlab") return Boolean(env.GITLAB_CI) && !env.CI_MERGE_REQUEST_IID;
  if (!env.GITHUB_EVENT_NAME || env.GITHUB_EVENT_NAME.startsWith("pull_request")) return false;
  const { pullNumber, head } = (await import("./github-event.js")).readTrigger(env);
  return !pullNumber && !head;
}

export const BASE_BRANCH_CHECKOUT =
  "under pull_request_target the checkout is the base branch, and this one does not hold the pull request's commit";

/** `pull_request_target` names a pull request, but checks out its base branch unless the workflow asks otherwise. */
export async function isOfBaseBranch(name: HostName, env: Env, projectRoot: string): Promise<boolean> {
  if (name !== "github" || env.GITHUB_EVENT_NAME !== "pull_request_target") return false;
  const { headSha } = (await import("./github-event.js")).readTrigger(env);
  if (!headSha) return true;
  const git = gitIn(projectRoot);
  try {
    // A shallow clone of the merge has no history, so read the parents from the commit object.
    if ((await ask(git, ["cat-file", "commit", "HEAD"])).split("\n\n")[0]?.includes(`\nparent ${headSha}`))
      return false;
    await git(["merge-base", "--is-ancestor", "--end-of-options", headSha, "HEAD"]);
    return false;
  } catch {
    return true;
  }
}
