// Emits the failures of a package whose test binary ran.

import { framePositions, goErrors } from "../../languages/go.js";
import type { Emit, Node, Problem } from "../../model/events.js";
import { keptText } from "../../readers/console/kept-output.js";
import { lastLines } from "../../text/clean.js";
import { SPEC } from "./commands.js";
import { type Crash, crashesOf, hasCrashed, positionsInDump, runningTests } from "./crashes.js";
import { failedSpecs } from "./ginkgo.js";
import type { Layout } from "./layout.js";
import { packageNode, refOf, testNode } from "./names.js";
import { type GoTest, innermost, namesAbove, type PackageRun, topLevelOf } from "./package-run.js";
import { problemOfError, problemsIn } from "./test-output.js";

/** Ctrl-C and `--max-time` also end the test binaries, which is not a crash. */
const SIGNALLED = /^(?:SIGQUIT: quit|signal: (?:interrupt|terminated|hangup))$/m;
const FUZZ_INPUT = /^ +Failing input written to \S*fuzz[\\/]\w+[\\/](\w+)$/m;
/** Where a stack trace starts. A finding keeps the trace apart from the output. */
const TRACE_START = /^(?:panic|fatal error|SIGQUIT):(?: |$)/m;
const SHORT_OUTPUT = 2000;

export function wasStopped({ verdict, output, open }: PackageRun): boolean {
  return !verdict || [output, ...[...open.values()].map((it) => it.output)].some((it) => SIGNALLED.test(keptText(it)));
}

/** Returns whether anything failed. */
export function emitProblems(run: PackageRun, layout: Layout, emit: Emit): boolean {
  const { importPath, failed } = run;
  const isStopped = wasStopped(run);
  // A log may be cut off right after a panic.
  const endsInPanic = !run.verdict && goErrors(keptText(run.crashOutput)).some(({ type }) => type !== "SIGQUIT");
  const crashes = (isStopped ? endsInPanic : hasCrashed(run)) ? crashesOf(run, layout) : [];
  const blamed = new Map(crashes.map((crash) => [crash.test?.name, crash]));
  const leaves = new Set(innermost([...failed.values()]));
  const fail = (test: GoTest, name: string, problems: Problem[]): void => {
    const node = testNode(importPath, name);
    const output = [...contextOf(test, run), test.output].map((it) => keptText(it).split(TRACE_START, 1)[0]?.trimEnd());
    const printed = output.filter(Boolean).join("\n") || undefined;
    for (const problem of problems)
      emit({
        type: "problem",
        node,
        phase: "call",
        problem: { ...problem, output: problem.part ? undefined : printed },
      });
    emit({
      type: "end",
      node,
      state: test.outcome === "flaky" ? "flaky" : "failed",
      ms: test.ms,
      order: test.order ?? run.endedCount + 1,
    });
  };

  for (const test of failed.values()) {
    if (blamed.has(test.name)) continue;
    const output = keptText(test.output);
    const around = keptText(failed.get(topLevelOf(test.name))?.before);
    const specs = specProblems(test, `${keptText(test.before)}\n${output}`, run, layout);
    const problems = specs.length > 0 ? specs : problemsIn(output, around, importPath, layout, !leaves.has(test));
    // The fuzzer saves the failing input, which from then on runs as a subtest.
    const input = FUZZ_INPUT.exec(output)?.[1];
    fail(test, input ? `${test.name}/${input}` : test.name, problems);
  }
  for (const { problem, test, needsWholePackage } of crashes) {
    const overrides = {
      ...(needsWholePackage && { ref: refOf(packageNode(importPath), layout) }),
      isNeverFlaky: isRace(problem),
    };
    if (test) fail(test, test.name, [{ ...problem, overrides }]);
    else emitForPackage(run, layout, emit, problem, "load");
  }
  if (isStopped && crashes.length === 0) emitUnfinished(run, layout, emit);
  if (failed.size > 0 || crashes.length > 0) return true;
  const isLate =
    !isStopped && (run.verdict === "FAIL" || (run.endedCount > 0 && run.closing === "FAIL" && run.verdict !== "ok"));
  if (isLate) emitForPackage(run, layout, emit, lateProblem(run, layout), "teardown");
  return isLate;
}

function isRace({ type, message }: Problem): true | undefined {
  return type === "data race" || message.startsWith("concurrent map ") || undefined;
}

/** What its parents printed, outermost first. */
function contextOf({ name, before }: GoTest, { failed }: PackageRun): GoTest["output"][] {
  const parents = namesAbove(name)
    .reverse()
    .flatMap((it) => failed.get(it) ?? []);
  return [parents[0]?.before ?? before, ...parents.map(({ output }) => output)];
}

function specProblems({ name: suite }: GoTest, output: string, { importPath }: PackageRun, layout: Layout): Problem[] {
  const ref = refOf(testNode(importPath, suite), layout);
  return failedSpecs(output).map(({ name, isSpec, problem }) => ({
    ...problem,
    positions: layout.resolve(problem.positions ?? []),
    part: name,
    overrides: {
      testName: `${suite} ${name}`,
      ref: { ...ref, selector: [...(ref.selector ?? []), ...(isSpec ? [SPEC + name] : [])] },
      junitNames: undefined,
    },
  }));
}

/** A problem of `TestMain`, of an `init`, or of an unknown one among several running tests. */
function emitForPackage(
  run: PackageRun,
  layout: Layout,
  emit: Emit,
  problem: Crash["problem"],
  phase: "load" | "teardown",
): void {
  const main = run.open.size === 0 ? layout.declarationOf(run.importPath, "TestMain") : undefined;
  const node: Node = { ...packageNode(run.importPath), ...main };
  const output = problem.trace ? undefined : keptText(run.output) || undefined;
  const overrides = { isNeverFlaky: isRace(problem) };
  emit({ type: "problem", node, phase, problem: { ...problem, output, overrides } });
}

/** Every test passed, and then a check for leaks or a clean-up failed the package. */
function lateProblem(run: PackageRun, layout: Layout): Problem {
  const output = keptText(run.output).trim();
  const error = goErrors(output).find(({ type }) => type);
  if (error) return { ...problemOfError(error, layout), kind: "error" };
  const text = output.length < SHORT_OUTPUT ? output : (/^goleak: .*\n.*/m.exec(output)?.[0] ?? lastLines(output));
  const message = `the package failed, though no test did${text && `: ${text}`}`;
  return { kind: "error", message, positions: layout.resolve(framePositions(output)) };
}

function emitUnfinished(run: PackageRun, layout: Layout, emit: Emit): void {
  const dump = keptText(run.crashOutput);
  for (const test of runningTests(run)) {
    const node = testNode(run.importPath, test.name);
    const output = keptText(test.output).split(TRACE_START, 1)[0];
    const positions = positionsInDump(dump, test, layout);
    emit({ type: "begin", node });
    emit({ type: "unfinished", node, problem: { message: "", trace: dump || undefined, positions, output } });
  }
}
