import { splitException } from "../../languages/classify.js";
import { simpleName } from "../../languages/jvm.js";
import type { KnownDiagnostic } from "../../model/diagnostics.js";
import type { Origin } from "../../model/report.js";
import type { Failure, Run } from "../../model/run.js";
import { nameOfMissingFile } from "../../readers/locate/foreign-path.js";
import { collectReports, type Interpreter, type ReadFile } from "../../readers/reports/collect.js";
import { emptyRun } from "../../readers/reports/empty-run.js";
import { type ReportFile, violationFailure } from "../../readers/reports/failures.js";
import { type JUnitCase, microseconds } from "../../readers/reports/junit.js";
import { isAbsoluteAnywhere } from "../../text/paths.js";
import { type Build, inTask, originOf, selectorOf, taskCommand, testCommand } from "./build.js";
import type { GradleFile } from "./report-files.js";
import { withoutRetries } from "./retries.js";
import type { Task } from "./tasks.js";
import { filterOf, isSetUp, methodInTrace, methodOf, testKey } from "./test-names.js";

/** A disabled test takes no time, so a skipped test that took longer than this did start. */
const LONGEST_SKIP_US = 50_000;

/** Reads one task's reports. `mayHaveCrashed` means that no probe saw whether its test JVM finished. */
export function readTaskReports(
  build: Build,
  task: Task,
  files: GradleFile[],
  keepTests: boolean,
  mayHaveCrashed: boolean,
): Run {
  const run = emptyRun("gradle", build.projectRoot, []);
  const current = (folder: ReadFile[]): ReadFile[] => {
    if (mayHaveCrashed) run.diagnostics.push(...folder.flatMap(signsOfCrash));
    return withoutRetries(build, task, folder);
  };
  collectReports(run, files, { ...interpreterOf(build, task), current }, keepTests);
  // Use the probe's keys, so that a later run can find a test that was read from a report.
  for (const test of run.tests)
    test.key = testKey(task.path, test.testClass, test.key.slice(test.key.lastIndexOf("\n") + 1));
  run.failures = run.failures.map((it) => (it.scope === "build" ? it : asTestFailure(build, task, it)));
  if (task.outcome === "failed") blameViolations(run.failures);
  return run;
}

function interpreterOf(build: Build, task: Task): Omit<Interpreter, "current"> {
  const sources = build.sourcesOf(task);
  const modulePath = task.module.path;
  const origin = ({ reportPath }: ReportFile, kind = "junit"): Origin =>
    originOf(task, `${kind}-xml`, `it was found in the XML report of ${task.path}`, reportPath);
  return {
    origin: (file) => origin(file),
    testClass: (_, { className, suite }) => className || suite,
    testFile: (_, __, testClass) => sources.classFile(modulePath, testClass),
    locate: (_, { problem, className, name }) =>
      sources.locate(modulePath, problem?.trace ?? "") ?? sources.declaration(modulePath, className, methodOf(name)),
    selector: (_, testCase) =>
      selectorOf(build, task, filterOf(testCase.className, testCase.name, methodOfCase(testCase))),
    violation(file, violation) {
      const { file: path, tool } = violation;
      const found =
        (isAbsoluteAnywhere(path) ? undefined : sources.find(modulePath, path)) ?? build.filesOf(modulePath)(path);
      const source = { file: found ?? nameOfMissingFile(path, modulePath), exists: found !== undefined };
      const failure = violationFailure(violation, { ...origin(file, tool), reportKind: tool }, source);
      return { ...failure, reproduce: taskCommand(build, task), junitNames: [] };
    },
  };
}

/** A report has only display names, so a name counts as a method only if its form or the trace shows that. */
function methodOfCase({ className, name, problem }: JUnitCase): string {
  const [named, trace] = [methodOf(name), problem?.trace ?? ""];
  if (isSetUp(name, trace)) return "";
  return named && (name.startsWith(`${named}(`) || trace.includes(`.${named}(`))
    ? named
    : methodInTrace(className, trace);
}

function asTestFailure(build: Build, task: Task, failure: Failure): Failure {
  const { testClass, testName, modulePath, test, failureType, message } = failure;
  const isOfClass = failure.scope === "class" || isSetUp(testName, failure.trace);
  const selector = test?.selector ?? selectorOf(build, task, "");
  const method = selector[1]?.slice(testClass.length + 1);
  // A live run names this test by its method, so match by that to be able to show it fixed.
  const isRenamed = !isOfClass && !(method && methodOf(testName) === method.replace("[*]", ""));
  const ref = {
    modulePath,
    testClass,
    name: "",
    selector,
    keyPrefix: isRenamed && method ? testKey(task.path, testClass, `${method}(`) : undefined,
  };
  // Gradle puts the exception's type before its message.
  const hasType = failureType && message.startsWith(`${failureType}: `);
  return {
    ...failure,
    scope: isOfClass ? "class" : "test",
    message: hasType ? message.slice(failureType.length + 2) : message,
    failureType: failureType ?? splitException(message).type,
    test: isOfClass ? undefined : test,
    ref: isOfClass || isRenamed ? ref : undefined,
    reproduce: testCommand(build, ref),
    idWords: inTask(task, [simpleName(testClass), testName, failure.failureKind]),
    junitNames: [{ className: testClass, name: testName }],
  };
}

/** Blames a failed task on Checkstyle's errors, or on all violations if there is no error. */
function blameViolations(failures: Failure[]): void {
  const violations = failures.filter(({ advisory }) => advisory);
  const errors = violations.filter(
    ({ reportKind, message }) => reportKind === "checkstyle" && message.startsWith("error: "),
  );
  for (const violation of errors.length > 0 ? errors : violations) violation.advisory = false;
}

/**
 * A test during which the JVM crashed is the last of its report, and is listed as skipped without a reason. A failed
 * assumption has a reason.
 */
function signsOfCrash({ file, cases }: ReadFile): KnownDiagnostic[] {
  const last = cases.at(-1);
  if (last?.state !== "skipped" || last.skipReason || microseconds(last.time) < LONGEST_SKIP_US) return [];
  const message = `${last.className} ${last.name} ran and then was skipped without a reason, as when the test JVM ends under it`;
  return [{ code: "fork_failed", message, path: file.reportPath }];
}
