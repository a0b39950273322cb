// The events for what went wrong in a package whose binary ran.
import { framePositions, goErrors } from "../../languages/go.js";
import type { Emit, Node, Problem } from "../../model/events.js";
import { SPEC } from "./commands.js";
import { complaintsIn, lastLines, problemOfError } from "./complaints.js";
import { type Death, deathsOf, hasDied, placesOfWork, runningTests } from "./deaths.js";
import { failedSpecs } from "./ginkgo.js";
import type { Layout } from "./layout.js";
import { packageNode, refOf, testNode } from "./names.js";
import { type GoTest, innermost, namesAbove, type PackageRun, textOf, topLevelOf } from "./package-run.js";

/** Ctrl-C and `--max-time` end the test binaries too, which is no fault of theirs. */
const SIGNALLED = /^(?:SIGQUIT: quit|signal: (?:interrupt|terminated|hangup))$/m;
const FUZZ_INPUT = /^ +Failing input written to \S*fuzz[\\/]\w+[\\/](\w+)$/m;
/** Where a trace starts, which a finding holds apart from the output. */
const TRACE_START = /^(?:panic|fatal error|SIGQUIT):(?: |$)/m;
const SHORT_OUTPUT = 2000;

export function wasStopped({ verdict, output, open }: PackageRun): boolean {
  return !verdict || [output, ...[...open.values()].map((it) => it.output)].some((it) => SIGNALLED.test(textOf(it)));
}

/** Says whether anything failed. */
export function emitProblems(run: PackageRun, layout: Layout, emit: Emit): boolean {
  const { importPath, failed } = run;
  const isStopped = wasStopped(run);
  // A log may be cut off after the last words.
  const hasLastWords = !run.verdict && goErrors(textOf(run.lastWords)).some(({ type }) => type !== "SIGQUIT");
  const deaths = (isStopped ? hasLastWords : hasDied(run)) ? deathsOf(run, layout) : [];
  const blamed = new Map(deaths.map((death) => [death.test?.name, death]));
  const leaves = new Set(innermost([...failed.values()]));
  const fail = (test: GoTest, name: string, problems: Problem[]): void => {
    const node = testNode(importPath, name);
    const output = [...contextOf(test, run), test.output].map((it) => textOf(it).split(TRACE_START, 1)[0]?.trimEnd());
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
    const output = textOf(test.output);
    const around = textOf(failed.get(topLevelOf(test.name))?.before);
    const specs = specProblems(test, `${textOf(test.before)}\n${output}`, run, layout);
    const problems = specs.length > 0 ? specs : complaintsIn(output, around, importPath, layout, !leaves.has(test));
    // From now on the input that the fuzzer found is a subtest.
    const input = FUZZ_INPUT.exec(output)?.[1];
    fail(test, input ? `${test.name}/${input}` : test.name, problems);
  }
  for (const { problem, test, needsAll } of deaths) {
    const overrides = {
      ...(needsAll && { ref: refOf(packageNode(importPath), layout) }),
      isNeverFlaky: isRace(problem),
    };
    if (test) fail(test, test.name, [{ ...problem, overrides }]);
    else emitForPackage(run, layout, emit, problem, "load");
  }
  if (isStopped && deaths.length === 0) emitUnfinished(run, layout, emit);
  if (failed.size > 0 || deaths.length > 0) return true;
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

/** Of `TestMain`, of an `init`, or of one of several tests at work. */
function emitForPackage(
  run: PackageRun,
  layout: Layout,
  emit: Emit,
  problem: Death["problem"],
  phase: "load" | "teardown",
): void {
  const main = run.open.size === 0 ? layout.declarationOf(run.importPath, "TestMain") : undefined;
  const node: Node = { ...packageNode(run.importPath), ...main };
  const output = problem.trace ? undefined : textOf(run.output) || undefined;
  const overrides = { isNeverFlaky: isRace(problem) };
  emit({ type: "problem", node, phase, problem: { ...problem, output, overrides } });
}

/** Every test passed, and then a check for leaks or a clean-up failed the package. */
function lateProblem(run: PackageRun, layout: Layout): Problem {
  const output = textOf(run.output).trim();
  const error = goErrors(output).find(({ type }) => type);
  if (error) return { ...problemOfError(error, layout), kind: "error" };
  const said = output.length < SHORT_OUTPUT ? output : (/^goleak: .*\n.*/m.exec(output)?.[0] ?? lastLines(output));
  const message = `the package failed, though no test did${said && `: ${said}`}`;
  return { kind: "error", message, positions: layout.resolve(framePositions(output)) };
}

function emitUnfinished(run: PackageRun, layout: Layout, emit: Emit): void {
  const dump = textOf(run.lastWords);
  for (const test of runningTests(run)) {
    const node = testNode(run.importPath, test.name);
    const output = textOf(test.output).split(TRACE_START, 1)[0];
    const positions = placesOfWork(dump, test, layout);
    emit({ type: "begin", node });
    emit({ type: "lastWords", node, problem: { message: "", trace: dump || undefined, positions, output } });
  }
}
