// Builds a run from a build's reports and log, step by step.
import { join } from "node:path";
import type { KnownDiagnostic } from "../../model/diagnostics.js";
import type { Run } from "../../model/run.js";
import type { ReadRequest } from "../../model/runner.js";
import { checkKey, countTest } from "../../model/tests.js";
import { addUncovered } from "../../readers/jvm/jacoco.js";
import { collectReports } from "../../readers/reports/collect.js";
import { staleReports } from "../../readers/reports/freshness.js";
import { globDiagnostics, globReports } from "../../readers/reports/glob.js";
import { plainInterpreter } from "../../readers/reports/plain-interpreter.js";
import { walkFiles } from "../../system/files.js";
import { groupBy } from "../../text/order.js";
import type { Build } from "./build.js";
import { endOfBuild, moduleStates } from "./end.js";
import { buildErrorsOf, failuresOf } from "./log/problems.js";
import type { GradleLog } from "./log/scan.js";
import { loggedTestFailure } from "./log/tests.js";
import type { GradleFile } from "./report-files.js";
import { readTaskReports } from "./reports.js";
import { isPublisher, type Task } from "./tasks.js";

/** A run that is being built, with the tasks whose failure it already explains. */
export interface Draft {
  run: Run;
  build: Build;
  /** The tasks with a failed test or a violation. */
  withFindings: Set<string>;
  /** The tasks whose test JVM crashed. */
  withCrash: Set<string>;
}

export function addReports({ run, build, withFindings }: Draft, files: GradleFile[], keepTests: boolean): void {
  for (const [task, own] of groupBy(files, (file) => file.task)) {
    const read = readTaskReports(build, task, own, keepTests, task.type === undefined);
    for (const state of ["passed", "failed", "skipped", "flaky"] as const)
      countTest(run.counts, state, read.counts[state]);
    run.reportCount += read.reportCount;
    run.durationUs += read.durationUs;
    run.tests = run.tests.concat(read.tests);
    run.failures = run.failures.concat(read.failures);
    run.checks = (run.checks ?? []).concat(read.checks ?? []);
    run.secrets = run.secrets?.concat(read.secrets ?? []);
    run.diagnostics.push(...read.diagnostics);
    if (read.failures.some(({ advisory }) => !advisory)) withFindings.add(task.path);
  }
}

/**
 * Adds the files of `--reports` that are not Gradle's own. `known` are all of Gradle's, and `taken` those of this
 * build.
 */
export async function addNamedReports(
  { run }: Draft,
  request: ReadRequest,
  own: { known: GradleFile[]; taken: GradleFile[] },
  isFresh = (_path: string) => true,
): Promise<void> {
  const { projectRoot, reportGlobs, keepTests } = request;
  const known = new Set(own.known.map(({ path }) => path));
  const named =
    reportGlobs.length > 0
      ? await globReports(projectRoot, reportGlobs, [{ name: run.modules[0]?.name ?? "root", path: "." }])
      : [];
  const others = named.filter(({ path }) => !known.has(path));
  const fresh = others.filter(({ path }) => isFresh(path));
  const read = collectReports(run, fresh, plainInterpreter(projectRoot), keepTests);
  run.diagnostics.push(
    ...staleReports(own.known.length - own.taken.length + others.length - fresh.length),
    ...(await globDiagnostics(request, [...read, ...own.taken.map(({ path }) => path)])),
  );
}

/** Adds the failed tests that appear only on the console. */
export function addLoggedTests({ run, build, withFindings }: Draft, log: GradleLog): void {
  // A test that is retried fails once for each attempt.
  const once = new Map(log.failedTests.map((test) => [[test.task, test.title, test.lines[0]].join("\n"), test]));
  const missing = [...once.values()].filter(
    ({ task }) => !withFindings.has(task) && (task !== "" || withFindings.size === 0),
  );
  for (const test of missing) {
    run.failures.push(loggedTestFailure(build, test));
    countTest(run.counts, "failed");
  }
  for (const { task } of missing) withFindings.add(task);
}

/**
 * Adds Gradle's own errors where no finding explains them, and works out the modules' states and how the build ended.
 */
export function conclude(
  { run, build, withFindings, withCrash }: Draft,
  log: GradleLog | undefined,
  isPlanned: boolean,
): Run {
  const errors = log ? buildErrorsOf(build, log.problems) : [];
  const others = errors.filter(({ task, lines }) => {
    const isAboutFindings =
      lines.length === 0 ||
      /There were failing tests|violations were found|SpotBugs|Verification failed/.test(lines.join());
    return !task || !(withCrash.has(task.path) || (withFindings.has(task.path) && isAboutFindings));
  });
  for (const { task } of errors) if (task) task.outcome = "failed";
  const failures = run.failures.concat(log ? others.flatMap((error) => failuresOf(build, log, error)) : []);
  for (const failure of failures.filter(({ failureKind }) => failureKind === "threshold")) {
    const { modulePath } = failure;
    const folder = join(build.projectRoot, modulePath, "build/reports/jacoco/test");
    const hasReported = [...build.tasks.values()].some(
      (it) => it.module.path === modulePath && it.path.endsWith(":jacocoTestReport") && it.outcome,
    );
    if (hasReported)
      addUncovered(failure, [join(folder, "jacocoTestReport.xml")], (path) => build.sources.find(modulePath, path));
  }
  const tasks = [...build.tasks.values()];
  const steps = tasks
    .filter(({ outcome }) => outcome && outcome !== "skipped")
    .flatMap(({ module, path }) =>
      (/:jacoco\w*Verification$/.test(path) ? ["gradle", "jacoco"] : ["gradle"]).map((kind) =>
        checkKey(module.path, kind, path),
      ),
    );
  const limited = tasks.filter((task) => task.outcome === "failed" || withFindings.has(task.path));
  return {
    ...run,
    modules: moduleStates(build, failures, isPlanned),
    failures,
    checks: log && (run.checks ?? []).concat(steps),
    end: endOfBuild(build, log, failures, isPlanned),
    diagnostics: [...run.diagnostics, ...limited.flatMap((task) => limitOf(build, task))],
  };
}

function limitOf(build: Build, task: Task): KnownDiagnostic[] {
  const left = isPublisher(task) ? [task.path] : build.excludedPublishers(task);
  if (left.length === 0) return [];
  const message = isPublisher(task)
    ? `${task.path} changes something outside the project, so no command runs it`
    : `the command for ${task.path} leaves out ${left.join(", ")}, which would change something outside the project`;
  return [{ code: "command_limited", message }];
}

/** When only reports are read, a module that has tests but no report may not have been built. */
export function modulesWithoutReports({ projectRoot, modules }: Build, files: GradleFile[]): KnownDiagnostic[] {
  const tested = new Set(files.filter(({ task }) => task.isTest).map(({ module }) => module.path));
  const hasTests = (path: string): boolean => {
    for (const file of walkFiles(join(projectRoot, path, "src", "test"), (name) => name !== "resources"))
      if (/\.(?:java|kt|groovy|scala)$/.test(file)) return true;
    return false;
  };
  return modules
    .filter(({ path }) => tested.size > 0 && !tested.has(path) && hasTests(path))
    .map(({ name, path }) => ({ code: "missing_reports", message: `${name} has tests, and no report of them`, path }));
}
