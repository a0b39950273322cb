import { z } from "zod";
import type { ChangedFile } from "../model/provider.js";
import type { PullRequest } from "./host.js";

// The parts of GitHub's replies that whyfail reads.

const STATUSES: Record<string, string> = { removed: "deleted", changed: "modified" };

const branch = z.object({ ref: z.string().optional() });
const repository = z.object({ visibility: z.string().optional(), private: z.boolean().optional() });

export const pullReply = z
  .object({
    number: z.int(),
    changed_files: z.number().optional(),
    head: branch.extend({ sha: z.string() }),
    base: branch.extend({ repo: repository.nullish() }).optional(),
  })
  .transform(
    ({ number, head, base, changed_files }): PullRequest => ({
      number,
      headSha: head.sha,
      baseRef: base?.ref,
      headRef: head.ref,
      visibility: visibilityOf(base?.repo ?? {}),
      fileCount: changed_files,
    }),
  );

function visibilityOf({ visibility, private: isPrivate }: z.infer<typeof repository>): string | undefined {
  if (visibility || isPrivate === undefined) return visibility;
  return isPrivate ? "private" : "public";
}

export const fileReply = z
  .object({
    filename: z.string(),
    previous_filename: z.string().nullish(),
    status: z.string(),
    additions: z.int().optional(),
    deletions: z.int().optional(),
  })
  .transform(
    ({ filename, previous_filename = null, status, additions, deletions }): ChangedFile => ({
      path: filename,
      previousPath: previous_filename,
      status: STATUSES[status] ?? status,
      additions,
      deletions,
    }),
  );

export const checkReply = z.object({
  name: z.string(),
  status: z.string(),
  conclusion: z.string().nullish(),
  details_url: z.string().nullish(),
  html_url: z.string().nullish(),
});

export const userReply = z.object({ login: z.string(), type: z.string().optional() });

export const commentReply = z.object({ id: z.number(), body: z.string().nullish(), user: userReply.nullish() });
