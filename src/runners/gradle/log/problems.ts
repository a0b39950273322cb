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

/** What Gradle says went wrong: with a task, or before any could run. */
export interface Account {
  task?: Task;
  where?: string;
  lines: string[];
}

const OF_TASK =
  /^Execution failed for task '(:[^']+)'|^(?:A problem was|Some problems were) found with the configuration of task '(:[^']+)'/;
/** Lines that only say where the cause comes from, or where to read on. */
const FILLER =
  /^(?:Execution failed for task '|A failure occurred while executing [\w.$]+$|A problem occurred (?:evaluating|configuring) .*\.$)/;
const FAILING_TESTS = /^There were failing tests/;
const COMPILING = /Compilation (?:failed|error)|^(?:compile|kapt|ksp)/;

/** A task that failed has an account even if the log ends before Gradle gives one. */
export function accountsOf(build: Build, problems: Problem[]): Account[] {
  const told = problems.map(({ where, said }): Account => {
    const lines = said.lines().map(({ text }) => text);
    const path = OF_TASK.exec(lines[0] ?? "")
      ?.slice(1)
      .find(Boolean);
    return { task: path ? build.taskAt(path) : undefined, where, lines };
  });
  const untold = [...build.tasks.values()].filter(
    (it) => it.outcome === "failed" && !told.some(({ task }) => task === it),
  );
  return [...told, ...untold.map((task) => ({ task, lines: [] }))];
}

export function failuresOf(build: Build, log: GradleLog, account: Account): Failure[] {
  const { task, lines } = account;
  const said = lines.map((line) => line.replace(/^ *> /, "")).filter((line) => !FILLER.test(line));
  const output = (log.outputs.get(task?.path ?? "") ?? log.outputs.get(""))?.lines() ?? [];
  const printed = output.map(({ text }) => text);
  const script = scriptPosition(build, account.where);
  const base = { ...baseOf(build, account, script), output: printed.join("\n") || undefined };

  const isCompiling = !task || [taskName(task.path), ...said].some((it) => COMPILING.test(it));
  const errors = isCompiling ? compilerErrors([...printed, ...said]) : [];
  const ofModule = errors.filter(({ path }) => log.outputs.has(task?.path ?? "") || isInModule(build, base, path));
  if (ofModule.length > 0) return ofModule.map((error) => compileFailure(build, base, error));

  const missing = unresolved(said);
  if (missing.length > 0)
    return missing.map(({ id, message }) => ({
      ...base,
      failureKind: "dependency",
      message,
      location: declarationOf(build, base.modulePath, id) ?? script,
      idWords: [id, "dependency"],
      identity: [id],
    }));

  const limits = said.filter((line) => line.startsWith("Rule violated for "));
  if (task && limits.length > 0) return limits.map((line) => thresholdFailure(build, base, task, line));

  // What tests print, or other tasks, is not why this one failed.
  const isOwnOutput =
    !said.some((line) => FAILING_TESTS.test(line)) && (!task || log.outputs.has(task.path) || log.tasks.size === 0);
  const { isFromOutput, ...cause } = findCause(said, isOwnOutput ? output : [], build.filesOf(base.modulePath));
  const inner = task?.cause && !base.output?.includes(task.cause) ? task.cause : undefined;
  const isNews = inner && !said.join("\n").includes(splitException(inner).message.split("\n", 1)[0] ?? "");
  return [
    {
      ...base,
      failureKind: said.includes("Timeout has been exceeded") ? "timeout" : "build",
      message: cause.message || `${task?.path ?? "the build"} failed`,
      rootCause: cause.rootCause ?? (isNews ? inner : undefined),
      location: isFromOutput ? (cause.location ?? script) : (script ?? cause.location),
      ...(isFromOutput && { confidence: "medium", confidenceReasons: ["the cause was read from the task's output"] }),
    },
  ];
}

function baseOf(build: Build, { task, lines }: Account, script: Location | undefined): Failure {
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

/** For a task that publishes, the module's last step before it. */
function commandOfTask(build: Build, task: Task): Command | undefined {
  if (!isPublisher(task)) return taskCommand(build, task);
  const before = ["assemble", "jar", "classes"].map((name) => task.path.replace(/[^:]*$/, name));
  const safe = before.map((path) => build.tasks.get(path)).find(Boolean);
  return safe && taskCommand(build, safe);
}

/** Planning the same tasks brings such a failure back. Where they are not known, any task evaluates the scripts. */
function commandToConfigure({ line, tasks }: Build, said: string[]): Command | undefined {
  const named = /\btask `?'?(:[\w:.-]*\w)/i.exec(said.join("\n"))?.[1];
  const wanted = line.tasks.length > 0 ? line.tasks : named ? [[named]] : [];
  const safe = wanted.filter(([name = ""]) => !publishes(name)).flat();
  // Once tasks have run, the failure is not of the plan.
  if (tasks.size > 0 && !named && !/^A problem occurred (?:evaluating|configuring)/.test(said[0] ?? ""))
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

/** The check does not depend on the tests, and is skipped without their data. */
function thresholdFailure(build: Build, base: Failure, task: Task, line: string): Failure {
  const { metric, ...rule } = coverageRule(line);
  const tests = [...build.tasks.values()].filter(
    ({ module, isTest, path }) =>
      module.path === task.module.path &&
      (isTest ?? /^test$|^(?!compile|checkstyle|pmd|spotbugs)\w+Test$/.test(taskName(path))),
  );
  return {
    ...base,
    ...rule,
    reportKind: "jacoco",
    failureKind: "threshold",
    output: undefined,
    reproduce: taskCommand(build, ...tests, task),
    idWords: [taskName(task.path), metric, "threshold"],
    check: checkKey(task.module.path, "jacoco", task.path),
  };
}
