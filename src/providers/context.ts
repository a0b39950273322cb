import type { ProviderContext, ProviderDiagnostic } from "../model/provider.js";
import { compareText } from "../text/order.js";
import { connect, type HostName } from "./connect.js";
import { diagnosticOf, type Host, type HostOptions, type PullRequest } from "./host.js";

/** Reads the pull request, its files and its checks. It never throws: what fails becomes a diagnostic. */
export async function readHostContext(provider: HostName, options: HostOptions): Promise<ProviderContext> {
  try {
    const host = await connect(provider, options);
    return await describe(provider, host, await host.pullRequest());
  } catch (error) {
    return { schemaVersion: 1, state: "unavailable", provider, diagnostics: [diagnosticOf(error, "pull_request")] };
  }
}

async function describe(provider: HostName, host: Host, pull: PullRequest): Promise<ProviderContext> {
  const [files, runs] = await Promise.allSettled([host.changedFiles(pull), host.checkRuns(pull)]);
  const diagnostics: ProviderDiagnostic[] = [];
  const part = <T>(result: PromiseSettledResult<T[]>, source: string, isWhole: (items: T[]) => boolean) => {
    if (result.status === "fulfilled")
      return { state: isWhole(result.value) ? ("available" as const) : ("partial" as const), items: result.value };
    diagnostics.push(diagnosticOf(result.reason, source));
    return { state: "unavailable" as const, items: [] };
  };
  // Both services stop listing the files of a very large change.
  const changed = part(files, "changed_files", (items) => items.length >= (pull.fileCount ?? 0));
  const checks = part(runs, "check_runs", (items) => items.every(({ status }) => status === "completed"));
  return {
    schemaVersion: 1,
    state: changed.state === "available" && checks.state === "available" ? "available" : "partial",
    provider,
    repository: pull.visibility ? { visibility: pull.visibility } : undefined,
    pullRequest: { number: pull.number, baseRef: pull.baseRef, headRef: pull.headRef },
    changedFiles: { state: changed.state, files: changed.items.sort((a, b) => compareText(a.path, b.path)) },
    checkRuns: { state: checks.state, runs: checks.items.sort((a, b) => compareText(a.name, b.name)) },
    diagnostics,
  };
}
