// Reads the console text of unittest's runner, which Django and nose print too.

import type { ConsoleContext, ConsoleReader, LineReader } from "../../model/events.js";
import { type KeptOutput, keepOutput, keptLines } from "../../readers/console/kept-output.js";
import { errorInText, type Outcome, openSession, type Session } from "../../readers/python/session.js";
import { detach } from "../../text/clean.js";
import { baseName } from "../../text/paths.js";
import { anyOf } from "../../text/patterns.js";
import { tool } from "./tool.js";

const LINES = {
  /** `FAIL: test_total (shop.tests.Cart.test_total) (size=2)`. Before Python 3.11 the brackets end with the class. */
  title: /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (.+)/,
  named: /^(\S+) \(([^\s()]+)\)(?: ([[(].*))?/,
  /** `test_total (shop.tests.Cart.test_total) ... ok`. A docstring takes the verdict to the next line. */
  verbose: /^test\w{0,200} \(\w+\.[\w.]{1,400}\)(?: \.\.\. |$)/,
  verdict: /(?:^|\.\.\. )(ok|FAIL|ERROR|skipped|expected failure|unexpected success)(?: ['"].*)?$/,
  ran: /^Ran (\d+) tests? in [\d.]+s$/,
  /** `FAILED (failures=1, skipped=2)` */
  outcome: /^(OK|FAILED|NO TESTS RAN)(?: \((.*)\))?$/,
  noise: /^(?:[.EFsxu]+|[=-]{70}|Found \d+ test\(s\)\.|Creating test database .*|System check identified no issues.*)$/,
};
const [THICK_RULE, THIN_RULE] = ["=".repeat(70), "-".repeat(70)];
const SECTION_LIMIT = 256 * 1024;
const MOST_SECTIONS = 5000;

interface Section {
  title: string;
  lines: KeptOutput;
}

export const unittestConsole: ConsoleReader = {
  landmark: anyOf([/^={70}$/, LINES.verbose, LINES.ran]),
  open: readUnittest,
};

function readUnittest({ projectRoot, openStep, linesBefore }: ConsoleContext): LineReader {
  const sections: Section[] = [];
  const passed: string[][] = [];
  let [previous, running, ran, outcome]: (string | undefined)[] = [];
  let lines: KeptOutput | undefined;
  let isOwn = false;

  function read(line: string): ReturnType<LineReader["read"]> {
    const isAfterRule = previous === THICK_RULE;
    const title = isAfterRule ? LINES.title.exec(line)?.[1] : undefined;
    previous = line;
    ran ??= LINES.ran.exec(line)?.[1];
    // Other tools print such a rule too.
    if (!isOwn && !title && !ran && !LINES.verbose.test(line)) return line === THICK_RULE ? "other" : "done";
    if (!isOwn) linesBefore((it) => LINES.noise.test(it));
    isOwn = true;

    if (ran) {
      outcome = LINES.outcome.test(line) ? line : undefined;
      return outcome ? "last" : LINES.ran.test(line) || line === "" ? "claimed" : "other";
    }
    if (title) {
      lines = keepOutput(SECTION_LIMIT);
      if (sections.length < MOST_SECTIONS) sections.push({ title: detach(title), lines });
      running = undefined;
    } else if (lines) lines.add({ text: line });
    else return readProgress(line) || LINES.noise.test(line) ? "claimed" : "other";
    return "claimed";
  }

  function readProgress(line: string): boolean {
    const isStart = LINES.verbose.test(line);
    if (isStart) running = detach(line);
    const verdict = running && LINES.verdict.exec(line)?.[1];
    if (verdict === "ok") passed.push(pathOf(running as string));
    if (verdict) running = undefined;
    return isStart || Boolean(verdict);
  }

  function end(): void {
    if (!isOwn) return;
    const session = openSession(tool, projectRoot, openStep, { source: "console" });
    const { emit } = session;
    addFailures(session, sections);
    tool.report(session);
    for (const path of passed) emit({ type: "end", node: { kind: "test", path }, state: "passed" });
    if (running && !ran) emit({ type: "begin", node: { kind: "test", path: pathOf(running) } });
    if (!outcome) return;
    const counted = (word: string): number =>
      Number(new RegExp(`(?:\\(|, )${word}=(\\d+)`).exec(outcome ?? "")?.[1] ?? 0);
    const skipped = counted("(?:skipped|SKIP)") + counted("expected failures");
    const hasFailed = outcome.startsWith("FAILED");
    const unnamed = hasFailed && sections.length === 0 ? counted("failures") + counted("errors") : 0;
    const rest = Number(ran) - session.outcomes.length - passed.length - skipped - unnamed;
    emit({ type: "count", state: "skipped", tests: skipped });
    emit({ type: "count", state: "failed", tests: unnamed });
    emit({ type: "count", state: "passed", tests: Math.max(0, rest) });
    if (hasFailed && sections.length === 0)
      emit({ type: "problem", phase: "call", problem: { message: `${outcome}; the output does not name the tests` } });
    if (ran === "0" && !hasFailed) emit({ type: "note", diagnostic: { code: "no_tests", message: "no test ran" } });
    emit({ type: "close", status: hasFailed ? 1 : 0 });
  }

  return { read, end };
}

/** nose names a function by its dotted name alone. */
function pathOf(title: string): string[] {
  const [, name, owner] = LINES.named.exec(title) ?? /^(?=[\w.]+\.(\w+)$)(.*)/.exec(title) ?? [];
  if (!name || !owner) return ["", title];
  return [owner.endsWith(`.${name}`) ? owner.slice(0, -name.length - 1) : owner, name];
}

function addFailures(session: Session, sections: Section[]): void {
  const outcomes = new Map<string, Outcome>();
  // unittest prints errors before failures, but an error in tearDown happened after the test's own failure.
  const isLate = ({ lines }: Section): number =>
    Number(lines.lines().some(({ text }) => text.endsWith(", in tearDown")));
  const all = sections.map((it) => ({ ...it, isLate: isLate(it) })).sort((a, b) => a.isLate - b.isLate);
  for (const { title, lines } of all) {
    const printed = keptLines(lines);
    const body = printed
      .slice(printed.slice(0, 3).indexOf(THIN_RULE) + 1)
      .filter((it) => it !== THICK_RULE && it !== THIN_RULE);
    const trace = body.join("\n").trim() || "unexpected success of a test that is expected to fail";
    // With -b, and under nose, what the test printed follows.
    const problem = {
      ...errorInText(trace.split(/\n(?:Std(?:out|err):\n|-+ >> begin captured)/, 1)[0] as string),
      trace,
    };
    const file = problem.positions?.at(-1)?.path ?? "";
    // Name a file that is run directly by its module name, as the probe does.
    const path = pathOf(title.replace(/(?<=\()__main__\b/, baseName(file).replace(/\.py$/, "") || "__main__"));
    if (/^(?:setUp|tearDown)(?:Class|Module)$/.test(path[1] ?? "")) {
      session.hookFailures.push({ title: `${path[1]} (${path[0]})`, tests: [], problem });
      continue;
    }
    const node = { kind: "test" as const, path, isUnnamed: printed[0]?.startsWith("Doctest: ") };
    const outcome: Outcome = outcomes.get(path.join()) ?? { node, state: "passed", failures: [] };
    outcome.failures.push({ phase: "call", subtest: LINES.named.exec(title)?.[3], problem });
    outcomes.set(path.join(), outcome);
  }
  session.outcomes = [...outcomes.values()];
}
