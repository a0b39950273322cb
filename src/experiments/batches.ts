import type { TestCounts, TestRef } from "../model/report.js";
import type { Run } from "../model/run.js";
import type { Project, Target } from "../model/runner.js";
import { groupBy, unique } from "../text/order.js";
import { type ObserveOptions, observe, type Session } from "./observe.js";

export function inBatches(project: Project, tests: TestRef[]): TestRef[][] {
  return [...groupBy(unique(tests), (test) => project.batchOf?.(test)).values()];
}

/** Runs a target with as many commands as its tests need, and gives them as one run. */
export async function runTarget(session: Session, target: Target, options: ObserveOptions): Promise<Run> {
  const { project } = session;
  const parts = target.tests ? inBatches(project, target.tests).map((tests) => ({ ...target, tests })) : [target];
  const runs: Run[] = [];
  for (const part of parts) {
    if (runs.at(-1)?.invocation?.stoppedBy) break;
    runs.push(await observe(session, project.command(part), { ...options, target: part }));
  }
  return runs.reduce(join);
}

/** The worse of the two speaks for both. */
function join(first: Run, second: Run): Run {
  const worse = second.invocation?.stoppedBy || !first.invocation?.exitStatus ? second : first;
  const counts = { ...first.counts };
  for (const [state, count] of Object.entries(second.counts) as [keyof TestCounts, number | undefined][])
    if (count) counts[state] = (counts[state] ?? 0) + count;
  const both = <T>(list: (run: Run) => T[] | undefined): T[] => [first, second].flatMap((run) => list(run) ?? []);
  const noTest = { code: "no_test_ran", message: "no test ran for one of the selectors" } as const;
  const lacksTests = [first, second].some(({ counts: { total, skipped } }) => total === skipped);
  return {
    ...worse,
    end: [first.end, second.end].find(({ state }) => state === "cut_short") ?? worse.end,
    modules: [...new Map(both((it) => it.modules).map((module) => [module.path, module])).values()].map(
      ({ state: _ofOneRun, ...module }) => module,
    ),
    counts,
    reportCount: first.reportCount + second.reportCount,
    durationUs: first.durationUs + second.durationUs,
    tests: both((it) => it.tests),
    failures: both((it) => it.failures),
    unfinished: both((it) => it.unfinished),
    checks: both((it) => it.checks),
    secrets: both((it) => it.secrets),
    diagnostics: [...both((it) => it.diagnostics), ...(lacksTests ? [noTest] : [])],
  };
}
