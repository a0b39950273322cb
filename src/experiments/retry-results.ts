import type { Step } from "../model/report.js";
import type { Failure, Run } from "../model/run.js";
import { countTest, isIn } from "../model/tests.js";
import { fingerprintOf } from "../triage/finding.js";

/**
 * Merges a second run of a whole step into the first. A failure becomes flaky only if its test was seen passing. A test
 * that had not run takes its new state, and new failures are added.
 */
export function mergeRetry(run: Run, step: Step, again: Run): void {
  const own = run.failures.filter((it) => it.step === step);
  const ran = again.tests.filter(({ state }) => state === "passed" || state === "failed");
  const back = new Set(again.failures.map(fingerprintOf));
  for (const failure of own) {
    const { scope, ref, test, isNeverFlaky } = failure;
    if (scope === "class" && !test && ref && !isNeverFlaky && !back.has(fingerprintOf(failure)))
      failure.flaky ||= again.end.state !== "cut_short" && ran.some((it) => isIn(ref, it));
  }

  const known = new Map(run.tests.map((test) => [test.key, test]));
  const certain = new Set(own.flatMap(({ isNeverFlaky, test }) => (isNeverFlaky ? [test] : [])));
  for (const test of ran) {
    const before = known.get(test.key);
    if (before?.state === "failed" && test.state === "passed" && !certain.has(before)) {
      countTest(run.counts, "failed", -1);
      countTest(run.counts, "flaky");
      before.state = "flaky";
    } else if (before?.state === "invalid" || (test.state === "failed" && (!before || before.state === "passed"))) {
      // A test that passed before and fails now is flaky too, but the step then has had no clean run.
      const state = before?.state === "invalid" ? test.state : "flaky";
      countTest(run.counts, before?.state ?? "passed", -1);
      countTest(run.counts, state);
      test.state = state;
      run.tests = [...run.tests.filter((it) => it !== before), test];
      run.failures = [
        ...run.failures.filter((it) => !before || it.test !== before),
        ...ofStep(again.failures.filter((it) => it.test === test)),
      ];
    }
  }
  // Add new failures outside any test, such as that of a leak check which the failed test had hidden.
  const seen = new Set(own.map(fingerprintOf));
  run.failures.push(...ofStep(again.failures.filter((it) => !it.test && !seen.has(fingerprintOf(it)))));

  function ofStep(failures: Failure[]): Failure[] {
    return failures.map((it) => Object.assign(it, { step }));
  }
}
