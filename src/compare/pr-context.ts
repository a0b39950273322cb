import { posix } from "node:path";
import { failedChecks } from "../model/checks.js";
import type { ChangedFile, PrContext, ProviderContext } from "../model/provider.js";
import type { Finding, Module, Report } from "../model/report.js";
import { compareText, groupBy, unique } from "../text/order.js";
import { givenPath, moduleOfPath } from "../text/paths.js";

/** Each finding repeats these lists, so they are kept short. `providerContext` has them in full. */
const LISTED_PER_FINDING = 20;

/** Adds what is known of the pull request. `prefix` is the project's folder in the repository. */
export function withProviderContext(report: Report, providerContext: ProviderContext, prefix: string): Report {
  const isKnown = providerContext.state === "available" || providerContext.state === "partial";
  const changedIn = changesByModule(providerContext.changedFiles?.files ?? [], report.modules, prefix);
  const relatedCheckRuns = unique(failedChecks(providerContext).map(({ name }) => name)).slice(0, LISTED_PER_FINDING);
  const contextOf = ({ modulePath, location }: Finding): PrContext => {
    const changed: string[] = changedIn.get(modulePath) ?? [];
    return {
      changedFileRelevance: changed.length > 0 ? "module_changed" : undefined,
      changedFiles: changed.slice(0, LISTED_PER_FINDING),
      relatedCheckRuns,
      providerConfidenceReasons: [
        ...(changed.length > 0 ? [`the pull request changes module ${modulePath}`] : []),
        ...(location && changed.includes(location.file) ? [`the pull request changes ${location.file}`] : []),
      ],
    };
  };
  const findings = report.findings.map((it) => ({ ...it, prContext: isKnown ? contextOf(it) : undefined }));
  return { ...report, providerContext, findings };
}

function changesByModule(files: ChangedFile[], modules: Module[], prefix: string): Map<string | undefined, string[]> {
  // A rename touches the module that the file left, too.
  const touched = files.flatMap(({ path, previousPath, status }) =>
    status === "unchanged" ? [] : [path, (status !== "copied" && previousPath) || path],
  );
  const paths = unique(touched.map((path) => posix.relative(`/${prefix}`, `/${givenPath(path)}`))).sort(compareText);
  // A module may lie beside the project, but the root module holds nothing outside it.
  const beside = modules.filter(({ path }) => path !== ".");
  return groupBy(paths, (path) => moduleOfPath(path.startsWith("../") ? beside : modules, path)?.path);
}
