// The checks that other services put on a commit. They have no log here, but the commit is not green while one fails.
import type { Client } from "../client.js";
import { checkReply, stateOf, statusReply } from "./github-replies.js";
import type { CiJob, CiRun, State } from "./model.js";

const STATUSES: Record<string, State> = { success: "passed", pending: "running" };

export async function outsideChecks(client: Client, repo: string, sha: string): Promise<CiRun[]> {
  // Each takes a permission of its own, which a token for Actions may lack.
  const [checks, statuses] = await Promise.all([
    client.list(checkReply, `${repo}/commits/${sha}/check-runs`, { key: "check_runs" }).catch(() => []),
    client.list(statusReply, `${repo}/commits/${sha}/status`, { key: "statuses" }).catch(() => []),
  ]);
  const jobs = [
    ...checks
      .filter(({ app }) => app?.slug && app.slug !== "github-actions")
      .map((it) => toJob(it.id, it.name, stateOf(it), it.output?.title)),
    ...statuses.map((it) => toJob(it.id ?? 0, it.context, STATUSES[it.state] ?? "failed", it.description)),
  ];
  return jobs.map((job) => ({
    name: job.name,
    // A passed check is not a build, so it does not prove that the commit builds.
    state: job.state === "passed" ? "skipped" : job.state,
    commit: sha,
    jobs: [job],
    otherAttempts: async () => [],
    base: async () => undefined,
    rerun: () => [],
  }));
}

function toJob(id: number, name: string, state: State, description: string | null | undefined): CiJob {
  const message = `a check outside GitHub Actions failed${description ? `: ${description}` : ""}`;
  return { id, name, parents: [], state, reason: { message } };
}
