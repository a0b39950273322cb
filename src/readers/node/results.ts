// Turns the results of a test file into events, for both the probe and the console readers.
import type { Emit, Problem } from "../../model/events.js";
import { firstLine } from "../../text/clean.js";
import { groupBy } from "../../text/order.js";
import { maskPositions, maskVolatile } from "../../text/volatile.js";
import { createLocator } from "../locate/locator.js";
import { groupNode, type Naming, namer, refOfChangingTitle, testNode } from "./names.js";
import type { BrokenGroup, FileResult, RawError, RawTest, TestFile } from "./probe-events.js";
import { problemOf } from "./problem.js";
import { mayChange } from "./rows.js";
import { isIn, withSetUpFailures } from "./set-up.js";

export const idOf = ({ names }: { names: string[] }): string => names.join("\n");

/** Returns the tests as they were counted. */
export function emitFile(emit: Emit, given: FileResult, naming: Naming): RawTest[] {
  const { nodeTool, keepsTests } = naming;
  const { tests, broken, output, ...file } = withSetUpFailures(withLostTests(given), nodeTool);
  for (const group of broken) emitGroup(emit, file, { ...group, output: group.output ?? output });
  const titles = new Set(tests.filter((it) => !hasPassed(it)).map(({ names }) => names.at(-1)));
  // Passed tests that share a title with a failed one are needed to number it.
  const isNamed = (test: RawTest): boolean => keepsTests || titles.has(test.names.at(-1));
  emitCount(
    emit,
    file,
    tests.filter((it) => !isNamed(it)),
  );
  for (const namesakes of groupBy(tests.filter(isNamed), idOf).values()) {
    for (const [at, test] of namesakes.entries()) {
      const node = testNode(file, test, namesakes.length > 1 ? at + 1 : undefined, tests);
      for (const error of test.errors ?? []) {
        const problem: Problem = { ...problemOf(error), output: test.output ?? output };
        if (mayChange(test)) problem.overridesFor = (cwd) => ({ ref: refOfChangingTitle(namer(naming)(node, cwd)) });
        // A syntax error inside a running test is an ordinary error, and not a compile error.
        if (problem.kind === "compile") problem.kind = "error";
        if (test.state !== "invalid") emit({ type: "problem", node, phase: "call", problem });
      }
      const state = test.wasRetried ? "flaky" : isFailedBy(test, tests, namesakes.length) ? "invalid" : test.state;
      emit({ type: "end", node, state, ms: test.ms, order: test.order });
    }
  }
  return tests;
}

function hasPassed({ state, wasRetried }: RawTest): boolean {
  return state === "passed" && !wasRetried;
}

/** Counts passed tests. The first one carries the time of them all. */
function emitCount(emit: Emit, file: TestFile, passed: RawTest[]): void {
  const [first] = passed;
  if (!first) return;
  emit({
    type: "end",
    node: testNode(file, first),
    state: "passed",
    ms: passed.reduce((sum, { ms = 0 }) => sum + ms, 0),
  });
  emit({ type: "count", state: "passed", tests: passed.length - 1 });
}

/** Whether a test failed only because of its subtests, in a case where the fold cannot see that from the paths. */
function isFailedBy(test: RawTest, tests: RawTest[], namesakes: number): boolean {
  if (!test.hasSubtests || test.state !== "failed" || test.errors) return false;
  return namesakes > 1 || !tests.some((it) => it.state === "failed" && isIn(test.names, it));
}

/** Marks the tests that a failed set-up kept from running. Vitest calls them skipped, and Mocha does not list them. */
function withLostTests(result: FileResult): FileResult {
  const lost = new Map(result.broken.flatMap((it) => it.lost).map((names) => [idOf({ names }), names]));
  if (lost.size === 0) return result;
  const tests = result.tests.map((it): RawTest => {
    const isLost = lost.delete(idOf(it)) && it.state === "skipped";
    return isLost ? { ...it, state: "invalid" } : it;
  });
  return { ...result, tests: [...tests, ...[...lost.values()].map((names) => ({ names, state: "invalid" as const }))] };
}

function emitGroup(emit: Emit, file: TestFile, group: BrokenGroup): void {
  const { errors, lost, output } = group;
  const node = groupNode(file, group, lost);
  const takesDown = lost.length > 0 ? lost.map((names) => testNode(file, { names })) : undefined;
  for (const error of errors)
    emit({ type: "problem", node, phase: "setup", problem: { ...problemOf(error), output, takesDown } });
}

/** An error outside every test. Its file is the one that was running, which most likely caused it. */
export function emitUnhandled(
  emit: Emit,
  file: string | undefined,
  error: RawError,
  naming: Naming,
  cwd: string,
): void {
  const problem: Problem = problemOf(error);
  const locator = createLocator(naming.projectRoot);
  const words = maskVolatile(maskPositions(firstLine(locator.shorten(problem.message))));
  const path = file ? naming.pathOf(file, cwd) : (locator.locate(problem.positions, cwd)?.file ?? "");
  problem.overrides = {
    testClass: path,
    testName: "unhandled error",
    idWords: [path || naming.nodeTool.name, "unhandled"],
    identity: [path, "unhandled", words],
  };
  const node = file ? groupNode({ file }, { names: [] }, [], `unhandled ${words}`) : undefined;
  emit({ type: "problem", node, phase: "teardown", problem });
}
