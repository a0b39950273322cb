// A saved log is untrusted text, and the names in it become arguments of commands. Each runner builds its commands with
// care, and these checks are a second guard for all of them.

import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import type { Command } from "../model/command.js";
import type { Failure, Run } from "../model/run.js";
import { repositoryRoot } from "../system/files.js";
import { memoize } from "../text/memoize.js";
import { unique } from "../text/order.js";
import { baseName, isAbsoluteAnywhere, slashes } from "../text/paths.js";
import { anyOf } from "../text/patterns.js";

/** `@FILE` makes several tools read their arguments from a file, and `+NAME` picks a toolchain for cargo. */
const OPTION = /^[-@+]/;
/** The commands of these tools take the failed goal or task from the log. */
const TAKES_GOALS = /^(?:mvn[wd]?|gradlew?)(?:\.\w+)?$/;
/** Phases, goals and tasks that only compile, test or check: `test-compile`, `pmd:check@id`, `:api:compileJava`. */
const CHECKING = anyOf([
  /^(?:validate|(?:generate|process)-[\w-]+|(?:test-)?compile|test|package|integration-test|verify|help)$/,
  /^(?:com\.github\.spotbugs:)?[\w-]+(?::[\d.]+)?:(?:[\w-]*check|enforce|analyze[\w-]*|(?:test-?)?[cC]ompile|test|verify)(?:@[\w.-]+)?$/,
  /^:(?:[\w.-]+:)*(?:(?:compile|kapt|ksp|checkstyle|pmd|spotbugs|detekt|jacoco|test)\w*|\w+(?:Test|Check|Resources|Classes)|lint(?:Debug|Release)?|check|classes|jar|javadoc|assemble)$/,
]);

/** Drops each command in which a name from the log would be an option, or lead out of the project. */
export function withoutForgedCommands(run: Run): Run {
  const { projectRoot } = run;
  const [isInProject, isInRepository] = [insideOf(projectRoot), insideOf(repositoryRoot(projectRoot))];
  const startsOutside = ({ cwd = "." }: Command): boolean => cwd !== "." && !isInRepository(resolve(projectRoot, cwd));
  for (const failure of run.failures) {
    const { reproduce } = failure;
    if (!reproduce || !(startsOutside(reproduce) || isForged(reproduce, namesOf(failure), isInProject))) continue;
    failure.reproduce = undefined;
    failure.confidenceReasons = [...failure.confidenceReasons, "its name in the log is not safe to put in a command"];
  }
  return run;
}

function namesOf({ testClass, testName, file, ref, test }: Failure): string[] {
  const refs = [ref, test].filter((it) => it !== undefined);
  const given = [testClass, testName, file];
  for (const it of refs) given.push(it.file, it.key, it.name, it.testClass);
  const names = unique(given.join("\n").split("\n")).filter(Boolean);
  // A selector may also hold the runner's own options, such as `--lib`, which did not come from the log.
  const isOwn = (word: string): boolean => word.startsWith("-") && !names.some((name) => name.includes(word));
  return [...names, ...refs.flatMap(({ selector = [] }) => selector.filter((word) => !isOwn(word)))];
}

function isForged({ argv, cwd = "." }: Command, names: string[], isInProject: (path: string) => boolean): boolean {
  const isOption = (word: string): boolean => names.some((name) => OPTION.test(name) && word.startsWith(name));
  // A path that is in no name comes from the runner, such as that of a module beside the project.
  const leaves = (path: string): boolean =>
    names.some((name) => slashes(name).includes(path.replace(/^\.\//, ""))) &&
    (isAbsoluteAnywhere(path) || !isInProject(join(cwd, path)));
  return argv.slice(1).some((word) => (OPTION.test(word) ? isOption(word) : leaves(pathOf(word))));
}

/** A path may be escaped as a pattern, and may be followed by a test's name or line. */
function pathOf(word: string): string {
  return slashes(word.replace(/\\(?=[^\w\\])/g, "").replace(/(?<=..):.*|\[.*/s, ""));
}

/** Whether a path, from a folder, stays inside it once links are followed. */
function insideOf(folder: string): (path: string) => boolean {
  // Resolves the longest prefix of the path that exists.
  const realPath: (path: string) => string = memoize((path) =>
    existsSync(path) || dirname(path) === path ? realpathSync.native(path) : realPath(dirname(path)),
  );
  return (path) => {
    const root = realPath(folder);
    return `${realPath(resolve(root, path))}${sep}`.startsWith(root.endsWith(sep) ? root : root + sep);
  };
}

/** Finds a goal or task that may do more than check. A log can name any goal, such as `deploy` or `exec:exec`. */
export function uncheckedGoalOf({ argv: [program = "", ...words] }: Command): string | undefined {
  if (!TAKES_GOALS.test(baseName(program)) || words.includes("--dry-run")) return undefined;
  const isValue = (at: number): boolean => /^(?:-pl|-p|-x|-f|--tests)$/.test(words[at - 1] ?? "");
  return words.find((word, at) => !word.startsWith("-") && !isValue(at) && !CHECKING.test(word));
}
