// Works out why a test binary ended early (a panic, a timeout or an exit), and which test is to blame.

import { type GoFrame, goErrors, goStacks, isInTestCode, ownPositions } from "../../languages/go.js";
import type { Position, PrintedError } from "../../languages/printed-error.js";
import type { Problem } from "../../model/events.js";
import { keptText } from "../../readers/console/kept-output.js";
import { lastLines } from "../../text/clean.js";
import { unique } from "../../text/order.js";
import type { Layout } from "./layout.js";
import { type GoTest, innermost, type PackageRun, topLevelOf } from "./package-run.js";
import { problemOfError } from "./test-output.js";

export interface Crash {
  problem: Problem;
  /** The test to blame, where there is one. */
  test?: GoTest;
  /** The crash may recur only when the whole package runs. */
  needsWholePackage?: boolean;
}

/** A test that had less than this share of `-timeout` may finish in time when it runs alone. */
const FULL_SHARE = 0.9;
/** go rounds a test's time to seconds. */
const ROUNDING_MS = 500;
const TEST_FUNCTION = /\.((?:Test|Fuzz|Example|Benchmark)[^./]*)(?:\.[^/]*)?$/;

/** Whether the binary ended before its tests did. The status can be 0: https://github.com/golang/go/issues/39107 */
export function hasCrashed({ open, closing, verdict, endedCount, isVerbose }: PackageRun): boolean {
  return open.size > 0 || (!closing && (verdict === "FAIL" || (isVerbose === true && endedCount > 0)));
}

export function crashesOf(run: PackageRun, layout: Layout): Crash[] {
  const [error] = goErrors(keptText(run.crashOutput));
  if (error?.message.startsWith("test timed out after")) return timeouts(run, error, layout);
  const problem = error && problemOfError(error, layout);
  const [stack = []] = goStacks(error?.text ?? "");
  const panicked = panickedTest(run, stack);
  if (problem && panicked) return [{ problem: { ...problem, kind: "error" }, test: panicked }];

  const named = error?.message.includes("deadlock") ? [] : testFunctionsIn(stack);
  const isTracked = run.isVerbose || run.open.size > 0 || error?.message.includes(" in goroutine after ");
  const running = isTracked || named.length === 0 ? runningTests(run) : named.map((name) => ({ name }));
  // A goroutine may outlive the test that started it, and panic while another test runs.
  const suspects = named.length > 0 ? running.filter(({ name }) => named.includes(topLevelOf(name))) : running;
  const test = suspects.length === 1 ? suspects[0] : undefined;
  const needsWholePackage = problem?.type !== "panic" && suspects.length < running.length;
  return [{ problem: { ...(problem ?? exitProblem(run, test, suspects)), kind: "crash" }, test, needsWholePackage }];
}

/** The tests that were running and not paused. Without `-v`, only a goroutine dump names them. */
export function runningTests({ open, isVerbose, crashOutput }: PackageRun): GoTest[] {
  if (isVerbose || open.size > 0) return innermost([...open.values()].filter(({ isPaused }) => !isPaused));
  const stacks = goStacks(keptText(crashOutput)).filter((stack) => isOfTest(stack) && isInTestCode(stack));
  return unique(stacks.flatMap(testFunctionsIn)).map((name) => ({ name }));
}

function exitProblem(run: PackageRun, test: GoTest | undefined, running: GoTest[]): Problem {
  const names = running.map(({ name }) => name).join(", ");
  const idle =
    run.isVerbose && run.endedCount + run.open.size === 0 ? "before any test began" : "before its tests had ended";
  const lastOutput = lastLines([test?.output, run.output].map(keptText).join("\n"));
  const what = `the test binary exited${run.verdict === "ok" ? " with status 0" : ""} ${names ? `while running ${names}` : idle}`;
  return { message: lastOutput ? `${what}: ${lastOutput}` : what };
}

/** A panic fails a subtest and then its parents, and go prints it under the outermost one. This finds the subtest. */
function panickedTest({ failed }: PackageRun, stack: GoFrame[]): GoTest | undefined {
  const isRecovered = stack.some((frame) => /^testing\.(?:tRunner\.func|runExample)/.test(frame.function));
  const all = [...failed.values()];
  let test = isRecovered ? failed.get(topLevelOf(all.at(-1)?.name ?? "")) : undefined;
  const body = stack[stack.findLastIndex((frame) => frame.function === "testing.tRunner") - 1];
  if (body?.function.endsWith(`.${test?.name}`)) return test;
  for (let inner = test; inner; inner = all.findLast(({ name }) => name.startsWith(`${test?.name}/`))) test = inner;
  return test;
}

function timeouts(run: PackageRun, { message, text, positions }: PrintedError, layout: Layout): Crash[] {
  const [heading = "", , ...rows] = message.split("\n");
  const times = new Map(rows.map((row) => row.trim().split(" ") as [string, string]));
  const listed = [...times.keys()].map((name) => run.open.get(name) ?? { name });
  const running = listed.length > 0 ? innermost(listed) : runningTests(run);
  const timeOf = ({ name }: GoTest): number => millisecondsIn(times.get(name) ?? heading);
  const blame = (test: GoTest, words = heading): Crash => {
    const problem: Problem = {
      kind: "timeout",
      message: words,
      trace: text,
      positions: positionsInDump(text, test, layout),
    };
    return { problem, test };
  };
  const slow = running.filter((test) => timeOf(test) + ROUNDING_MS >= millisecondsIn(heading) * FULL_SHARE);
  if (slow.length > 0) return slow.map((test) => blame(test));
  const [longest] = running.toSorted((a, b) => timeOf(b) - timeOf(a));
  if (longest)
    return [{ ...blame(longest, `${heading}, some of which went to the tests before it`), needsWholePackage: true }];
  const anywhere = layout.resolve([...positions, ...ownPositions(goStacks(text).flat())]);
  return [{ problem: { kind: "timeout", message: heading, trace: text, positions: anywhere } }];
}

function millisecondsIn(text: string): number {
  const units: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };
  const parts = [...text.matchAll(/([\d.]{1,20})(ms|[hms])/g)];
  return parts.reduce((sum, [, amount, unit = ""]) => sum + Number(amount) * (units[unit] ?? 0), 0);
}

/** Where a test is blocked, from a dump of all goroutines. */
export function positionsInDump(dump: string, { name }: GoTest, layout: Layout): Position[] {
  const atWork = goStacks(dump).filter((stack) => isOfTest(stack) && isInTestCode(stack));
  const own = atWork.find((stack) => testFunctionsIn(stack).includes(topLevelOf(name)));
  // A subtest's function need not be named after the test, so a single running goroutine is taken to be it.
  return layout.resolve(ownPositions(own ?? (atWork.length === 1 ? atWork.flat() : [])));
}

function isOfTest(stack: GoFrame[]): boolean {
  return stack.some((frame) => frame.function === "testing.tRunner");
}

function testFunctionsIn(stack: GoFrame[]): string[] {
  const names = stack.flatMap(
    (frame) => (frame.path.endsWith("_test.go") && TEST_FUNCTION.exec(frame.function)?.[1]) || [],
  );
  // A method of a testify suite is named like a test, but is not one.
  return unique(names).filter((name) => name !== "TestMain" && !stack.some((it) => it.function.includes(`).${name}`)));
}
