// What a run says about the finding, and about the tests around it.
import type { Finding, Report, TestRef, TestResult } from "../../../model/report.js";
import type { Project } from "../../../model/runner.js";
import { isIn } from "../../../model/tests.js";
import { oneLine, truncate } from "../../../text/clean.js";
import { compareTests } from "../../../text/order.js";
import { maskForCause, maskPositions } from "../../../text/volatile.js";
import { judgeReproduction } from "../../judge.js";
import type { Neighbour, Trial } from "../model.js";

/** `assert 3 == 4 + where 3 = len(environ({…}))` shows much that has no part in the failure. */
const PYTEST_EXPLANATION = /\s\+\s+(?:where|and) .*/s;
/** `'/tmp/whyfail.../cart.json'` is cut elsewhere in the copy. */
const SHORTENED_PATH = /(?<=['"])\/[^\s'"]{0,200}(?:\.\.\.|…)[^\s'"]{0,200}/g;

/** What a path of the user's begins with in the copy. */
const IN_THE_COPY = /(?:\/[\w.-]{1,100}){0,10}\/whyfail-[\w-]{1,40}\/fs(?=\/)/g;

/** What a run says about a finding. `again` must hold every test that ran. `isCode` knows the files that are no test's. */
export function outcomeOf(finding: Finding, earlier: Report, again: Report, isCode?: (file: string) => boolean): Trial {
  const { outcome, recurrences } = judgeReproduction(finding, earlier, again);
  if (outcome === "fixed") return { outcome: "passed" };
  if (outcome === "not_reached") return notReached(again, isCode);
  if (recurrences.length === 0) return { outcome: "failed" };
  // A test's fingerprint holds its name alone.
  const same = recurrences.find((it) => it.failureType === finding.failureType);
  if (!same) return { outcome: "neither", reason: `it fails in another way (${brief(recurrences[0] as Finding)})` };
  return { outcome: "failed", words: wordsOf(same), passedOnRetry: again.flaky.includes(same) };
}

/** The values that were compared count too, since a message may leave them out. */
export function wordsOf({ message = "", rootCause, assertion, evidence = [] }: Finding): string {
  const diff = evidence.filter((line) => /^\s*[-+]/.test(line));
  const text = [message.replace(PYTEST_EXPLANATION, ""), rootCause, assertion?.left, assertion?.right, ...diff].join(
    "\n",
  );
  return maskForCause(maskPositions(text.replace(IN_THE_COPY, "").replace(SHORTENED_PATH, "<path>")), true);
}

/** Of two tests that collide, either may be the one that fails. Whether another test took its place. */
export function hitAnother(finding: Finding, earlier: Report, again: Report): boolean {
  const known = new Set(earlier.findings.map(({ fingerprint }) => fingerprint));
  return again.findings.some(
    (it) => !known.has(it.fingerprint) && it.failureType === finding.failureType && wordsOf(it) === wordsOf(finding),
  );
}

function notReached({ findings, summary }: Report, isCode?: (file: string) => boolean): Trial {
  const first = findings.find(({ detail }) => detail.scope !== "test");
  const isSkipped = summary.tests.skipped > (summary.tests.excluded ?? 0);
  if (!first) return { outcome: "neither", reason: isSkipped ? "the test is skipped" : "the test is not there" };
  if (first.failureKind === "timeout")
    return { outcome: "neither", obstacle: "code", reason: "it does not end in time" };
  const obstacle = first.location && isCode?.(first.location.file) ? "code" : undefined;
  return { outcome: "neither", obstacle, reason: `the build does not get to it (${brief(first)})` };
}

function brief({ message, failureType, failureKind }: Finding): string {
  return truncate(oneLine(message ?? failureType ?? failureKind).replace(IN_THE_COPY, ""), 100);
}

export type TestNeighbour = Neighbour & { test: TestResult };

/** The other tests that shared a process with it. Without an order, any of them may have come before it. */
export function neighboursOf(
  ref: TestRef,
  tests: TestResult[],
  project: Project,
  weigh: (tests: TestResult[]) => number[],
): Pick<Trial, "before" | "after" | "declaredBefore"> {
  const batch = project.batchOf?.(ref);
  const ran = tests
    .filter(
      (it) => ["passed", "failed", "flaky"].includes(it.state) && project.batchOf?.(it) === batch && !isIn(ref, it),
    )
    .sort((a, b) => (a.order ?? 0) - (b.order ?? 0));
  const own = tests.find((it) => isIn(ref, it));
  const weights = weigh(ran);
  const others = ran.map(
    (test, at): TestNeighbour => ({
      key: test.key,
      testClass: test.testClass,
      testName: test.name,
      weight: weights[at],
      test,
    }),
  );
  const ranBefore = ({ test }: TestNeighbour): boolean => (test.order ?? 0) <= (own?.order ?? Number.POSITIVE_INFINITY);
  const declared = others
    .filter(({ test }) => own?.line === undefined || test.line === undefined || compareTests(test, own) < 0)
    .sort((a, b) => compareTests(a.test, b.test));
  return {
    before: others.filter(ranBefore),
    after: others.filter((it) => !ranBefore(it)),
    declaredBefore: declared.every(ranBefore) ? undefined : declared,
  };
}
