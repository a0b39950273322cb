import { z } from "zod";
import type { Client } from "../client.js";

/** A token for CI alone may not see the repository. Then `main` is a safe guess, since the report names the branch. */
export function defaultBranch(client: Client, repositoryPath: string): Promise<string> {
  return client.get(z.object({ default_branch: z.string() }), repositoryPath).then(
    (it) => it.default_branch,
    () => "main",
  );
}

interface Dated {
  id: number;
  sha?: string | null;
  createdAt?: string | null;
}

/**
 * Of the base branch's finished runs, the one whose code is nearest to that of `own`: the run of the commit that `own`
 * was merged into, or else the newest before it. A run of the base branch itself is compared with the one before.
 */
export function chooseBase<T extends Dated>(
  runs: T[],
  own: Dated,
  base: { isOnBase: boolean; sha?: string | null },
): T | undefined {
  const newestFirst = runs.toSorted((a, b) => b.id - a.id);
  if (base.isOnBase) return newestFirst.find(({ id, sha }) => id < own.id && sha !== own.sha);
  return (
    newestFirst.find(({ sha }) => sha && sha === base.sha) ??
    newestFirst.find(({ createdAt }) => Date.parse(createdAt ?? "") <= Date.parse(own.createdAt ?? "")) ??
    newestFirst[0]
  );
}
