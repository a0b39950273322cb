// The parts of GitHub's replies about Actions that whyfail reads.
import { z } from "zod";
import type { Scope, State } from "./model.js";

const text = z.string().nullish();
const number = z.number().nullish();
const progress = { status: text, conclusion: text };
const repository = z.object({ id: number, full_name: text, default_branch: text });
const side = z.object({ ref: text, sha: text, repo: repository.nullish() });

export const pullReply = z.object({ head: side.extend({ sha: z.string() }), base: side.nullish() });

export const runReply = z.object({
  ...progress,
  id: z.number(),
  name: text,
  path: text,
  event: text,
  workflow_id: number,
  run_attempt: number,
  created_at: text,
  head_sha: text,
  head_branch: text,
  repository: repository.nullish(),
  head_repository: repository.nullish(),
  pull_requests: z.array(z.object({ base: side.nullish() })).nullish(),
});

export const jobReply = z.object({
  ...progress,
  id: z.number(),
  run_id: number,
  name: z.string(),
  head_sha: text,
  head_branch: text,
  workflow_name: text,
  check_run_url: text,
  labels: z.array(z.string()).nullish(),
  steps: z.array(z.object({ ...progress, name: z.string() })).nullish(),
});

export const annotationReply = z.object({ annotation_level: text, message: text, path: text, start_line: number });

export const checkReply = z.object({
  ...progress,
  id: z.number(),
  name: z.string(),
  app: z.object({ slug: text }).nullish(),
  output: z.object({ title: text }).nullish(),
});

export const statusReply = z.object({ id: number, context: z.string(), state: z.string(), description: text });

export type RunReply = z.infer<typeof runReply>;
export type JobReply = z.infer<typeof jobReply>;
export type Side = z.infer<typeof side>;

/**
 * The same conclusions count as failed as in gh:
 * https://github.com/cli/cli/blob/44ee17760/pkg/cmd/run/shared/shared.go#L313
 */
const CONCLUSIONS: Record<string, State> = {
  success: "passed",
  failure: "failed",
  timed_out: "failed",
  startup_failure: "failed",
  action_required: "failed",
  skipped: "skipped",
  neutral: "skipped",
};

export function stateOf({ status, conclusion }: { status?: string | null; conclusion?: string | null }): State {
  if (!conclusion || (status && status !== "completed")) return "running";
  return CONCLUSIONS[conclusion] ?? "cancelled";
}

export function workflowOf({ workflow_id, path, name }: RunReply): string {
  return String(workflow_id ?? path ?? name);
}

export function repoPath({ repository }: Scope): string {
  return `repos/${repository.path}`;
}
