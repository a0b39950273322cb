import type { Command } from "../../model/command.js";
import type { Origin, TestRef } from "../../model/report.js";
import type { FindFile } from "../../readers/console/project-files.js";
import type { CommandLine } from "./command-line.js";
import { commandFor, gradleCommand, optionsOfTask, type Selector } from "./commands.js";
import type { GradleModule } from "./layout.js";
import type { Sources } from "./sources.js";
import { type Task, taskName } from "./tasks.js";

/** What every reader of one build's evidence needs. */
export interface Build {
  projectRoot: string;
  line: CommandLine;
  modules: GradleModule[];
  tasks: Map<string, Task>;
  /** A task by its path, also one that nothing has named before. */
  taskAt(path: string): Task;
  /** The tasks that a command for this one must leave out. */
  heldBack(task: Task): string[];
  sources: Sources;
  /** Of two classes of one name, these take the one in the task's own source set. */
  sourcesOf(task: Task): Sources;
  filesOf(modulePath: string): FindFile;
  /** Empty unless the log is a file of the project. */
  logPath: string;
}

export function selectorOf(build: Build, task: Task, filter: string): Selector {
  return [task.path, filter, ...build.heldBack(task)];
}

/** A task that succeeds in spite of the failure, as with `ignoreFailures`, would be up to date the next time. */
export function testCommand({ line, modules, tasks }: Build, test: TestRef): Command {
  const command = commandFor(line, () => modules, { tests: [test] });
  const { outcome, takesRerun } = tasks.get(test.selector?.[0] ?? "") ?? {};
  return takesRerun && (outcome === "ran" || outcome === "reused")
    ? { ...command, argv: [...command.argv, "--rerun"] }
    : command;
}

/** Runs the last of `tasks`, after the others. */
export function taskCommand(build: Build, ...tasks: [...Task[], Task]): Command {
  // A filter may be the very fault.
  const words = tasks.flatMap(({ path }) => [path, ...optionsOfTask(build.line, path)]);
  return gradleCommand(build.line, tasks[0].module.path, words, tasks.flatMap(build.heldBack));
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

/** One class may run in several tasks of a module, so an ID and a fingerprint name any task but the usual one. */
export function inTask(task: Task, words: string[]): string[] {
  return taskName(task.path) === "test" ? words : [taskName(task.path), ...words];
}
