import { posix } from "node:path";
import type { Command } from "../../model/command.js";
import type { Finding, TestRef } from "../../model/report.js";
import type { Target } from "../../model/runner.js";
import { WhyfailError } from "../../system/errors.js";
import { unique } from "../../text/order.js";
import type { CommandLine } from "./command-line.js";
import type { GradleModule } from "./layout.js";
import { isPublisher, publishes, type Task, taskName } from "./tasks.js";

/** A test's `selector`. An empty filter means the whole task. The rest are publishing tasks that it would trigger. */
export type Selector = [task: string, filter: string, ...excludedPublishers: string[]];

// An optional task, then a class or a pattern. It matches nothing that Gradle would take for an option.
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
  excludedPublishers: string[] = [],
): Command {
  const { cwd, env } = line;
  const isAtTop = modulePath === "." || modulePath === cwd || words[0]?.startsWith(":");
  const folder = isAtTop ? line.folder : cwd ? posix.relative(cwd, modulePath) : modulePath;
  // Gradle looks for an excluded bare name below `-p`'s folder, and fails if it finds none.
  const excluded = unique([
    ...line.excluded.filter((it) => folder === line.folder || it.startsWith(":")),
    ...excludedPublishers,
  ]);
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
    selectors.flatMap(([, , ...excludedPublishers]) => excludedPublishers),
  );
}

/** The user's own tasks, without those that publish. */
export function wholeBuild(line: CommandLine, excludedPublishers: string[] = []): Command {
  const tasks = line.tasks.filter(([name]) => !publishes(name));
  const words = [...(tasks.length > 0 ? tasks.flat() : ["check"]), ...(line.continues ? ["--continue"] : [])];
  return gradleCommand(line, ".", words, excludedPublishers);
}

/** Runs all tests of the finding's task, which share a JVM. */
export function suiteCommandOf(line: CommandLine, { modulePath, detail }: Finding): Command {
  const selector = (detail.ref ?? detail.test)?.selector as Selector | undefined;
  if (!selector) return wholeBuild(line);
  const [task, , ...excludedPublishers] = selector;
  return gradleCommand(line, modulePath, [cleanTaskOf(task), task, ...optionsOfTask(line, task)], excludedPublishers);
}

/** The task that removes a task's last results, so that Gradle does not start with the class that failed. */
function cleanTaskOf(task: string): string {
  const name = taskName(task);
  return `${task.slice(0, -name.length)}clean${name.charAt(0).toUpperCase()}${name.slice(1)}`;
}

/** The options that the user gave a task, such as `--tests`. */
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
