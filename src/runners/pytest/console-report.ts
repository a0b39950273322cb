// Turns pytest's console text into the same events as the probe's.

import { readPythonErrors } from "../../languages/python.js";
import { keptText } from "../../readers/console/kept-output.js";
import { errorInText, type Outcome, problemOf, type Session } from "../../readers/python/session.js";
import { failuresOf, nodeOf, type Printed } from "./console-failures.js";
import { splitId } from "./names.js";
import { report } from "./report.js";

export function reportPrinted(session: Session, printed: Printed): void {
  const { emit } = session;
  const { verdicts, total, seed } = printed;
  session.options = { seed, measuresCoverage: Boolean(session.uncovered) };
  session.uncaptured = keptText(printed.loose).trim();
  const outcomes = new Map<string, Outcome>();
  const failures = failuresOf(session, printed);
  for (const { path, failed, isCrash } of failures) {
    const outcome = outcomes.get(path.join("::")) ?? { node: nodeOf(session, path), state: "passed", failures: [] };
    outcomes.set(path.join("::"), outcome);
    if (!isCrash) outcome.failures.push(failed);
    else outcome.crash = { message: "", trace: failed.problem.trace };
  }
  session.outcomes = [...outcomes.values()];
  report(session);

  const counted = (words: string): number =>
    [...(total ?? "").matchAll(new RegExp(`(\\d+) (?:${words})(?:,|$)`, "g"))].reduce(
      (sum, it) => sum + Number(it[1]),
      0,
    );
  // pytest counts a test as passed although its teardown or a subtest failed.
  const isAlsoPassed = ({ failures, crash }: Outcome): boolean =>
    !crash && failures.every((it) => it.phase === "teardown" || it.subtest);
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

  const internal = printed.internalError && problemOf(errorInText(keptText(printed.internalError)));
  const overrides = { testClass: "pytest", testName: "", idWords: ["pytest", "internal-error"] };
  if (internal) emit({ type: "problem", phase: "setup", problem: { ...internal, overrides } });
  const named = failures.length + session.loadFailures.size + (internal ? 1 : 0);
  const unnamed = counted("failed|errors?") - named;
  if (unnamed > 0 && named === 0) {
    emit({ type: "count", state: "failed", tests: unnamed });
    const evidence = keptText(printed.untitled).split("\n").filter(Boolean).slice(0, 40);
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

/** The output ends before pytest's summary: it crashed, was stopped, or the log is cut off. */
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
    emit({ type: "unfinished", node, problem });
  } else if (dump)
    emit({
      type: "problem",
      phase: "call",
      problem: { ...problem, kind: "crash", message: `pytest died: ${dump.message}` },
    });
  else if (named === 0) emit({ type: "add", run: { evidence } });
}
