import { z } from "zod";
import { readText } from "../system/read-text.js";
import type { Env } from "./host.js";

const eventSchema = z.object({
  repository: z.object({ visibility: z.string().optional() }).optional(),
  pull_request: z.object({ number: z.number(), head: z.object({ sha: z.string() }).optional() }).optional(),
  workflow_run: z
    .object({
      head_sha: z.string(),
      head_branch: z.string().nullish(),
      head_repository: z.object({ owner: z.object({ login: z.string() }).optional() }).nullish(),
      pull_requests: z.array(z.object({ number: z.number() })).nullish(),
    })
    .optional(),
});

export interface Trigger {
  pullNumber?: number;
  /** Not `GITHUB_SHA`, which for a pull request is a merge commit. */
  headSha?: string;
  /** `owner:branch`. For a fork, `workflow_run` names no pull request, and this finds it. */
  head?: string;
  visibility?: string;
}

/** What started this workflow. */
export function readTrigger(env: Env): Trigger {
  const { repository, pull_request: pull, workflow_run: run } = readEvent(env.GITHUB_EVENT_PATH);
  const owner = run?.head_repository?.owner?.login;
  return {
    pullNumber:
      pull?.number ??
      run?.pull_requests?.[0]?.number ??
      (Number(/^refs\/pull\/(\d+)\//.exec(env.GITHUB_REF ?? "")?.[1]) || undefined),
    headSha: pull?.head?.sha ?? run?.head_sha,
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
