import { firstLine } from "../text/clean.js";
import { shortHash } from "../text/hash.js";
import type { Comment, Host } from "./host.js";

const PASSED = "**The build passed.** The failures reported here before are gone.";

export interface CommentRequest {
  key: string;
  markdown: string;
  passed: boolean;
  dryRun: boolean;
}

export type CommentAction = "create" | "update" | "unchanged" | "green" | "outdated";

/** A key that could end the HTML comment, or is too long, is replaced by its hash. */
function markerOf(key: string): string {
  return `<!-- whyfail:${/^(?!.*--)[\w.-]{1,100}$/.test(key) ? key : shortHash(key)} -->`;
}

export function commentBody({ key, markdown, passed }: CommentRequest): string {
  return `${markerOf(key)}\n${passed ? `${PASSED}\n\n` : ""}${markdown}`;
}

/** Keeps one comment for each key up to date, and returns what it did. */
export async function publishComment(host: Host, request: CommentRequest): Promise<CommentAction> {
  const pull = await host.pullRequest();
  if (host.builtSha && host.builtSha !== pull.headSha) return "outdated";
  const body = commentBody(request);
  const earlier = await findOwn(await host.comments(pull), markerOf(request.key));
  if (!earlier && request.passed) return "green";
  if (earlier?.body.trim() === body.trim()) return "unchanged";
  if (!request.dryRun) await (earlier ? host.updateComment(pull, earlier.id, body) : host.createComment(pull, body));
  return earlier ? "update" : "create";
}

// The marker alone is not enough: a person may have quoted it, or pasted the whole comment.
async function findOwn(comments: Comment[], marker: string): Promise<Comment | undefined> {
  for (const comment of comments) {
    if (comment.body.startsWith(marker) && firstLine(comment.body) === marker && (await comment.isOwn()))
      return comment;
  }
  return undefined;
}
