import type { ProviderDiagnostic } from "../../model/provider.js";
import type { Report } from "../../model/report.js";
import { type CommentAction, commentBody, publishComment } from "../../providers/comment.js";
import {
  BASE_BRANCH_CHECKOUT,
  connect,
  type HostName,
  isOfBaseBranch,
  isWithoutPullRequest,
} from "../../providers/connect.js";
import { diagnosticOf, NO_PULL_REQUEST } from "../../providers/host.js";

export interface CommentOptions {
  provider: HostName | undefined;
  /** When to give up, as a `Date.now()` time. */
  deadline: number;
  commentKey: string;
  dryRun?: boolean;
  pr?: number;
  /** Saved reports, which were not built in this checkout. */
  from?: string[];
}

export interface CommentResult {
  /** If the comment failed, its `providerContext` has a diagnostic. */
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

/** One workflow serves both pull requests and pushes, so `--comment` with nothing to comment on is no error. */
async function mayComment(provider: HostName | undefined, pr: number | undefined): Promise<boolean> {
  return provider !== undefined && (pr !== undefined || !(await isWithoutPullRequest(provider, process.env)));
}

export async function comment(report: Report, markdown: string, options: CommentOptions): Promise<CommentResult> {
  const { provider, deadline, commentKey: key, dryRun = false, pr } = options;
  const request = { key, markdown, passed: report.result === "passed", dryRun };
  const body = dryRun ? commentBody(request) : undefined;
  const skipped = (reason: string): CommentResult => ({ report, body, notice: `No comment was posted: ${reason}.` });
  if (!provider) return skipped("this is neither GitHub Actions nor GitLab CI, and no --provider names one");
  if (!(await mayComment(provider, pr))) return skipped(NO_PULL_REQUEST.message);
  if (!options.from && (await isOfBaseBranch(provider, process.env, report.projectRoot)))
    return skipped(BASE_BRANCH_CHECKOUT);
  try {
    const host = await connect(provider, { env: process.env, deadline, pullNumber: pr });
    const action = await publishComment(host, request);
    const wouldSend = dryRun && (action === "create" || action === "update");
    return wouldSend
      ? { report, body, notice: `Dry run: would ${action} the comment.` }
      : { report, notice: NOTICES[action] };
  } catch (error) {
    if (error === NO_PULL_REQUEST) return skipped(NO_PULL_REQUEST.message);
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
