import { posix } from "node:path";
import type { Command } from "../../model/command.js";
import type { Finding, TestRef } from "../../model/report.js";
import type { Target } from "../../model/runner.js";
import { WhyfailError } from "../../system/errors.js";
import { unique } from "../../text/order.js";
import type { CommandLine } from "./command-line.js";
import type { GradleModule } from "./layout.js";
import { isPublisher, publishes, type Task, taskName } from "./tasks.js";

/** A test's `selector`. Without a filter it is the whole task. `heldBack` are tasks that it brings, and that publish. */
export type Selector = [task: string, filter: string, ...heldBack: string[]];

// An optional task, then a class or a pattern. Nothing that Gradle would take for an option.
const NAMED_TEST = /^(?:(:[\w:.-]*\w) )?([\p{L}_*][\p{L}\p{N}_$.*]*)(?:#([\p{L}_*][\p{L}\p{N}_$* ]*))?$/u;

export function parseSelector(text: string): TestRef {
  const [, task = "test", testClass, name = ""] = NAMED_TEST.exec(text) ?? [];
  if (!testClass) {
    throw new WhyfailError(
      `${JSON.stringify(text)} names no test`,
      "Give a class, such as CartTest or CartTest.addsUp. A task may come first: ':cart:test CartTest'.",
    );
  }
  return { modulePath: ".", testClass, name, selector: [task, name ? `${testClass}.${name}` : testClass] };
}

/** Runs `words` in the way that the user ran Gradle. A task that is named bare needs its module's folder. */
export function gradleCommand(
  line: CommandLine,
  modulePath: string,
  words: string[],
  heldBack: string[] = [],
): Command {
  const { cwd, env } = line;
  const isAtTop = modulePath === "." || modulePath === cwd || words[0]?.startsWith(":");
  const folder = isAtTop ? line.folder : cwd ? posix.relative(cwd, modulePath) : modulePath;
  // Gradle looks a bare name up below the folder, and fails where it finds none.
  const excluded = unique([...line.excluded.filter((it) => folder === line.folder || it.startsWith(":")), ...heldBack]);
  return {
    argv: [
      ...line.launcher,
      ...line.options,
      ...(folder ? ["-p", folder] : []),
      ...words,
      ...excluded.flatMap((task) => ["-x", task]),
    ],
    ...(cwd && { cwd }),
    ...(env && { env }),
  };
}

export function commandFor(line: CommandLine, modules: () => GradleModule[], target: Target): Command {
  const module = target.module === undefined ? undefined : modules().find(({ path }) => path === target.module);
  const modulePath = target.module ?? target.tests?.[0]?.modulePath ?? ".";
  const inModule = (task: string): string =>
    module?.project === undefined || task.startsWith(":") ? task : `${module.project}:${task}`;
  if (!target.tests?.length)
    return target.module === undefined ? wholeBuild(line) : gradleCommand(line, modulePath, [inModule("check")]);

  const selectors = target.tests.map(({ selector, testClass }) => (selector ?? ["test", testClass]) as Selector);
  const words = unique(selectors.map(([task]) => task)).flatMap((task) => {
    const filters = unique(selectors.filter((it) => it[0] === task).map(([, filter]) => filter));
    const start = target.inOrder ? [inModule(cleanTaskOf(task))] : [];
    return [
      ...start,
      inModule(task),
      ...(filters.includes("") ? [] : filters.flatMap((filter) => ["--tests", filter])),
    ];
  });
  return gradleCommand(
    line,
    modulePath,
    words,
    selectors.flatMap(([, , ...heldBack]) => heldBack),
  );
}

/** The user's own tasks, less those that publish. */
export function wholeBuild(line: CommandLine, heldBack: string[] = []): Command {
  const tasks = line.tasks.filter(([name]) => !publishes(name));
  const words = [...(tasks.length > 0 ? tasks.flat() : ["check"]), ...(line.continues ? ["--continue"] : [])];
  return gradleCommand(line, ".", words, heldBack);
}

/** The tests of the finding's task, which share a JVM. */
export function suiteCommandOf(line: CommandLine, { modulePath, detail }: Finding): Command {
  const selector = (detail.ref ?? detail.test)?.selector as Selector | undefined;
  if (!selector) return wholeBuild(line);
  const [task, , ...heldBack] = selector;
  return gradleCommand(line, modulePath, [cleanTaskOf(task), task, ...optionsOfTask(line, task)], heldBack);
}

/** Removes a task's last results. With them Gradle would begin with the class that failed. */
function cleanTaskOf(task: string): string {
  const name = taskName(task);
  return `${task.slice(0, -name.length)}clean${name.charAt(0).toUpperCase()}${name.slice(1)}`;
}

/** Those that the user gave it, such as `--tests`. */
export function optionsOfTask({ tasks }: CommandLine, path: string): string[] {
  const [, ...own] = tasks.find(([given]) => given === path || path.endsWith(given.replace(/^:?/, ":"))) ?? [];
  return own;
}

/** The user's command, unless it publishes. */
export function safeRerun({ line, tasks }: { line: CommandLine; tasks: Map<string, Task> }, command: Command): Command {
  const publishers = [...tasks.values()].filter(isPublisher).map(({ path }) => path);
  if (publishers.length === 0 && !line.tasks.some(([name]) => publishes(name))) return command;
  const isDropped = (path: string): boolean => line.tasks.some(([name]) => publishes(name) && path.endsWith(name));
  return wholeBuild(
    line,
    publishers.filter((path) => !isDropped(path)),
  );
}
