// Splits tests into batches that one command can run, and runs the batches in turn.
import type { TestRef } from "../model/report.js";
import type { Run } from "../model/run.js";
import type { Project, Target } from "../model/runner.js";
import { joinRuns } from "../steps/join.js";
import { groupBy, unique } from "../text/order.js";
import { type ObserveOptions, observe, type Watch } from "./observe.js";

export function inBatches(project: Project, tests: TestRef[]): TestRef[][] {
  return [...groupBy(unique(tests), (test) => project.batchOf?.(test)).values()];
}

/** Starts the runs one after the other, until one is stopped, and joins them into one run. */
export async function runInTurn(starts: (() => Promise<Run>)[]): Promise<Run> {
  const runs: Run[] = [];
  for (const start of starts) if (!runs.at(-1)?.invocation?.stoppedBy) runs.push(await start());
  return joinRuns(runs as [Run, ...Run[]]);
}

/** Runs a target with as many commands as its tests need. */
export function runTarget(session: Watch, project: Project, target: Target, options: ObserveOptions): Promise<Run> {
  const parts = target.tests ? inBatches(project, target.tests).map((tests) => ({ ...target, tests })) : [target];
  return runInTurn(
    parts.map((part) => async () => {
      const run = await observe(session, project.command(part), { ...options, target: part });
      if (parts.length === 1) return run;
      if (run.counts.total === run.counts.skipped)
        run.diagnostics.push({ code: "no_test_ran", message: "no test ran for one of the selectors" });
      // Drop the modules' states, since one command may skip a module that another builds.
      return { ...run, modules: run.modules.map(({ state: _ofOneRun, ...module }) => module) };
    }),
  );
}
