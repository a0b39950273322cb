// Selects tests of a Node tool by file and by name pattern.

import { join, posix } from "node:path";
import type { TestRef } from "../../model/report.js";
import { WhyfailError } from "../../system/errors.js";
import { isFile } from "../../system/files.js";
import { unique, uniqueFromEnd } from "../../text/order.js";
import { isAbsoluteAnywhere } from "../../text/paths.js";
import { isOwnPath } from "../locate/own-path.js";

export const SEPARATOR = " > ";
/** Well below what a system allows one argument, also after a package manager has quoted it. */
const LONGEST_PATTERN = 60_000;

/** What a run has shown about how to select a test. */
export interface SelectionHints {
  /** False for a test that a user named. */
  wasRun?: boolean;
  /** The tool's project, where there are several. */
  project?: string;
  /**
   * Other test files that its path would also select, relative to the tool's root. Vitest matches any part of a path.
   */
  lookalikes?: string[];
  covers?: boolean;
  version?: string;
  /** For a subtest: how many of its names a pattern can match. */
  depth?: number;
  /** A log gave its file only as a path on another machine, so the file's name is a guess. */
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
  hints: SelectionHints[];
  inOrder: boolean;
  /** The tests were seen in a run of the command that is narrowed. */
  isOwn: boolean;
}

export function selectorOf(hints: SelectionHints, names: string[]): string[] {
  return [JSON.stringify(hints), ...names];
}

export function hintsOf({ selector }: TestRef): SelectionHints {
  return JSON.parse(selector?.[0] ?? "{}");
}

export function selectionOf(tests: TestRef[], cwd: string, inOrder: boolean, hasCommand: boolean): Selection {
  const hints = tests.map(hintsOf);
  // A path from a log cannot be trusted, so it must stay inside the project.
  const paths = tests.map(({ file, testClass }) => posix.normalize(file ?? testClass));
  const areInside = paths.every((it) => it !== "." && !it.startsWith("../") && !isAbsoluteAnywhere(it));
  const files =
    areInside && !hints.some((it) => it.isElsewhere) ? uniqueFromEnd(paths.map((it) => pathFrom(cwd, it))) : [];
  const pattern = (separator: string): string | undefined =>
    joinPatterns(
      tests.map(({ selector = [], key }, at) => {
        const name = selector.slice(1).map(escapeName).join(separator);
        // A name that no run has seen may be that of a test or of a group.
        const end = key ? "$" : selector[0] === "{}" ? `($|${separator})` : separator;
        return selector.length > 1 ? `^${name}${hints[at]?.isStart ? "" : end}` : "";
      }),
    );
  const isOwn = hasCommand && hints.every(({ wasRun }) => wasRun);
  return { tests, files, pattern, hints, inOrder, isOwn };
}

/** Joins patterns with `|`. Gives `undefined` if one is empty, which means all tests, or if the result is too long. */
export function joinPatterns(patterns: string[]): string | undefined {
  const joined = unique(patterns).join("|");
  return patterns.includes("") || joined.length > LONGEST_PATTERN ? undefined : joined;
}

function pathFrom(cwd: string, file: string): string {
  return (cwd === "." ? file : posix.relative(`/${cwd}`, `/${file}`)).replace(/^-/, "./-");
}

/** The one project that all these tests are of. */
export function projectOf({ hints }: Selection): string | undefined {
  const [project, other] = unique(hints.map((it) => it.project ?? ""));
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
  if (!isOwnPath(projectRoot, given) || !isFile(join(projectRoot, file))) {
    throw new WhyfailError(
      `${JSON.stringify(given)} is not a file of this project`,
      "Give a path from the project's folder, as test/cart.test.js, or test/cart.test.js > group > name.",
    );
  }
  return { modulePath: ".", testClass: file, name: names.join(SEPARATOR), file, selector: selectorOf({}, names) };
}
