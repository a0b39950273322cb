// A test is flaky only if it fails and passes among the same tests, since a test that another one breaks also passes
// alone. So failed tests first run alone, which is cheap and confirms most. If any passes, its whole step runs again.

import type { Command } from "../model/command.js";
import type { Step, TestRef } from "../model/report.js";
import { type Failure, isFlaky, type Run } from "../model/run.js";
import type { Project, Target } from "../model/runner.js";
import { isIn } from "../model/tests.js";
import { RUNNERS } from "../runners/list.js";
import { projectOfStep } from "../steps/commands.js";
import { inBatches } from "./batches.js";
import { type ObserveOptions, observe, type Watch } from "./observe.js";
import { mergeRetry } from "./retry-results.js";

const MOST_FAILURES = 50;

/** Runs a command, then its failed tests again with the same seed, up to `retries` times. */
export async function runWithRetries(session: Watch, command: Command, options: ObserveOptions): Promise<Run> {
  const { retries = 0 } = options;
  const run = await observe(session, command, options);
  const failed = (run.steps ?? []).filter(({ result }) => result === "failed");
  if (retries === 0 || failed.length === 0) return run;

  const retried = openFailures(run).length;
  let passes = 0;
  for (const step of failed) {
    const runner = [session.runner, ...RUNNERS].find((it) => it?.name === step.tool);
    if (runner && openFailures(run, step).length === 0) continue;
    const project = runner && projectOfStep(runner, session.projectRoot, step.detail);
    if (project?.handles?.retries) continue;
    const reason = project ? reasonToSkip(run, step, project) : openFailures(run, step).length > 0 && UNKNOWN_TOOL;
    if (reason) {
      session.onNotice?.(`Failed tests were not retried: ${reason}.`);
      run.retry = { ran: false, reason };
    }
    if (reason || !project) continue;
    for (let pass = 1; pass <= retries && step.result === "failed" && !run.invocation?.stoppedBy; pass += 1) {
      passes = Math.max(passes, pass);
      await retryStep(session, run, step, project);
    }
  }
  if (passes === 0) return run;
  run.healed = run.isAccountedFor && failed.every(({ result }) => result === "passed");
  run.retry = {
    ran: true,
    passes,
    retried,
    confirmed: openFailures(run).length,
    flaky: run.failures.filter(isFlaky).length,
  };
  return run;
}

const UNKNOWN_TOOL = "whyfail does not know how this command selects a test";

async function retryStep(session: Watch, run: Run, step: Step, project: Project): Promise<void> {
  const seed = step.detail?.seed;
  const attempt = async (target: Target): Promise<Run> => {
    // The reports that `--reports` names belong to the first run.
    const options = { target: target.tests && target, keepTests: true, fresh: true };
    const again = await observe({ ...session, reportGlobs: [] }, project.command(target), options);
    if (again.invocation?.stoppedBy) {
      const invocation = { ...again.invocation, command: run.invocation?.command };
      Object.assign(run, { invocation, end: again.end, unfinished: again.unfinished });
    }
    return again;
  };
  const refs = openFailures(run, step).flatMap((it) => (it.isNeverFlaky ? [] : (refOf(it) ?? [])));
  for (const tests of inBatches(project, refs)) {
    const alone = await attempt({ tests, seed });
    if (run.invocation?.stoppedBy) return;
    const passed = alone.tests.filter(({ state }) => state === "passed" || state === "flaky");
    const isBack = (ref: TestRef): boolean => alone.failures.some((it) => it.ref && it.ref.testClass === ref.testClass);
    if (!tests.some((ref) => passed.some((it) => isIn(ref, it)) && !isBack(ref))) continue;

    const whole = await attempt({ seed });
    if (run.invocation?.stoppedBy) return;
    mergeRetry(run, step, whole);
    const isClean = whole.invocation?.exitStatus === 0 && whole.end.state !== "cut_short";
    if (isClean && run.failures.every((it) => it.step !== step || it.advisory || isFlaky(it))) step.result = "passed";
    return;
  }
}

function refOf({ ref, test }: Failure): TestRef | undefined {
  return ref ?? test;
}

function openFailures({ failures }: Run, step?: Step): Failure[] {
  return failures.filter((it) => (!step || it.step === step) && it.scope !== "build" && refOf(it) && !isFlaky(it));
}

function reasonToSkip(run: Run, step: Step, project: Project): string | undefined {
  if (run.invocation?.stoppedBy || step.detail?.isCutShort) return "the run was cut short";
  const failures = openFailures(run, step).filter(({ test }) => test?.state !== "invalid").length;
  const tooMany = failures > MOST_FAILURES ? `there are more than ${MOST_FAILURES} failures` : undefined;
  return step.detail?.noRetry ?? project.cannot?.select ?? tooMany;
}
