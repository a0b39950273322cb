// Finds the test for each failure in pytest's console text, which names them in up to three places.

import { join } from "node:path";
import type { KeptOutput } from "../../readers/console/kept-output.js";
import { keptText } from "../../readers/console/kept-output.js";
import type { Failed, Options, PythonError } from "../../readers/python/events.js";
import type { Session, TestNode } from "../../readers/python/session.js";
import { readOrEmpty } from "../../system/files.js";
import { groupBy } from "../../text/order.js";
import { splitId } from "./names.js";
import { errorInLine, type Section, sectionOf } from "./sections.js";

/** A failure in the short summary, or in a line of `-v`. */
export interface Listed {
  isError: boolean;
  path: string[];
  subtest?: string;
  message?: string;
}

export interface Printed extends Pick<Options, "isDistributed" | "seed"> {
  sections: { title: string; lines: KeptOutput }[];
  /** What `--tb=line` prints in place of sections. */
  untitled?: KeptOutput;
  listed: Listed[];
  /** Of `-v`, by node id. */
  verdicts: Map<string, string[]>;
  /** The node id that `-v` named last, while it has no verdict. */
  running?: string;
  /** The files whose progress line shows a failure. */
  files: string[];
  /** What was printed while the tests ran. */
  loose: KeptOutput;
  hasCrashed?: boolean;
  internalError?: KeptOutput;
  stopped?: string;
  /** As `1 failed, 2 passed`. */
  total?: string;
}

function sourceText({ root, locator }: Session, path: string): string {
  const file = locator.file(path);
  return file ? readOrEmpty(join(root, file)) : "";
}

/** Finds the test's line in the checkout, for a failure that names none. */
export function nodeOf(session: Session, path: string[]): TestNode {
  const [before, after, again] = sourceText(session, path[0] ?? "").split(
    `def ${path.at(-1)?.replace(/\[.*/s, "")}(`,
    3,
  );
  // pytest counts a test as starting at its first decorator.
  const line =
    (before ?? "")
      .split("\n")
      .slice(0, -1)
      .findLastIndex((it) => !it.trimStart().startsWith("@")) + 2;
  return { kind: "test", path, line: after && !again ? line : undefined };
}

/** Matches each section to its node id in the summary. A failure without a section is read from the summary alone. */
export function failuresOf(
  session: Session,
  printed: Printed,
): { path: string[]; failed: Failed; isCrash?: boolean }[] {
  const listed = printed.listed.length > 0 ? printed.listed : listedInProgress(printed);
  const byTitle = groupBy(listed, ({ isError, path }) => `${isError} ${path.slice(1).join(".") || path[0]}`);
  const sourceOf = (path: string): string => sourceText(session, path);
  const take = ({ phase, name, text }: Section): Listed | undefined => {
    const same = byTitle.get(`${phase !== "call"} ${name}`) ?? [];
    const at = same.slice(0, 100).findIndex(({ path }) => text.includes(`${path[0]}:`));
    return same.splice(Math.max(0, at), 1)[0];
  };
  const found = printed.sections.flatMap(({ title, lines }) => {
    const section = sectionOf(title, keptText(lines), sourceOf);
    const { phase, name, subtest, problem } = section;
    const crashed = /crashed while running '(.*)'/.exec(section.text)?.[1];
    const own = take(crashed ? { ...section, name: splitId(crashed).slice(1).join(".") } : section);
    if (phase === "load") {
      session.loadFailures.set(name, { path: title === "conftest" ? undefined : name, problem });
      return [];
    }
    const path = own?.path ?? (crashed ? splitId(crashed) : guessPath(section, printed.files));
    return { path, failed: { phase, subtest, problem }, isCrash: crashed !== undefined };
  });

  const oneLiners = keptText(printed.untitled)
    .split("\n")
    .filter((line) => /^\S.{0,500}?\.py:\d+: /.test(line));
  const rest = [...byTitle.values()].flat().flatMap(({ isError, path, subtest, message = "" }) => {
    const start = message.replace(/\.\.\.$/, "");
    const at = isError ? -1 : oneLiners.slice(0, 100).findIndex((line) => line.includes(`: ${start}`));
    const problem: PythonError = errorInLine(at < 0 ? message : (oneLiners.splice(at, 1)[0] as string));
    if (path.length > 1) return { path, failed: { phase: isError ? "setup" : "call", subtest, problem } };
    if (!session.loadFailures.has(path[0] as string))
      session.loadFailures.set(path[0] as string, { path: path[0], problem });
    return [];
  });
  return [...found, ...rest];
}

function listedInProgress({ verdicts }: Printed): Listed[] {
  return [...verdicts].flatMap(([id, words]) =>
    words
      .filter((it) => it === "FAILED" || it === "ERROR")
      .map((it) => ({ isError: it === "ERROR", path: splitId(id) })),
  );
}

/** Without a summary, the outermost frame is likely the test's own, unless a fixture failed. */
function guessPath({ name, problem: { positions = [] } }: Section, files: string[]): string[] {
  const paths = positions.map(({ path }) => path).reverse();
  const isTestFile = (path: string): boolean =>
    files.includes(path) || /(?:^|[\\/])(?:test[^\\/]*|[^\\/]*_test)\.py$/.test(path);
  const file = paths.find(isTestFile) ?? files[0] ?? paths[0] ?? "";
  return splitId(`${file}::${name.replace(/^[^[]*/, (names) => names.replaceAll(".", "::"))}`);
}
