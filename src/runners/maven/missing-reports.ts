import type { KnownDiagnostic } from "../../model/diagnostics.js";
import type { Failure } from "../../model/run.js";
import { readXmlTree, textAt } from "../../readers/xml/tree.js";
import { statOf, walkFiles } from "../../system/files.js";
import { groupBy } from "../../text/order.js";
import type { BuildFiles, MavenFile } from "./build-files.js";
import { isTestPlugin } from "./plugins.js";
import { testSourceFolders } from "./project/folders.js";
import type { MavenModule } from "./project/module.js";

/** Signs that reports are missing, for when there is no log or exit status to tell. */
export function missingReports(modules: MavenModule[], files: BuildFiles, failures: Failure[]): KnownDiagnostic[] {
  const reportsOf = groupBy(
    files.reports.filter(({ kind }) => !kind || isTestPlugin(kind)),
    ({ module }) => module,
  );
  const untested = modules.filter((module) => !reportsOf.has(module) && hasTestSources(module));
  const fatalDumps = files.dumps.filter((dump) => {
    const siblings = (reportsOf.get(dump.module) ?? []).filter(({ kind }) => kind === dump.kind);
    return dump.path.endsWith(".dump") && siblings.every((report) => modified(dump) > modified(report));
  });
  const failedSummaries = files.failsafeSummaries.filter(
    (file) =>
      !failures.some(({ modulePath, reportKind }) => modulePath === file.module.path && reportKind === "failsafe") &&
      recordsFailure(file),
  );
  return [
    ...untested.map(({ path }) => ({
      code: "missing_reports" as const,
      message: `module ${path} has tests but no reports`,
      path,
    })),
    ...[...fatalDumps, ...failedSummaries].map(({ reportPath: path }) => ({
      code: "fork_failed" as const,
      message: `${path} suggests that a test JVM crashed or timed out`,
      path,
    })),
  ];
}

function hasTestSources(module: MavenModule): boolean {
  if (module.poms[0].packaging === "pom") return false;
  // Folders such as src/it often hold whole sample projects, and not tests.
  for (const folder of testSourceFolders(module).filter(
    (path) => !/[\\/]src[\\/](?:it|integration-test)[\\/]/.test(path),
  )) {
    for (const file of walkFiles(folder, () => true)) if (/\.(?:java|kt|groovy|scala)$/.test(file)) return true;
  }
  return false;
}

function modified({ path }: MavenFile): number {
  return statOf(path)?.mtimeMs ?? 0;
}

function recordsFailure({ path }: MavenFile): boolean {
  const { root } = readXmlTree(path);
  return (
    root?.attributes.timeout === "true" ||
    root?.attributes.result === "255" ||
    textAt(root, "failureMessage") !== undefined
  );
}
