// Emits what went wrong in a session of pytest.
import { resolve } from "node:path";
import { simpleName } from "../../languages/jvm.js";
import type { Problem } from "../../model/events.js";
import type { FailureKind, TestRef } from "../../model/report.js";
import type { Failure } from "../../model/run.js";
import type { Failed, LoadFailed } from "../../readers/python/events.js";
import { reportLoadFailures } from "../../readers/python/loading.js";
import { type Outcome, type Session, testProblemOf } from "../../readers/python/session.js";
import { isFile } from "../../system/files.js";
import { plural } from "../../text/clean.js";
import { compareText } from "../../text/order.js";
import { type FixtureFailure, isOfFixture, reportFixtures } from "./fixtures.js";
import { fileOf, junitName, nameOf, selectorOf } from "./names.js";

const FILES_LISTED = 10;

export function report(session: Session): void {
  const { emit, outcomes } = session;
  const ofFixtures: FixtureFailure[] = [];
  const states = new Map<Outcome, "passed" | "skipped" | "failed" | "flaky" | "invalid">();
  // Sort, so that the order does not depend on the seed or the workers.
  outcomes.sort(
    ({ node: a }, { node: b }) =>
      compareText(a.path[0] ?? "", b.path[0] ?? "") ||
      (a.line ?? 0) - (b.line ?? 0) ||
      (a.line ? compareText(a.path.join(), b.path.join()) : 0),
  );
  for (const outcome of outcomes) {
    const { node, state, crash } = outcome;
    const lasting = withoutEcho(outcome.failures.filter(({ isRetried }) => !isRetried));
    const isFlaky = lasting.length === 0 && state === "passed";
    for (const failed of isFlaky ? outcome.failures.slice(0, 1) : lasting) {
      const problem = testProblem(session, outcome, failed);
      if (!isFlaky && isOfFixture(failed)) ofFixtures.push({ outcome, failed, problem });
      else emit({ type: "problem", node, phase: "call", problem });
    }
    if (crash) emit({ type: "problem", node, phase: "call", problem: workerCrash(session, outcome, crash) });
    const hasFailed = crash || lasting.some((it) => it.phase === "setup" || !isOfFixture(it));
    if (state !== "running" || crash)
      states.set(outcome, hasFailed ? "failed" : isFlaky ? "flaky" : (state as "passed"));
  }
  for (const outcome of reportFixtures(session, ofFixtures)) states.set(outcome, "invalid");
  for (const [{ node, ms, order }, state] of states) emit({ type: "end", node, state, ms, order });

  reportLoadFailures(session, {
    tool: "pytest",
    refOf: (failed, cwd, failsAlone) => refOfPath(session, failed, cwd, failsAlone),
    junitNamesOf: ({ nodeId }) => (nodeId === undefined ? [] : [junitName(session, nodeId)]),
  });
  if (session.missedCoverage)
    emit({ type: "problem", phase: "teardown", problem: coverageProblem(session, session.missedCoverage) });
}

/** Drops a test's own failure if it only says that its subtests failed. */
function withoutEcho(failures: Failed[]): Failed[] {
  const hasSubtests = failures.some(({ subtest }) => subtest);
  const isEcho = ({ subtest, phase, problem }: Failed): boolean => !subtest && phase === "call" && !problem.type;
  return failures.filter((it) => !hasSubtests || !isEcho(it));
}

function testProblem(session: Session, { node }: Outcome, failed: Failed): Problem {
  const { phase, subtest, volatileRows, problem: error } = failed;
  const problem = testProblemOf(session, error);
  if (volatileRows) node.row = { of: volatileRows };
  const kind = kindOf(failed);
  const part = subtest ?? (phase === "teardown" ? phase : undefined);
  const where = subtest ? `subtest ${subtest}` : part && ["teardown", error.culprit?.name ?? []].flat().join(" of ");
  const uncaptured = session.uncaptured && `Printed while the tests ran:\n${session.uncaptured}`;
  return {
    ...problem,
    kind,
    part,
    message: where ? `${problem.message}\n(in ${where})` : problem.message,
    output: [problem.output, uncaptured].filter(Boolean).join("\n"),
    // If no frame is in the project, the test's own file is the place.
    positions: [
      ...(problem.positions ?? []),
      ...(session.folder ? [{ path: node.path[0] as string, line: node.line ?? 1 }] : []),
    ],
    overridesFor(cwd) {
      const { testClass, name, file, key = "" } = nameOf(session, node, cwd);
      const identity = [testClass, name, part ?? ""];
      if (!volatileRows) return { identity };
      // The next run gives the row another ID, so only its function can be named.
      const path = node.path.with(-1, name.replace(/\[.*/s, ""));
      const keyPrefix = key.slice(0, key.length - name.length + name.indexOf("[") + 1);
      return {
        identity,
        ref: { modulePath: ".", testClass, name, file, keyPrefix, selector: selectorOf(session, path, cwd) },
      };
    },
  };
}

function kindOf({ phase, problem: { type, message = "", isAssertion, printed } }: Failed): FailureKind {
  // pytest-timeout, and pytest-forked.
  if (type === "Failed" && message.startsWith("Timeout ")) return "timeout";
  if (phase === "???") return "crash";
  return phase === "call" && (isAssertion || printed !== undefined) ? "failure" : "error";
}

/** A crashed worker gets the identity that the same crash has without xdist. */
function workerCrash(session: Session, { node }: Outcome, crash: Problem): Problem {
  const overridesFor = (cwd: string): Partial<Failure> => {
    const { testClass, name, file, key } = nameOf(session, node, cwd);
    const selector = selectorOf(session, node.path, cwd, { needsWorker: !crash.message });
    return {
      scope: "build",
      message: `an xdist worker died while ${testClass}#${name} was running${crash.message && `: ${crash.message}`}`,
      idWords: [simpleName(testClass), name, "crash"],
      identity: [testClass, name],
      test: undefined,
      ref: { modulePath: ".", testClass, name, file, line: node.line, key, selector },
    };
  };
  return { ...crash, kind: "crash", part: "worker", overridesFor };
}

/** The tests of a file or folder. A top-level conftest.py blocks all tests. */
function refOfPath(session: Session, { path }: LoadFailed, cwd: string, failsAlone: boolean): TestRef {
  const all = { modulePath: ".", testClass: "", name: "" };
  const file = path && fileOf(session, path, cwd);
  if (!path || file === "." || path === session.options?.rootdir) return { ...all, keyPrefix: "", selector: ["{}"] };
  const isFolder = session.folder ? !isFile(resolve(path)) : !path.includes(".");
  const selector = selectorOf(session, [path], cwd).slice(0, failsAlone ? 2 : 1);
  return { ...all, file, keyPrefix: isFolder ? `${file}/` : undefined, selector };
}

function coverageProblem({ uncovered = [] }: Session, message: string): Problem {
  const files = uncovered.toSorted((a, b) => b.count - a.count);
  const all = files.map(
    ({ path, count, lines }) => `${path}: ${plural(count, "statement")} not covered${lines ? `, at ${lines}` : ""}`,
  );
  return {
    kind: "threshold",
    message,
    evidence: [
      ...all.slice(0, FILES_LISTED),
      ...(all.length > FILES_LISTED ? [`and ${all.length - FILES_LISTED} more files`] : []),
    ],
    trace: all.join("\n") || undefined,
    positions: files.flatMap(({ path, lines }) => (lines ? { path, line: Number.parseInt(lines, 10) } : [])),
    overrides: { testClass: "coverage", testName: "", identity: ["coverage"], idWords: ["pytest", "threshold"] },
  };
}
