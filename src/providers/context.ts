import type { ChangedFile, CheckRun, ContextState, ProviderContext, ProviderDiagnostic } from "../model/provider.js";
import { compareText } from "../text/order.js";
import { BASE_BRANCH_CHECKOUT, connect, type HostName, isOfBaseBranch } from "./connect.js";
import { diagnosticOf, type Host, type HostOptions, ProviderFault, type PullRequest } from "./host.js";

interface Part<T> {
  state: ContextState;
  items: T[];
  diagnostic?: ProviderDiagnostic;
}

/**
 * Reads the pull request, its files and its checks. It never throws: what fails becomes a diagnostic.
 * `checkout` is where the build ran, if it ran on this machine.
 */
export async function readHostContext(
  provider: HostName,
  options: HostOptions,
  checkout?: string,
): Promise<ProviderContext> {
  try {
    if (checkout && (await isOfBaseBranch(provider, options.env, checkout)))
      throw new ProviderFault("unsupported_state", BASE_BRANCH_CHECKOUT);
    const host = await connect(provider, options);
    return await describe(provider, host, await host.pullRequest());
  } catch (error) {
    return { schemaVersion: 1, state: "unavailable", provider, diagnostics: [diagnosticOf(error, "pull_request")] };
  }
}

async function describe(provider: HostName, host: Host, pull: PullRequest): Promise<ProviderContext> {
  const [files, checks] = await Promise.all([
    host.changedFiles(pull).then((items) => filesPart(items, pull), unavailable("changed_files")),
    host.checkRuns(pull).then(checksPart, unavailable("check_runs")),
  ]);
  return {
    schemaVersion: 1,
    state: files.state === "available" && checks.state === "available" ? "available" : "partial",
    provider,
    repository: pull.visibility ? { visibility: pull.visibility } : undefined,
    pullRequest: { number: pull.number, baseRef: pull.baseRef, headRef: pull.headRef },
    changedFiles: { state: files.state, files: files.items },
    checkRuns: { state: checks.state, runs: checks.items },
    diagnostics: [files, checks].flatMap(({ diagnostic }) => diagnostic ?? []),
  };
}

function filesPart(files: ChangedFile[], { fileCount = 0 }: PullRequest): Part<ChangedFile> {
  const items = files.toSorted((a, b) => compareText(a.path, b.path));
  if (items.length >= fileCount) return { state: "available", items };
  // Both services stop listing the files of a very large change.
  const message = `the server lists only ${items.length} of the changed files`;
  return { state: "partial", items, diagnostic: { code: "unsupported_state", message, source: "changed_files" } };
}

function checksPart({ runs, fault }: { runs: CheckRun[]; fault?: unknown }): Part<CheckRun> {
  const sortKey = ({ name, status, conclusion }: CheckRun): string => `${name}\n${status}\n${conclusion}`;
  return {
    state: !fault && runs.every(({ status }) => status === "completed") ? "available" : "partial",
    items: runs.toSorted((a, b) => compareText(sortKey(a), sortKey(b))),
    diagnostic: fault ? diagnosticOf(fault, "check_runs") : undefined,
  };
}

function unavailable(source: string): (error: unknown) => Part<never> {
  return (error) => ({ state: "unavailable", items: [], diagnostic: diagnosticOf(error, source) });
}
