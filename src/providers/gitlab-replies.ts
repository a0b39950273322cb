import { z } from "zod";
import type { ChangedFile, CheckRun } from "../model/provider.js";

// The parts of GitLab's replies that whyfail reads.

const CONCLUSIONS: Record<string, string> = {
  success: "success",
  failed: "failure",
  canceled: "cancelled",
  skipped: "skipped",
  manual: "skipped",
};

const flag = z.boolean().optional();
const text = z.string().nullish();

export const mergeRequestReply = z.object({
  sha: z.string(),
  target_branch: z.string().optional(),
  source_branch: z.string().optional(),
  // It reads "1000+" past the instance's limit.
  changes_count: z
    .string()
    .nullish()
    .transform((count) => (count ? Number.parseInt(count, 10) + Number(count.endsWith("+")) : undefined)),
  head_pipeline: z.object({ id: z.number() }).nullish(),
});

export const diffReply = z
  .object({ old_path: z.string(), new_path: z.string(), new_file: flag, renamed_file: flag, deleted_file: flag })
  .transform(
    ({ old_path, new_path, new_file, renamed_file, deleted_file }): ChangedFile => ({
      path: new_path,
      previousPath: renamed_file ? old_path : null,
      status: (new_file && "added") || (deleted_file && "deleted") || (renamed_file && "renamed") || "modified",
    }),
  );

export const pipelineReply = z.object({
  id: z.number(),
  project_id: z.number().nullish(),
  status: text,
  sha: text,
  ref: text,
  source: text,
  yaml_errors: text,
  created_at: text,
});

/** A job, or one that only triggers another pipeline. */
export const jobReply = z.object({
  id: z.number(),
  name: z.string(),
  status: z.string(),
  allow_failure: flag,
  failure_reason: text,
  erased_at: text,
  web_url: text,
  ref: text,
  tag_list: z.array(z.string()).nullish(),
  pipeline: pipelineReply.nullish(),
  downstream_pipeline: pipelineReply.nullish(),
});

/** A GitLab job as a GitHub check run, which is the form that the report's context uses. */
export function checkRunOf({ name, status, allow_failure }: z.infer<typeof jobReply>): CheckRun {
  const conclusion = status === "failed" && allow_failure ? "neutral" : CONCLUSIONS[status];
  return conclusion
    ? { name, status: "completed", conclusion }
    : { name, status: status === "running" ? "in_progress" : "queued", conclusion: null };
}

export const userReply = z.object({ id: z.number() });

export const noteReply = z.object({ id: z.number(), body: z.string().nullish(), author: userReply.nullish() });
