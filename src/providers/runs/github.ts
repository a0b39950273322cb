// Finds the runs of GitHub Actions that a link or a branch names.
import { groupBy } from "../../text/order.js";
import type { Client } from "../client.js";
import { outsideChecks } from "./github-checks.js";
import { jobReply, pullReply, type RunReply, repoPath, runReply, type Side, workflowOf } from "./github-replies.js";
import { openRun } from "./github-run.js";
import type { CiRun, FindRuns, Repository } from "./model.js";

const MOST_RUNS = 300;

export function githubRuns(client: Client, repository: Repository): FindRuns {
  const scope = { client, repository };
  const repo = repoPath(scope);
  const search = (query: Record<string, string>, until?: (runs: RunReply[]) => boolean) =>
    client.list(runReply, `${repo}/actions/runs`, { query, key: "workflow_runs", until });

  /** A commit has a run for each workflow and event, and more where one was started again. */
  async function ofCommit(sha: string, all: RunReply[], base?: Side | null): Promise<CiRun[]> {
    const sorted = all.filter(({ head_sha }) => (head_sha ?? sha) === sha).sort((a, b) => b.id - a.id);
    const runs: CiRun[] = [];
    for (const [newest, ...older] of groupBy(sorted, (it) => `${workflowOf(it)} ${it.event}`).values())
      runs.push(await openRun(scope, newest, { base, older }));
    return [...runs, ...(await outsideChecks(client, repo, sha))];
  }

  return async (target) => {
    switch (target.kind) {
      case "run": {
        const path = `${repo}/actions/runs/${target.id}${target.attempt ? `/attempts/${target.attempt}` : ""}`;
        return [await openRun(scope, await client.get(runReply, path), { attempt: target.attempt })];
      }
      case "job": {
        const job = await client.get(jobReply, `${repo}/actions/jobs/${target.id}`);
        const known = {
          id: job.run_id ?? 0,
          name: job.workflow_name,
          head_sha: job.head_sha,
          head_branch: job.head_branch,
        };
        const run = await client.get(runReply, `${repo}/actions/runs/${known.id}`).catch(() => known);
        return [await openRun(scope, run, { job })];
      }
      case "pull": {
        const { head, base } = await client.get(pullReply, `${repo}/pulls/${target.id}`);
        return ofCommit(head.sha, await search({ head_sha: head.sha }), base);
      }
      case "commit":
        return ofCommit(target.sha, await search({ head_sha: target.sha }));
      case "branch": {
        // The list also has the branches of that name in forks.
        const home = (target.fork ?? repository.path).toLowerCase();
        const isOwn = (run: RunReply): boolean => (run.head_repository?.full_name?.toLowerCase() ?? home) === home;
        const runs = await search({ branch: target.name }, (all) => all.some(isOwn) || all.length >= MOST_RUNS);
        const own = runs.filter(isOwn).sort((a, b) => b.id - a.id);
        return own[0]?.head_sha ? ofCommit(own[0].head_sha, own) : [];
      }
    }
  };
}
