// One Gradle build as all of its readers see it, and the commands that rerun parts of it.
import type { Command } from "../../model/command.js";
import type { Origin, TestRef } from "../../model/report.js";
import type { FindFile } from "../../readers/console/project-files.js";
import type { CommandLine } from "./command-line.js";
import { commandFor, gradleCommand, optionsOfTask, type Selector } from "./commands.js";
import type { GradleModule } from "./layout.js";
import type { Sources } from "./sources.js";
import { type Task, taskName } from "./tasks.js";

export interface Build {
  projectRoot: string;
  line: CommandLine;
  modules: GradleModule[];
  tasks: Map<string, Task>;
  /** A task by its path. An unknown one is added. */
  taskAt(path: string): Task;
  /** The publishing tasks that a command for this task must leave out with `-x`. */
  excludedPublishers(task: Task): string[];
  sources: Sources;
  /** The sources as a task sees them: of two classes with one name, its own source set's wins. */
  sourcesOf(task: Task): Sources;
  filesOf(modulePath: string): FindFile;
  /** Empty unless the log is a file of the project. */
  logPath: string;
}

export function selectorOf(build: Build, task: Task, filter: string): Selector {
  return [task.path, filter, ...build.excludedPublishers(task)];
}

/**
 * Adds `--rerun` where the task succeeded despite the failure, as with `ignoreFailures`, and so would be up to date.
 */
export function testCommand({ line, modules, tasks }: Build, test: TestRef): Command {
  const command = commandFor(line, () => modules, { tests: [test] });
  const { outcome, takesRerun } = tasks.get(test.selector?.[0] ?? "") ?? {};
  return takesRerun && (outcome === "ran" || outcome === "reused")
    ? { ...command, argv: [...command.argv, "--rerun"] }
    : command;
}

/** Runs the last of `tasks`, after the others. */
export function taskCommand(build: Build, ...tasks: [...Task[], Task]): Command {
  // The user's options for the task stay, since a `--tests` filter may itself be the cause.
  const words = tasks.flatMap(({ path }) => [path, ...optionsOfTask(build.line, path)]);
  return gradleCommand(build.line, tasks[0].module.path, words, tasks.flatMap(build.excludedPublishers));
}

export function originOf({ module }: Pick<Task, "module">, format: string, reason: string, reportPath = ""): Origin {
  return {
    module: module.name,
    modulePath: module.path,
    reportPath,
    reportKind: "gradle",
    sourceReportFormat: format,
    confidence: "high",
    confidenceReasons: [reason],
  };
}

/** One class may run in several tasks of a module, so IDs and fingerprints include the task, unless it is `test`. */
export function inTask(task: Task, words: string[]): string[] {
  return taskName(task.path) === "test" ? words : [taskName(task.path), ...words];
}
