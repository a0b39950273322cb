import { join } from "node:path";
import type { Run } from "../../model/run.js";
import type { ReadRequest } from "../../model/runner.js";
import { addUncovered } from "../../readers/jvm/jacoco.js";
import { collectReports, type ReadFile } from "../../readers/reports/collect.js";
import { emptyRun } from "../../readers/reports/empty-run.js";
import { staleReports } from "../../readers/reports/freshness.js";
import { globDiagnostics, globReports } from "../../readers/reports/glob.js";
import type { BuildFiles, MavenFile } from "./build-files.js";
import { endOfLog, endOfReports } from "./end.js";
import { mavenInterpreter } from "./interpreter.js";
import { moduleOfGoal } from "./log/context.js";
import { failuresInLog } from "./log/failures.js";
import { ignoredTestFailures } from "./log/ignored.js";
import { lossesInLog } from "./log/losses.js";
import type { MavenLog } from "./log/maven-log.js";
import { type ModuleStates, moduleStates, skippedModules } from "./log/module-states.js";
import { reportsOfLoggedBuild } from "./log/stale.js";
import { stepsOfLog } from "./log/steps.js";
import { missingReports } from "./missing-reports.js";
import { buildFolders } from "./project/folders.js";
import type { Reactor } from "./project/reactor.js";
import { createSources } from "./project/sources.js";
import { addReportCommands } from "./report-commands.js";
import { findModuleFiles } from "./report-files.js";
import type { Build } from "./reproduce.js";
import { collectSavedLogs } from "./saved-logs.js";

/** What is known of a build besides the files that it left. */
export interface Evidence {
  build: Build;
  log?: MavenLog;
  logPath?: string;
  /** Given when whyfail ran the build, and so knows which files the build wrote. */
  isFresh?: (path: string) => boolean;
  exitStatus?: number;
}

export async function readMavenBuild(request: ReadRequest, evidence: Evidence): Promise<Run> {
  const { projectRoot, reportGlobs, keepTests } = request;
  const { build, log, isFresh } = evidence;
  const { reactor } = build;
  const states: ModuleStates = log ? moduleStates(reactor, log) : new Map();
  const modules = reactor.modules.map((module) => ({
    name: module.name,
    path: module.path,
    pom: module.pom,
    state: states.get(module),
  }));
  const run: Run = { ...emptyRun("maven", projectRoot, modules), loggedOutcome: log?.outcome };

  const all = await findBuildFiles(reactor, reportGlobs);
  const files = isFresh ? onlyFresh(all, isFresh) : all;
  let stale = all.reports.length - files.reports.length;
  const current = (folder: ReadFile[]): ReadFile[] => {
    const kept = log && !isFresh ? reportsOfLoggedBuild(log, states, folder) : folder;
    stale += folder.length - kept.length;
    return kept;
  };
  const sources = createSources(reactor);
  const read = collectReports(run, files.reports, mavenInterpreter(reactor, sources, current), keepTests);
  addReportCommands(build, sources, run.failures, (module, plugin) =>
    log?.goalFailures.find((goal) => goal.plugin === plugin && moduleOfGoal(reactor, goal) === module),
  );

  const context = { ...build, sources, dumps: files.dumps };
  if (log?.outcome) {
    run.failures = run.failures.concat(
      failuresInLog({ ...context, log, logPath: evidence.logPath ?? "", defaultModule: reactor.root }, run.failures),
    );
    run.diagnostics.push(...skippedModules(reactor, log, states));
  } else {
    collectSavedLogs(run, files.logs, context);
  }
  for (const failure of run.failures.filter(({ failureKind }) => failureKind === "threshold")) {
    const module = reactor.atPath(failure.modulePath) ?? reactor.root;
    const reports = buildFolders(module).map((folder) => join(folder, "site/jacoco/jacoco.xml"));
    addUncovered(
      failure,
      reports.filter((path) => isFresh?.(path) ?? true),
      (path) => sources.find(module, path),
    );
  }
  run.diagnostics.push(...reactor.diagnostics, ...files.diagnostics, ...staleReports(stale));
  run.diagnostics.push(...(await globDiagnostics(request, read)));
  if (log) {
    run.failures = run.failures.concat(
      ignoredTestFailures(
        { ...context, log, logPath: evidence.logPath ?? "", defaultModule: reactor.root },
        run.failures,
      ),
    );
    run.diagnostics.push(...lossesInLog(log, run.failures));
    run.checks = run.checks?.concat(stepsOfLog(reactor, log));
    run.end = endOfLog(build, log, evidence.exitStatus);
  }
  if (run.end.state === "unknown") run.end = endOfReports(build, files.reports, run.failures);
  if (!log?.outcome && !isFresh)
    run.diagnostics = run.diagnostics.concat(missingReports(reactor.modules, files, run.failures));
  return run;
}

/** The files in the modules' own folders, and those that `--reports` adds. */
export async function findBuildFiles(reactor: Reactor, reportGlobs: string[]): Promise<BuildFiles> {
  const own = findModuleFiles(reactor);
  if (reportGlobs.length === 0) return own;
  const known = new Set(own.reports.map(({ reportPath }) => reportPath));
  const globbed = await globReports(reactor.projectRoot, reportGlobs, [
    { ...reactor.root, path: "." },
    ...reactor.modules,
  ]);
  const added = globbed
    // Subfolders hold TestNG's copies of results that are in Surefire's own report.
    .filter(({ reportPath }) => !known.has(reportPath) && !/(?:surefire|failsafe)-reports\/.+\//.test(reportPath))
    .map((file) => ({ ...file, module: file.module.path === "." ? reactor.root : file.module }) as MavenFile);
  return { ...own, reports: [...own.reports, ...added] };
}

function onlyFresh(all: BuildFiles, isFresh: (path: string) => boolean): BuildFiles {
  const fresh = (files: MavenFile[]): MavenFile[] => files.filter(({ path }) => isFresh(path));
  return { ...all, reports: fresh(all.reports), logs: fresh(all.logs), dumps: fresh(all.dumps) };
}
