import type { ProviderContext } from "../model/provider.js";
import type { Finding, Report } from "../model/report.js";
import { failedChecks } from "../text/checks.js";
import { compareText, groupBy, unique } from "../text/order.js";
import { moduleOfPath } from "../text/paths.js";

/** Each finding repeats them, so a large pull request must not multiply. `providerContext` has them all. */
const LISTED_PER_FINDING = 20;

/** Adds what is known of the pull request. `prefix` is the project's folder in the repository. */
export function withProviderContext(report: Report, providerContext: ProviderContext, prefix: string): Report {
  if (providerContext.state === "not_requested" || providerContext.state === "unavailable")
    return { ...report, providerContext };
  // A rename touches the module that the file left, too.
  const paths = unique(
    (providerContext.changedFiles?.files ?? []).flatMap(({ path, previousPath, status }) =>
      status === "unchanged" ? [] : [path, (status !== "copied" && previousPath) || path],
    ),
  )
    .filter((path) => path.startsWith(prefix))
    .map((path) => path.slice(prefix.length))
    .sort(compareText);
  const changedIn = groupBy(paths, (path) => moduleOfPath(report.modules, path)?.path);
  const relatedCheckRuns = unique(failedChecks(providerContext).map(({ name }) => name)).slice(0, LISTED_PER_FINDING);
  const annotate = (finding: Finding): Finding => {
    const changed: string[] = changedIn.get(finding.modulePath) ?? [];
    const file = finding.location?.file;
    const reasons = [
      ...(changed.length > 0 ? [`the pull request changes module ${finding.modulePath}`] : []),
      ...(file && changed.includes(file) ? [`the pull request changes ${file}`] : []),
    ];
    const changedFileRelevance = changed.length > 0 ? "module_changed" : undefined;
    return {
      ...finding,
      prContext: {
        changedFileRelevance,
        changedFiles: changed.slice(0, LISTED_PER_FINDING),
        relatedCheckRuns,
        providerConfidenceReasons: reasons,
      },
    };
  };
  return { ...report, providerContext, findings: report.findings.map(annotate) };
}
