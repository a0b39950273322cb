import type { Report } from "../../model/report.js";
import { type CommentAction, commentBody, publishComment } from "../../providers/comment.js";
import { connect, type HostName } from "../../providers/connect.js";
import { diagnosticOf } from "../../providers/host.js";
import { type RenderOptions, renderReport } from "../render.js";

export interface CommentOptions extends RenderOptions {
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

export async function comment(
  report: Report,
  provider: HostName | undefined,
  options: CommentOptions,
  deadline: number,
): Promise<CommentResult> {
  const { commentKey: key, dryRun = false, pr, title, redact } = options;
  const request = {
    key,
    markdown: renderReport(report, "markdown", { title, redact }),
    passed: report.result === "passed",
    dryRun,
  };
  const body = dryRun ? commentBody(request) : undefined;
  if (!provider)
    return {
      report,
      body,
      notice: "No comment was posted: this is neither GitHub Actions nor GitLab CI, and no --provider names one.",
    };
  try {
    const action = await publishComment(
      await connect(provider, { env: process.env, deadline, pullNumber: pr }),
      request,
    );
    const sends = action === "create" || action === "update";
    return dryRun && sends
      ? { report, notice: `Dry run: would ${action} the comment.`, body }
      : { report, notice: NOTICES[action] };
  } catch (error) {
    const diagnostic = diagnosticOf(error, "comment");
    const context = report.providerContext ?? { schemaVersion: 1, state: "unavailable", provider, diagnostics: [] };
    const state = context.state === "available" ? "partial" : context.state;
    const providerContext = { ...context, state, diagnostics: [...context.diagnostics, diagnostic] };
    return {
      report: { ...report, providerContext },
      notice: `No comment was posted (${diagnostic.code}): ${diagnostic.message}.`,
      body,
    };
  }
}
