import { realpathSync } from "node:fs";
import { join, posix, sep } from "node:path";
import type { TestRef } from "../../model/report.js";
import { WhyfailError } from "../../system/errors.js";
import { isFile } from "../../system/files.js";
import { unique } from "../../text/order.js";
import { isAbsoluteAnywhere } from "../../text/paths.js";

export const SEPARATOR = " > ";
/** Well below what a system allows one argument, also after a package manager has quoted it. */
const LONGEST_PATTERN = 60_000;

/** What a run has shown about how to select a test. */
export interface Circumstances {
  /** Otherwise a user named it. */
  wasRun?: boolean;
  /** The tool's project, where there are several. */
  project?: string;
  /** Other test files that its path would select too, from the tool's root. */
  lookalikes?: string[];
  covers?: boolean;
  version?: string;
  /** Of a subtest: how many of its names a pattern can hold. */
  depth?: number;
  /** A log has its file only as a path of another machine, so its name is a guess. */
  isElsewhere?: boolean;
  /** The last name is only the start of its title. */
  isStart?: boolean;
  /** Its command is a script that hands its arguments to the tool. */
  isWrapped?: boolean;
}

export interface Selection {
  tests: TestRef[];
  /** From the folder that the tool runs in. Empty unless every test has one in the project. */
  files: string[];
  /** A regular expression for the tests' full names, given what the tool puts between their parts. */
  pattern(separator: string): string | undefined;
  circumstances: Circumstances[];
  inOrder: boolean;
  /** The tests were seen in a run of the command that is narrowed. */
  isOwn: boolean;
}

export function selectorOf(circumstances: Circumstances, names: string[]): string[] {
  return [JSON.stringify(circumstances), ...names];
}

export function circumstancesOf({ selector }: TestRef): Circumstances {
  return JSON.parse(selector?.[0] ?? "{}");
}

export function selectionOf(tests: TestRef[], cwd: string, inOrder: boolean, hasCommand: boolean): Selection {
  const circumstances = tests.map(circumstancesOf);
  // A path from a log is a stranger's text.
  const paths = tests.map(({ file, testClass }) => posix.normalize(file ?? testClass));
  const areInside = paths.every((it) => it !== "." && !it.startsWith("../") && !isAbsoluteAnywhere(it));
  const files =
    areInside && !circumstances.some((it) => it.isElsewhere)
      ? unique(paths.toReversed().map((it) => pathFrom(cwd, it))).reverse()
      : [];
  const pattern = (separator: string): string | undefined =>
    anyOf(
      tests.map(({ selector = [], key }, at) => {
        const name = selector.slice(1).map(escapeName).join(separator);
        // A name that no run has seen may be that of a test or of a group.
        const end = key ? "$" : selector[0] === "{}" ? `($|${separator})` : separator;
        return selector.length > 1 ? `^${name}${circumstances[at]?.isStart ? "" : end}` : "";
      }),
    );
  const isOwn = hasCommand && circumstances.every(({ wasRun }) => wasRun);
  return { tests, files, pattern, circumstances, inOrder, isOwn };
}

/** None where one of the patterns is empty, and so stands for all tests. */
export function anyOf(patterns: string[]): string | undefined {
  const joined = unique(patterns).join("|");
  return patterns.includes("") || joined.length > LONGEST_PATTERN ? undefined : joined;
}

function pathFrom(cwd: string, file: string): string {
  return (cwd === "." ? file : posix.relative(`/${cwd}`, `/${file}`)).replace(/^-/, "./-");
}

/** The one project that all these tests are of. */
export function projectOf({ circumstances }: Selection): string | undefined {
  const [project, other] = unique(circumstances.map((it) => it.project ?? ""));
  return other === undefined && project ? project : undefined;
}

export function escapeName(text: string): string {
  return text
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/** `test/cart.test.js`, or `test/cart.test.js > group > name`. */
export function parseSelector(projectRoot: string, text: string): TestRef {
  const [given = "", ...names] = text.split(SEPARATOR);
  const file = posix.normalize(given);
  const path = join(projectRoot, file);
  const isInside = (): boolean => realpathSync.native(path).startsWith(join(realpathSync.native(projectRoot), sep));
  if (given.startsWith("-") || isAbsoluteAnywhere(given) || !isFile(path) || !isInside()) {
    throw new WhyfailError(
      `${JSON.stringify(given)} is not a file of this project`,
      "Give a path from the project's folder, as test/cart.test.js, or test/cart.test.js > group > name.",
    );
  }
  return { modulePath: ".", testClass: file, name: names.join(SEPARATOR), file, selector: selectorOf({}, names) };
}
