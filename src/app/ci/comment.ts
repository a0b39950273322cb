import type { ProviderDiagnostic } from "../../model/provider.js";
import type { Report } from "../../model/report.js";
import { type CommentAction, commentBody, publishComment } from "../../providers/comment.js";
import { connect, type HostName } from "../../providers/connect.js";
import { diagnosticOf } from "../../providers/host.js";

export interface CommentOptions {
  provider: HostName | undefined;
  /** When to give up, as `Date.now()` counts. */
  deadline: number;
  commentKey: string;
  dryRun?: boolean;
  pr?: number;
}

export interface CommentResult {
  /** With a diagnostic in its context if the comment failed. */
  report: Report;
  notice: string;
  /** For a dry run: what would be sent. */
  body?: string;
}

const NOTICES: Record<CommentAction, string> = {
  create: "Comment posted.",
  update: "Comment updated.",
  unchanged: "The comment is up to date.",
  green: "The build passed and there is no earlier comment, so none is posted.",
  outdated: "The pull request has a newer commit, so this run leaves the comment alone.",
};

export async function comment(report: Report, markdown: string, options: CommentOptions): Promise<CommentResult> {
  const { provider, deadline, commentKey: key, dryRun = false, pr } = options;
  const request = { key, markdown, passed: report.result === "passed", dryRun };
  const body = dryRun ? commentBody(request) : undefined;
  if (!provider) {
    const reason = "this is neither GitHub Actions nor GitLab CI, and no --provider names one";
    return { report, body, notice: `No comment was posted: ${reason}.` };
  }
  try {
    const host = await connect(provider, { env: process.env, deadline, pullNumber: pr });
    const action = await publishComment(host, request);
    const wouldSend = dryRun && (action === "create" || action === "update");
    return wouldSend
      ? { report, body, notice: `Dry run: would ${action} the comment.` }
      : { report, notice: NOTICES[action] };
  } catch (error) {
    const diagnostic = diagnosticOf(error, "comment");
    const notice = `The comment failed (${diagnostic.code}): ${diagnostic.message}.`;
    return { report: withDiagnostic(report, provider, diagnostic), body, notice };
  }
}

function withDiagnostic(report: Report, provider: HostName, diagnostic: ProviderDiagnostic): Report {
  const context = report.providerContext ?? { schemaVersion: 1, state: "unavailable", provider, diagnostics: [] };
  const state = context.state === "available" || context.state === "partial" ? "partial" : "unavailable";
  return { ...report, providerContext: { ...context, state, diagnostics: [...context.diagnostics, diagnostic] } };
}
