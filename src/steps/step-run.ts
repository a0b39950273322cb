// What one step did: its tests, its failures, and whether it came to its end.

import type { KnownDiagnostic } from "../model/diagnostics.js";
import type { StepDetail, TestResult, TestState } from "../model/report.js";
import { type End, type Execution, type Failure, isReal, type Run } from "../model/run.js";
import { countTest } from "../model/tests.js";
import { emptyRun } from "../readers/reports/empty-run.js";
import { throughScript } from "../scripts/preparation.js";
import { compareTests, compareText } from "../text/order.js";
import { crashesOf, unfinishedTests } from "./crashes.js";
import { failureOfStep, failuresOfNode } from "./failures.js";
import { addToRun } from "./join.js";
import { type Named, nameNode, type StepContext } from "./names.js";
import { type Entry, hasEnded, holdersOf, keyOf, type StepRecord } from "./record.js";

export interface StepOptions {
  projectRoot: string;
  keepTests: boolean;
  execution?: Execution;
}

export function runOfStep(record: StepRecord, context: StepContext, options: StepOptions): Run {
  const { step } = context;
  const { execution } = options;
  const run = record.additions.reduce(addToRun, record.result ?? runOfEvents(record, context, options));
  if (!execution?.stoppedBy) {
    run.failures = run.failures.concat(crashesOf(run, context, execution));
    run.unfinished = undefined;
  }
  for (const failure of run.failures) failure.step = step;
  if (step.detail) addScriptToCommands(run, step.detail);
  const hasFailed = run.failures.some(isReal);
  const isBad = hasFailed || Boolean(record.close?.status) || run.loggedOutcome === "failed";
  step.result = isBad ? "failed" : run.end.state === "cut_short" ? "unknown" : "passed";
  if (step.detail) step.detail.isCutShort = run.end.state === "cut_short";
  return { ...run, steps: run.steps ?? [step] };
}

/** The commands so far start the tool directly, so this adds what the user's script builds first. */
function addScriptToCommands({ failures, unfinished = [] }: Run, detail: StepDetail): void {
  if (!detail.preparation && !detail.wrappers?.length) return;
  for (const it of new Set([...failures, ...unfinished, ...unfinished.map(({ overrides }) => overrides)]))
    if (it?.reproduce) it.reproduce = throughScript(it.reproduce, detail);
}

function runOfEvents(record: StepRecord, context: StepContext, { projectRoot, keepTests }: StepOptions): Run {
  const { opening, counts, close } = record;
  const run = emptyRun(opening.tool, projectRoot, []);
  const modules = new Map([[context.module.path, context.module]]);
  const entries = [...record.entries.values()].filter(
    (it) => it.problems || (it.node.kind === "test" && isListed(it, keepTests)),
  );
  const failedHolders = holdersOf(entries.filter(({ state }) => state === "failed"));
  // Sorted, so that the order does not depend on the seed or the scheduler.
  const named = entries
    .map((entry) => ({ entry, names: nameNode(entry.node, context) }))
    .sort(
      (a, b) => compareTests(a.names.ref, b.names.ref) || compareText(a.names.ref.key ?? "", b.names.ref.key ?? ""),
    );
  const failures = new Map<Entry, Failure[]>();
  run.counts = { ...counts };
  for (const { entry, names } of named) {
    modules.set(names.module.path, names.module);
    const test = entry.node.kind === "test" ? testOf(entry, names) : undefined;
    if (test) run.tests.push(test);
    if (test && !hasEnded(entry)) countTest(run.counts, "failed");
    // A failed test with no problem of its own gets a failure only if none of its subtests failed.
    const isSilent = test?.state === "failed" && !failedHolders.has(keyOf(entry.node));
    if (entry.problems || isSilent) failures.set(entry, failuresOfNode(entry, names, test, context));
  }
  for (const [{ state, node }, own] of failures) {
    const holder = state === "invalid" && record.entries.get(keyOf({ ...node, path: node.path.slice(0, -1) }));
    for (const failure of own)
      run.failures.push(holder ? { ...failure, causedBy: failures.get(holder)?.[0] } : failure);
  }
  for (const problem of record.problems) run.failures.push(failureOfStep(problem, context));
  const unfinished = unfinishedTests(record, context).sort((a, b) => compareTests(a.ref, b.ref));
  const end = endOfStep(record, unfinished.length > 0);
  const isOwnModule = ({ path }: { path: string }): boolean =>
    opening.module !== undefined || path !== "." || run.failures.some((it) => it.modulePath === ".");
  const known = record.modules.size > 0 ? [...modules.values()].filter(isOwnModule) : [...modules.values()];
  return {
    ...run,
    end,
    unfinished,
    modules: [...new Map([...known, ...record.modules.values()].map((it) => [it.path, it])).values()].sort((a, b) =>
      compareText(a.path, b.path),
    ),
    diagnostics: notesOf(record, end),
    durationUs: Math.round(record.ms * 1000),
    reportCount: close ? 1 : 0,
    seed: opening.seed,
  };
}

function isListed(entry: Entry, keepTests: boolean): boolean {
  return hasEnded(entry) && (keepTests || ["failed", "flaky", "invalid"].includes(entry.state));
}

/** A test that reported a problem and never ended has failed. */
function testOf(entry: Entry, { ref, occurrence, row, tags, describe }: Named): TestResult {
  const state: TestState = hasEnded(entry) ? entry.state : "failed";
  const { ms = 0, order, logs } = entry;
  return {
    state,
    ...ref,
    key: ref.key as string,
    durationUs: Math.round(ms * 1000),
    order,
    occurrence,
    row,
    tags,
    describe,
    logs,
  };
}

function endOfStep({ opening, close, plan, counts }: StepRecord, hasUnfinished: boolean): End {
  const left = plan ? plan.tests - counts.total : 0;
  const reason = close?.cutShort ?? (hasUnfinished && "a test process ended before its tests did");
  if (reason) return { state: "cut_short", reason };
  if (!close) return { state: "cut_short", reason: `${opening.tool} ended before it had run its tests` };
  if (left <= 0) return { state: "finished" };
  return {
    state: "cut_short",
    reason: [`${left} of ${plan?.tests} tests did not run`, plan?.advice].filter(Boolean).join("; "),
  };
}

/** Without this note, the count of tests would read as if all had run. */
function notesOf({ close, counts }: StepRecord, end: End): KnownDiagnostic[] {
  return end.state === "cut_short" && close && counts.total > 0 ? [{ code: "cut_short", message: end.reason }] : [];
}
