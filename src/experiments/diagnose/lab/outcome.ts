// What a run says about the finding, and about the tests around it.
import type { Finding, Report, TestRef, TestResult } from "../../../model/report.js";
import type { Project } from "../../../model/runner.js";
import { isIn } from "../../../model/tests.js";
import { oneLine, truncate } from "../../../text/clean.js";
import { compareTests } from "../../../text/order.js";
import { maskForCause, maskPositions } from "../../../text/volatile.js";
import { judgeReproduction } from "../../judge.js";
import type { Neighbour, Trial } from "../model.js";

/** How a test fails where the code that it calls is not written yet: `AttributeError`, `total is not a function` */
const LACKS_A_NAME =
  /\b(?:Attribute|Name|Import|ModuleNotFound|Reference|UndefinedFunction|NoMethod)Error|is not a (?:function|constructor)|unexpected keyword/;

/** pytest's explanation shows values that have no part in the failure: `assert 3 == 4 + where 3 = len(environ({…}))` */
const PYTEST_EXPLANATION = /\s\+\s+(?:where|and) .*/s;
/** A shortened path is cut at another place in the copy: `'/tmp/whyfail.../cart.json'` */
const SHORTENED_PATH = /(?<=['"])\/[^\s'"]{0,200}(?:\.\.\.|…)[^\s'"]{0,200}/g;

/** The prefix that the user's paths have in the copy: `/tmp/whyfail-a3f/fs` */
const IN_THE_COPY = /(?:\/[\w.-]{1,100}){0,10}\/whyfail-[\w-]{1,40}\/fs(?=\/)/g;

/** What only the copy can tell about a run in it. */
export interface InCopy {
  /** Whether a file is no test's. */
  isCode(file: string): boolean;
  /** Whether this failure of the test came after the statement that fails today. */
  failsLater(failure: Finding): boolean;
}

/** What a run says about a finding. `again` must hold every test that ran. */
export function outcomeOf(finding: Finding, earlier: Report, again: Report, copy?: InCopy): Trial {
  const { outcome, recurrences } = judgeReproduction(finding, earlier, again);
  if (outcome === "fixed") return { outcome: "passed" };
  if (outcome === "not_reached") return notReached(again, copy?.isCode);
  if (recurrences.length === 0) return { outcome: "failed" };
  if (copy && recurrences.every(copy.failsLater)) return { outcome: "passed", failedLater: true };
  // A test's fingerprint comes from its name alone, so compare the type too.
  const same = recurrences.find((it) => it.failureType === finding.failureType);
  if (!same) {
    const other = recurrences[0] as Finding;
    const failedOtherwise = !LACKS_A_NAME.test(`${other.failureType} ${other.message}`);
    return { outcome: "neither", failedOtherwise, reason: `it fails in another way (${brief(other)})` };
  }
  if (finding.reportKind === "command" && linesOf(same).includes(wordsOf(finding)))
    return { outcome: "failed", words: wordsOf(finding) };
  return { outcome: "failed", words: wordsOf(same), passedOnRetry: again.flaky.includes(same) };
}

/**
 * Whether a failure counts as the same only with the same message. A build error has that in its fingerprint. Of an
 * unknown command that hung, or whose output only "ends" with some line, the message says nothing about the cause.
 */
export function needsSameWords({ detail, reportKind, failureKind, message = "" }: Finding): boolean {
  if (reportKind !== "command") return detail.scope !== "build";
  return failureKind !== "timeout" && !message.includes("its output ends");
}

/** A failure's message and compared values, with what differs from run to run masked. */
export function wordsOf(finding: Finding): string {
  if (finding.reportKind === "command") return linesOf(finding)[0] ?? "";
  const { message = "", rootCause, assertion, evidence = [] } = finding;
  const diff = evidence.filter((line) => /^\s*[-+]/.test(line));
  const text = [message.replace(PYTEST_EXPLANATION, ""), rootCause, assertion?.left, assertion?.right, ...diff].join(
    "\n",
  );
  return masked(text);
}

function masked(text: string): string {
  return maskForCause(maskPositions(text.replace(IN_THE_COPY, "").replace(SHORTENED_PATH, "<path>")), true);
}

/** What a command that no reader knows said about its failure. Its numbers may only count tests: `not ok 164 adds` */
function linesOf({ message = "", evidence = [] }: Finding): string[] {
  const lines = [...message.replace(/^.*?: /, "").split(" | "), ...evidence];
  return lines.map((line) => masked(line.trim()).replace(/\d+/g, "#"));
}

/** Whether another test failed in the same way. Of two tests that collide, either may be the one that fails. */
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
