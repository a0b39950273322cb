// Makes of pytest's console text what the probe would have told.
import { join } from "node:path";
import { readPythonErrors } from "../../languages/python.js";
import type { KeptOutput } from "../../readers/console/kept-output.js";
import type { Failed, Options, PythonError } from "../../readers/python/events.js";
import { errorInText, type Outcome, problemOf, type Session, type TestNode } from "../../readers/python/session.js";
import { textOf as fileText } from "../../scripts/packages.js";
import { groupBy } from "../../text/order.js";
import { splitId } from "./names.js";
import { report } from "./report.js";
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
  /** Those whose line of progress shows a failure. */
  files: string[];
  /** What was printed while the tests ran. */
  loose: KeptOutput;
  hasDied?: boolean;
  internalError?: KeptOutput;
  stopped?: string;
  /** As `1 failed, 2 passed`. */
  total?: string;
}

const textOf = (kept?: KeptOutput): string =>
  kept
    ?.lines()
    .map(({ text }) => text)
    .join("\n") ?? "";

export function reportPrinted(session: Session, printed: Printed): void {
  const { emit } = session;
  const { verdicts, total, seed } = printed;
  session.options = { seed, measuresCoverage: Boolean(session.uncovered) };
  session.uncaptured = textOf(printed.loose).trim();
  const outcomes = new Map<string, Outcome>();
  const failures = failuresOf(session, printed);
  for (const { path, failed, isDeath } of failures) {
    const outcome = outcomes.get(path.join("::")) ?? { node: nodeOf(session, path), state: "passed", failures: [] };
    outcomes.set(path.join("::"), outcome);
    if (!isDeath) outcome.failures.push(failed);
    else outcome.death = { message: "", trace: failed.problem.trace };
  }
  session.outcomes = [...outcomes.values()];
  report(session);

  const counted = (words: string): number =>
    [...(total ?? "").matchAll(new RegExp(`(\\d+) (?:${words})(?:,|$)`, "g"))].reduce(
      (sum, it) => sum + Number(it[1]),
      0,
    );
  // pytest counts a test as passed although its teardown or a subtest failed.
  const isAlsoPassed = ({ failures, death }: Outcome): boolean =>
    !death && failures.every((it) => it.phase === "teardown" || it.subtest);
  const left = {
    passed: counted("passed|xpassed") - session.outcomes.filter(isAlsoPassed).length,
    skipped: counted("skipped|xfailed"),
  };
  for (const [id, words] of verdicts) {
    const state = /PASS/.test(words.at(-1) ?? "") ? "passed" : "skipped";
    if (outcomes.has(id) || words.every((word) => word.startsWith("RE"))) continue;
    left[state] -= 1;
    const node = { kind: "test" as const, path: splitId(id) };
    const isFlaky = state === "passed" && words.some((word) => word.startsWith("RE"));
    if (isFlaky)
      emit({
        type: "problem",
        node,
        phase: "call",
        problem: { message: "failed, and passed when a plugin ran it again" },
      });
    emit({ type: "end", node, state: isFlaky ? "flaky" : state });
  }
  for (const state of ["passed", "skipped"] as const)
    if (left[state] > 0) emit({ type: "count", state, tests: left[state] });

  const internal = printed.internalError && problemOf(errorInText(textOf(printed.internalError)));
  const overrides = { testClass: "pytest", testName: "", idWords: ["pytest", "internal-error"] };
  if (internal) emit({ type: "problem", phase: "setup", problem: { ...internal, overrides } });
  const named = failures.length + session.loadFailures.size + (internal ? 1 : 0);
  const unnamed = counted("failed|errors?") - named;
  if (unnamed > 0 && named === 0) {
    emit({ type: "count", state: "failed", tests: unnamed });
    const evidence = textOf(printed.untitled).split("\n").filter(Boolean).slice(0, 40);
    emit({
      type: "problem",
      phase: "call",
      problem: { message: `${total}; the output does not name the tests`, evidence },
    });
  }
  const isOver = total !== undefined || printed.sections[0]?.title === "conftest";
  if (!isOver) reportUnfinished(session, printed, named);
  const hasFailed = named > 0 || unnamed > 0 || session.missedCoverage || printed.stopped;
  const cutShort = total === undefined ? "a conftest.py did not load, so no test ran" : printed.stopped;
  if (isOver) emit({ type: "close", status: hasFailed ? 1 : 0, cutShort });
  if (total === "no tests ran" && !hasFailed)
    emit({ type: "note", diagnostic: { code: "no_tests", message: "no test ran" } });
}

function sourceText({ root, locator }: Session, path: string): string {
  const file = locator.file(path);
  return file ? fileText(join(root, file)) : "";
}

/** The checkout tells the line of a test whose failure names none. */
function nodeOf(session: Session, path: string[]): TestNode {
  const [before, after, again] = sourceText(session, path[0] ?? "").split(
    `def ${path.at(-1)?.replace(/\[.*/s, "")}(`,
    3,
  );
  // As for pytest, a test begins at its first decorator.
  const line =
    (before ?? "")
      .split("\n")
      .slice(0, -1)
      .findLastIndex((it) => !it.trimStart().startsWith("@")) + 2;
  return { kind: "test", path, line: after && !again ? line : undefined };
}

/** Gives each section the node id that the summary has for it. What has no section is told from the summary. */
function failuresOf(session: Session, printed: Printed): { path: string[]; failed: Failed; isDeath?: boolean }[] {
  const listed = printed.listed.length > 0 ? printed.listed : listedInProgress(printed);
  const byTitle = groupBy(listed, ({ isError, path }) => `${isError} ${path.slice(1).join(".") || path[0]}`);
  const sourceOf = (path: string): string => sourceText(session, path);
  const take = ({ phase, name, text }: Section): Listed | undefined => {
    const same = byTitle.get(`${phase !== "call"} ${name}`) ?? [];
    const at = same.slice(0, 100).findIndex(({ path }) => text.includes(`${path[0]}:`));
    return same.splice(Math.max(0, at), 1)[0];
  };
  const found = printed.sections.flatMap(({ title, lines }) => {
    const section = sectionOf(title, textOf(lines), sourceOf);
    const { phase, name, subtest, problem } = section;
    const crashed = /crashed while running '(.*)'/.exec(section.text)?.[1];
    const own = take(crashed ? { ...section, name: splitId(crashed).slice(1).join(".") } : section);
    if (phase === "load") {
      session.loadFailures.set(name, { path: title === "conftest" ? undefined : name, problem });
      return [];
    }
    const path = own?.path ?? (crashed ? splitId(crashed) : guessPath(section, printed.files));
    return { path, failed: { phase, subtest, problem }, isDeath: crashed !== undefined };
  });

  const oneLiners = textOf(printed.untitled)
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

/** The output ends before pytest summed up: it died, was stopped, or the log is cut off. */
function reportUnfinished(
  { emit, uncaptured = "" }: Session,
  { running, isDistributed }: Printed,
  named: number,
): void {
  const dump = readPythonErrors(uncaptured).findLast(({ type }) => type === "Fatal Python error");
  const evidence = uncaptured.split("\n").filter(Boolean).slice(-40);
  const problem = { message: dump?.message ?? "", positions: dump?.positions, trace: dump?.text, output: uncaptured };
  if (running && !isDistributed) {
    const node = { kind: "test" as const, path: splitId(running) };
    emit({ type: "begin", node });
    emit({ type: "lastWords", node, problem });
  } else if (dump)
    emit({
      type: "problem",
      phase: "call",
      problem: { ...problem, kind: "crash", message: `pytest died: ${dump.message}` },
    });
  else if (named === 0) emit({ type: "add", run: { evidence } });
}
