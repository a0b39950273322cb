// A saved log is a stranger's text, and the names in it become words of commands. Each runner builds its commands
// with care; these checks hold for all of them, whatever a reader lets through.
import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import type { Command } from "../model/command.js";
import type { Failure, Run } from "../model/run.js";
import { repositoryRoot } from "../system/files.js";
import { baseName, isAbsoluteAnywhere, slashes } from "../text/paths.js";

/** `@FILE` makes several tools read their arguments from a file, and `+NAME` picks a toolchain for cargo. */
const OPTION = /^[-@+]/;
/** These take the goal or task that failed from the log. */
const TAKES_GOALS = /^(?:mvn[wd]?|gradlew?)(?:\.\w+)?$/;
/** Phases, goals and tasks that only compile, test or check: `test-compile`, `pmd:check@id`, `:api:compileJava`. */
const CHECKING = new RegExp(
  [
    /^(?:validate|(?:generate|process)-[\w-]+|(?:test-)?compile|test|package|integration-test|verify|help)$/,
    /^(?:com\.github\.spotbugs:)?[\w-]+(?::[\d.]+)?:(?:[\w-]*check|enforce|analyze[\w-]*|(?:test-?)?[cC]ompile|test|verify)(?:@[\w.-]+)?$/,
    /^:(?:[\w.-]+:)*(?:(?:compile|kapt|ksp|checkstyle|pmd|spotbugs|detekt|jacoco|test)\w*|\w+(?:Test|Check|Resources|Classes)|lint(?:Debug|Release)?|check|classes|jar|javadoc|assemble)$/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** Drops each command in which a name from the log would be an option, or lead out of the project. */
export function withoutForgedCommands(run: Run): Run {
  for (const failure of run.failures) {
    if (!failure.reproduce || !isForged(failure.reproduce, namesOf(failure), run.projectRoot)) continue;
    failure.reproduce = undefined;
    failure.confidenceReasons = [...failure.confidenceReasons, "its name in the log is not safe to put in a command"];
  }
  return run;
}

function namesOf({ testClass, testName, file, ref, test }: Failure): string[] {
  const refs = [ref, test].flatMap((it) => it ?? []);
  const given = [testClass, testName, file, ...refs.flatMap((it) => [it.file, it.key, it.name, it.testClass])];
  const names = given.flatMap((name) => (name ? name.split("\n") : []));
  // A selector may also hold the runner's own options, such as `--lib`, which are part of no name.
  const isOwn = (word: string): boolean => word.startsWith("-") && !names.some((name) => name.includes(word));
  return [...names, ...refs.flatMap(({ selector = [] }) => selector.filter((word) => !isOwn(word)))];
}

function isForged({ argv, cwd = "." }: Command, names: string[], projectRoot: string): boolean {
  const isOption = (word: string): boolean => names.some((name) => OPTION.test(name) && word.startsWith(name));
  // A path that no name holds is the runner's own, such as that of a module beside the project.
  const leaves = (path: string): boolean =>
    names.some((name) => slashes(name).includes(path.replace(/^\.\//, ""))) &&
    (isAbsoluteAnywhere(path) || !isInside(projectRoot, join(cwd, path)));
  if (cwd !== "." && !isInside(repositoryRoot(projectRoot), resolve(projectRoot, cwd))) return true;
  return argv.slice(1).some((word) => (OPTION.test(word) ? isOption(word) : leaves(pathOf(word))));
}

/** A path may be escaped as a pattern, and have a test's name or line behind it. */
function pathOf(word: string): string {
  return slashes(word.replace(/\\(?=[^\w\\])/g, "").replace(/(?<=..):.*|\[.*/s, ""));
}

function isInside(projectRoot: string, path: string): boolean {
  const root = realPath(projectRoot);
  return join(realPath(resolve(root, path)), sep).startsWith(join(root, sep));
}

/** Of its longest start that exists. */
function realPath(path: string): string {
  return existsSync(path) || dirname(path) === path ? realpathSync.native(path) : realPath(dirname(path));
}

/** The goal or task of a command that may do more than check: a log can name any, as `deploy` or `exec:exec`. */
export function uncheckedGoalOf({ argv: [program = "", ...words] }: Command): string | undefined {
  if (!TAKES_GOALS.test(baseName(program)) || words.includes("--dry-run")) return undefined;
  const isValue = (at: number): boolean => /^(?:-pl|-p|-x|-f|--tests)$/.test(words[at - 1] ?? "");
  return words.find((word, at) => !word.startsWith("-") && !isValue(at) && !CHECKING.test(word));
}
