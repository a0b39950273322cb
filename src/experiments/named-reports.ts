import type { Failure, Run } from "../model/run.js";
import { groupBy } from "../text/order.js";

/** Adds the results that `--reports` found to the runner's own. Such a report usually holds the same tests again. */
export function withNamedReports(own: Run, named: Run): Run {
  const byLastWord = groupBy(own.failures, lastWordOf);
  const added = named.failures.filter((failure) => {
    const twins = failure.advisory ? [] : (byLastWord.get(lastWordOf(failure)) ?? []);
    const twin = twins.find((it) => isNamed(it, failure)) ?? twins.find((it) => overlaps(it, failure));
    if (twin && !isNamed(twin, failure))
      twin.junitNames = [...(twin.junitNames ?? []), { className: failure.testClass, name: failure.testName }];
    return !twin && !own.failures.some((it) => it.scope !== "test" && isNamed(it, failure));
  });
  const sawTests = own.counts.total > 0;
  return {
    ...own,
    reportCount: own.reportCount + named.reportCount,
    counts: sawTests ? own.counts : named.counts,
    tests: own.tests.concat(sawTests ? added.flatMap(({ test }) => test ?? []) : named.tests),
    failures: own.failures.concat(
      added.map((it) => Object.assign(it, { step: own.runner === "generic" ? own.steps?.[0] : undefined })),
    ),
    diagnostics: [...own.diagnostics, ...named.diagnostics],
    secrets: [...(own.secrets ?? []), ...(named.secrets ?? [])],
    checks: [...(own.checks ?? []), ...(named.checks ?? [])],
    isAccountedFor: own.isAccountedFor && added.length === 0,
  };
}

function isNamed(own: Failure, { testClass, testName }: Failure): boolean {
  return [{ className: own.testClass, name: own.testName }, ...(own.junitNames ?? [])].some(
    ({ className, name }) => className === testClass && name === testName,
  );
}

/** JUnit writers differ in how much of a test's path they put before its name, and in the separator. */
function overlaps(a: Failure, b: Failure): boolean {
  const [first, second] = [a, b].map(({ testName }) => wordsOf(testName).join(" ")) as [string, string];
  return first !== "" && second !== "" && (first.endsWith(second) || second.endsWith(first));
}

function lastWordOf({ testName }: Failure): string | undefined {
  return wordsOf(testName).at(-1);
}

function wordsOf(name: string): string[] {
  return name.match(/[\p{L}\p{N}_]+/gu) ?? [];
}
