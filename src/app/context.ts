import type { ProviderContext, ProviderName } from "../model/provider.js";
import type { Report } from "../model/report.js";
import { WhyfailError } from "../system/errors.js";
import { findModule } from "../text/paths.js";
import { compareWithBaseline } from "../triage/baseline.js";
import { withProviderContext } from "../triage/pr-context.js";
import { projectRootOf } from "./project.js";

/** With the comment's share, a provider's fault ends within 20 seconds. */
const CONTEXT_MS = 11_000;

export interface ContextOptions {
  project?: string;
  module?: string;
  baseline?: string;
  provider?: ProviderName;
  providerContext?: string;
  /** For the `git` provider. */
  base?: string;
  pr?: number;
}

/** Reads the files that the options name now, so that a bad one is refused before a long build and not after. */
export async function prepareContext(options: ContextOptions): Promise<(report: Report) => Promise<Report>> {
  const baseline =
    options.baseline === undefined ? undefined : (await import("./merge.js")).openReport(options.baseline);
  const fromFile =
    options.providerContext === undefined
      ? undefined
      : (await import("../saved/read-json.js")).readProviderContext(options.providerContext);
  if (options.provider === "git" && !options.base) {
    throw new WhyfailError(
      "--provider git needs --base",
      "Name the branch that this one will join: --base origin/main",
    );
  }
  return async (report) => {
    const modulePath = options.module && findModule(report.modules, options.module)?.path;
    const compared = baseline ? compareWithBaseline(report, baseline, modulePath) : report;
    const prefix = report.detail.repositoryPrefix ?? "";
    if (fromFile) {
      // A file written by hand may give paths from the project rather than from the repository.
      const isFromRepository = fromFile.changedFiles?.files.some(({ path }) => path.startsWith(prefix));
      return withProviderContext(compared, fromFile, isFromRepository ? prefix : "");
    }
    return options.provider
      ? withProviderContext(compared, await readLiveContext(options.provider, options), prefix)
      : compared;
  };
}

async function readLiveContext(
  provider: ProviderName,
  { project, base = "", pr }: ContextOptions,
): Promise<ProviderContext> {
  if (provider === "git") return (await import("../providers/git.js")).readGitContext(projectRootOf(project), base);
  const { readHostContext } = await import("../providers/context.js");
  return readHostContext(provider, { env: process.env, deadline: Date.now() + CONTEXT_MS, pullNumber: pr });
}
