import { z } from "zod";
import { readText } from "../system/read-text.js";
import type { Env } from "./host.js";

const withId = z.object({ id: z.number().optional() });
const runSchema = z.object({
  head_sha: z.string(),
  head_branch: z.string().nullish(),
  head_repository: z.object({ owner: z.object({ login: z.string() }).optional() }).nullish(),
  pull_requests: z
    .array(z.object({ number: z.number(), base: z.object({ repo: withId.optional() }).optional() }))
    .nullish(),
});
const eventSchema = z.object({
  repository: withId.extend({ visibility: z.string().optional() }).optional(),
  pull_request: z.object({ number: z.number(), head: z.object({ sha: z.string() }).optional() }).optional(),
  workflow_run: runSchema.optional(),
});

export interface Trigger {
  pullNumber?: number;
  /** Not `GITHUB_SHA`, which for a pull request is a merge commit. */
  headSha?: string;
  /** `owner:branch`. For a fork, `workflow_run` names no pull request, so it is looked up by this. */
  head?: string;
  visibility?: string;
}

/** What started this workflow. */
export function readTrigger(env: Env): Trigger {
  const { repository, pull_request: pull, workflow_run: run } = readEvent(env.GITHUB_EVENT_PATH);
  // The list also holds pull requests that other repositories have opened from this branch.
  const pullOfRun = run?.pull_requests?.find(
    ({ base }) => !base?.repo?.id || !repository?.id || base.repo.id === repository.id,
  );
  const numberInRef = Number(/^refs\/pull\/(\d+)\//.exec(env.GITHUB_REF ?? "")?.[1]) || undefined;
  const owner = run?.head_repository?.owner?.login;
  return {
    pullNumber: pull?.number ?? pullOfRun?.number ?? numberInRef,
    headSha: pull?.head?.sha ?? run?.head_sha ?? (env.GITHUB_EVENT_NAME === "push" ? env.GITHUB_SHA : undefined),
    head: owner && run?.head_branch ? `${owner}:${run.head_branch}` : undefined,
    visibility: repository?.visibility,
  };
}

function readEvent(path: string | undefined): z.infer<typeof eventSchema> {
  try {
    return path ? eventSchema.parse(JSON.parse(readText(path))) : {};
  } catch {
    return {};
  }
}
