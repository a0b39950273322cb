// Finds the run of the base branch that a workflow's run is compared with.
import { chooseBase, defaultBranch } from "./choose-base.js";
import { pullReply, type RunReply, repoPath, runReply, type Side, stateOf, workflowOf } from "./github-replies.js";
import type { Scope } from "./model.js";

const MOST_RUNS = 300;

export async function findBase(
  scope: Scope,
  run: RunReply,
  known?: Side | null,
): Promise<{ branch: string; run?: RunReply } | undefined> {
  const { ref: branch, sha } = known ?? (await baseOf(scope, run));
  if (!branch) return undefined;
  // A fork's pull request may come from a branch of the same name.
  const fits = (it: RunReply): boolean =>
    it.id !== run.id &&
    workflowOf(it) === workflowOf(run) &&
    (it.head_branch ?? branch) === branch &&
    !it.event?.startsWith("pull_request") &&
    ["passed", "failed"].includes(stateOf(it));
  const own = { id: run.id, sha: run.head_sha, createdAt: run.created_at };
  const isOnBase = run.head_branch === branch && !run.event?.startsWith("pull_request");
  const choose = (all: RunReply[]) =>
    chooseBase(
      all.filter(fits).map((it) => ({ ...it, sha: it.head_sha, createdAt: it.created_at })),
      own,
      { isOnBase, sha },
    );
  const all = await scope.client.list(runReply, `${repoPath(scope)}/actions/runs`, {
    query: { branch },
    key: "workflow_runs",
    until: (runs) => runs.length >= MOST_RUNS || runs.some((it) => fits(it) && it.id < run.id),
  });
  return { branch, run: choose(all) };
}

async function baseOf(scope: Scope, run: RunReply): Promise<Side> {
  const [client, repo] = [scope.client, repoPath(scope)];
  const { repository, head_repository, head_branch } = run;
  // The list also has pull requests that other repositories opened from this branch. It has none from a fork.
  const listed = run.pull_requests?.find(
    ({ base }) => !base?.repo?.id || !repository?.id || base.repo.id === repository.id,
  );
  if (listed?.base?.ref) return listed.base;
  const owner = head_repository?.full_name?.split("/")[0];
  if (owner && run.event?.startsWith("pull_request")) {
    const query = { head: `${owner}:${head_branch}`, state: "all" };
    const [pull] = await client.list(pullReply, `${repo}/pulls`, { query }).catch(() => []);
    if (pull?.base?.ref) return pull.base;
  }
  return { ref: repository?.default_branch ?? (await defaultBranch(client, repo)) };
}
