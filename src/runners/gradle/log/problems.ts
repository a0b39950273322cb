// Turns the `What went wrong` entries of a Gradle log into failures.
import { splitException } from "../../../languages/classify.js";
import type { Command } from "../../../model/command.js";
import type { Location } from "../../../model/report.js";
import type { Failure } from "../../../model/run.js";
import { checkKey } from "../../../model/tests.js";
import { findCause } from "../../../readers/console/task-cause/cause.js";
import { coverageRule } from "../../../readers/reports/coverage-rule.js";
import { moduleOfPath } from "../../../text/paths.js";
import { type Build, originOf, taskCommand } from "../build.js";
import { gradleCommand } from "../commands.js";
import { isPublisher, publishes, type Task, taskName } from "../tasks.js";
import { compileFailure, compilerErrors } from "./compiler.js";
import { declarationOf, unresolved } from "./dependencies.js";
import type { GradleLog, Problem } from "./scan.js";

/** One `What went wrong` entry. It has no task if the build failed before any ran. */
export interface BuildError {
  task?: Task;
  where?: string;
  lines: string[];
}

const TASK_FAILED =
  /^Execution failed for task '(:[^']+)'|^(?:A problem was|Some problems were) found with the configuration of task '(:[^']+)'/;
/** Lines that only say where the cause comes from, or where to read on. */
const FILLER =
  /^(?:Execution failed for task '|A failure occurred while executing [\w.$]+$|A problem occurred (?:evaluating|configuring) .*\.$)/;
const FAILING_TESTS = /^There were failing tests/;
const COMPILING = /Compilation (?:failed|error)|^(?:compile|kapt|ksp)/;

/** A failed task gets an entry even if the log ends before Gradle prints one. */
export function buildErrorsOf(build: Build, problems: Problem[]): BuildError[] {
  const logged = problems.map(({ where, explanation }): BuildError => {
    const lines = explanation.lines().map(({ text }) => text);
    const path = TASK_FAILED.exec(lines[0] ?? "")
      ?.slice(1)
      .find(Boolean);
    return { task: path ? build.taskAt(path) : undefined, where, lines };
  });
  const unlogged = [...build.tasks.values()].filter(
    (it) => it.outcome === "failed" && !logged.some(({ task }) => task === it),
  );
  return [...logged, ...unlogged.map((task) => ({ task, lines: [] }))];
}

export function failuresOf(build: Build, log: GradleLog, error: BuildError): Failure[] {
  const { task, lines } = error;
  const explanation = lines.map((line) => line.replace(/^ *> /, "")).filter((line) => !FILLER.test(line));
  const output = (log.outputs.get(task?.path ?? "") ?? log.outputs.get(""))?.lines() ?? [];
  const printed = output.map(({ text }) => text);
  const script = scriptPosition(build, error.where);
  const base = { ...baseOf(build, error, script), output: printed.join("\n") || undefined };

  const isCompiling = !task || [taskName(task.path), ...explanation].some((it) => COMPILING.test(it));
  const compileErrors = isCompiling ? compilerErrors([...printed, ...explanation]) : [];
  const ofModule = compileErrors.filter(
    ({ path }) => log.outputs.has(task?.path ?? "") || isInModule(build, base, path),
  );
  if (ofModule.length > 0) return ofModule.map((it) => compileFailure(build, base, it));

  const missing = unresolved(explanation);
  if (missing.length > 0)
    return missing.map(({ id, message }) => ({
      ...base,
      failureKind: "dependency",
      message,
      location: declarationOf(build, base.modulePath, id) ?? script,
      idWords: [id, "dependency"],
      identity: [id],
    }));

  const limits = explanation.filter((line) => line.startsWith("Rule violated for "));
  if (task && limits.length > 0) return limits.map((line) => thresholdFailure(build, base, task, line));

  // The output of tests, or of other tasks, does not explain this task's failure.
  const isOwnOutput =
    !explanation.some((line) => FAILING_TESTS.test(line)) &&
    (!task || log.outputs.has(task.path) || log.tasks.size === 0);
  const { isFromOutput, ...cause } = findCause(explanation, isOwnOutput ? output : [], build.filesOf(base.modulePath));
  const inner = task?.cause && !base.output?.includes(task.cause) ? task.cause : undefined;
  const isNew = inner && !explanation.join("\n").includes(splitException(inner).message.split("\n", 1)[0] ?? "");
  return [
    {
      ...base,
      failureKind: explanation.includes("Timeout has been exceeded") ? "timeout" : "build",
      message: cause.message || `${task?.path ?? "the build"} failed`,
      rootCause: cause.rootCause ?? (isNew ? inner : undefined),
      location: isFromOutput ? (cause.location ?? script) : (script ?? cause.location),
      ...(isFromOutput && { confidence: "medium", confidenceReasons: ["the cause was read from the task's output"] }),
    },
  ];
}

function baseOf(build: Build, { task, lines }: BuildError, script: Location | undefined): Failure {
  const module = task?.module ?? moduleOfPath(build.modules, script?.file ?? "") ?? build.modules[0];
  const name = task ? taskName(task.path) : "configuration";
  const reason = task ? `Gradle says that ${task.path} failed` : "Gradle says so at the end of the build";
  return {
    ...originOf({ module: module as Task["module"] }, "console-log", reason, build.logPath),
    scope: "build",
    testClass: task?.path ?? "",
    testName: task ? "" : name,
    failureKind: "build",
    message: "",
    trace: lines.join("\n") || undefined,
    reproduce: task ? commandOfTask(build, task) : commandToConfigure(build, lines),
    idWords: [name, "build"],
    check: task && checkKey(task.module.path, "gradle", task.path),
  };
}

/** A task that publishes is never rerun, so its command is the module's last step before publishing. */
function commandOfTask(build: Build, task: Task): Command | undefined {
  if (!isPublisher(task)) return taskCommand(build, task);
  const before = ["assemble", "jar", "classes"].map((name) => task.path.replace(/[^:]*$/, name));
  const safe = before.map((path) => build.tasks.get(path)).find(Boolean);
  return safe && taskCommand(build, safe);
}

/**
 * `--dry-run` of the same tasks reproduces a configuration failure. If they are not known, `help` evaluates the
 * scripts.
 */
function commandToConfigure({ line, tasks }: Build, explanation: string[]): Command | undefined {
  const named = /\btask `?'?(:[\w:.-]*\w)/i.exec(explanation.join("\n"))?.[1];
  const wanted = line.tasks.length > 0 ? line.tasks : named ? [[named]] : [];
  const safe = wanted.filter(([name = ""]) => !publishes(name)).flat();
  // Once tasks have run, the failure is not one of configuration.
  if (tasks.size > 0 && !named && !/^A problem occurred (?:evaluating|configuring)/.test(explanation[0] ?? ""))
    return undefined;
  return gradleCommand(line, ".", safe.length > 0 ? [...safe, "--dry-run"] : ["help"]);
}

/** `Build file '/ci/shop/build.gradle' line: 20` */
function scriptPosition(build: Build, where = ""): Location | undefined {
  const [, path, line] = /'(.+)' line: (\d+)$/.exec(where) ?? [];
  const file = path && build.filesOf(".")(path);
  return file ? { file, line: Number(line) } : undefined;
}

function isInModule(build: Build, { modulePath }: Failure, path: string): boolean {
  const file = build.filesOf(modulePath)(path);
  return !file || moduleOfPath(build.modules, file)?.path === modulePath;
}

/** JaCoCo's check does not depend on the test tasks and is skipped without their data, so its command runs both. */
function thresholdFailure(build: Build, base: Failure, task: Task, line: string): Failure {
  const { metric, fields } = coverageRule(line);
  const tests = [...build.tasks.values()].filter(
    ({ module, isTest, path }) =>
      module.path === task.module.path &&
      (isTest ?? /^test$|^(?!compile|checkstyle|pmd|spotbugs)\w+Test$/.test(taskName(path))),
  );
  return {
    ...base,
    ...fields,
    reportKind: "jacoco",
    failureKind: "threshold",
    output: undefined,
    reproduce: taskCommand(build, ...tests, task),
    idWords: [taskName(task.path), metric, "threshold"],
    check: checkKey(task.module.path, "jacoco", task.path),
  };
}
