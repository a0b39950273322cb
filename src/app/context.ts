// Adds the baseline and the pull request's context to a report.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { compareWithBaseline } from "../compare/baseline.js";
import { withProviderContext } from "../compare/pr-context.js";
import type { ProviderContext, ProviderName } from "../model/provider.js";
import type { Report } from "../model/report.js";
import { WhyfailError } from "../system/errors.js";
import { repositoryPrefix, repositoryRoot } from "../system/files.js";
import { findModule } from "../text/paths.js";
import { projectRootOf } from "./project.js";
import { redactPart } from "./redaction.js";

/** Together with the time for the comment, this ends a provider's failure within 20 seconds. */
const CONTEXT_MS = 11_000;

export interface ContextOptions {
  project?: string;
  module?: string;
  redact?: boolean;
  baseline?: string;
  provider?: ProviderName;
  providerContext?: string;
  /** For the `git` provider. */
  base?: string;
  pr?: number;
}

/** Reads the files that the options name at once, so that a bad one is refused before a long build. */
export async function prepareContext(
  options: ContextOptions,
  isSaved = false,
): Promise<(report: Report) => Promise<Report>> {
  if ((options.provider === "git") !== Boolean(options.base)) {
    const hint = "Name the branch that this one will join: --provider git --base origin/main";
    throw new WhyfailError("--provider git and --base go together", hint);
  }
  const baseline =
    options.baseline === undefined ? undefined : (await import("./open-report.js")).openReport(options.baseline);
  const fromFile =
    options.providerContext === undefined
      ? undefined
      : (await import("../saved/read-json.js")).readProviderContext(options.providerContext);
  return async (report) => {
    const modulePath = options.module && findModule(report.modules, options.module)?.path;
    const compared = baseline ? compareWithBaseline(report, baseline, modulePath) : report;
    const context = fromFile ?? (await readLiveContext(options, isSaved));
    if (!context) return compared;
    const projectRoot = projectRootOf(options.project);
    const prefix = fromFile && startsAtProject(fromFile, projectRoot) ? "" : repositoryPrefix(projectRoot);
    // The report was redacted before the context was read.
    const shown = options.redact === false ? context : redactPart(context, "providerContext");
    return withProviderContext(compared, shown, prefix);
  };
}

async function readLiveContext(
  { provider, project, base = "", pr }: ContextOptions,
  isSaved: boolean,
): Promise<ProviderContext | undefined> {
  if (!provider) return undefined;
  if (provider === "git") return (await import("../providers/git.js")).readGitContext(projectRootOf(project), base);
  const deadline = Date.now() + CONTEXT_MS;
  const { readHostContext } = await import("../providers/context.js");
  return readHostContext(
    provider,
    { env: process.env, deadline, pullNumber: pr },
    isSaved ? undefined : projectRootOf(project),
  );
}

/**
 * Whether the context's paths start at the project, as when a sample and its context file were copied into a
 * repository.
 */
function startsAtProject({ changedFiles }: ProviderContext, projectRoot: string): boolean {
  const tops = (changedFiles?.files ?? []).map(({ path }) => path.replace(/\/.*/s, ""));
  const holdsAny = (folder: string): boolean => tops.some((top) => existsSync(join(folder, top)));
  return holdsAny(projectRoot) && !holdsAny(repositoryRoot(projectRoot));
}
