import { hasSamePrint, isAt } from "../compare/same-failure.js";
import type { Finding, Place, Report, TestResult } from "../model/report.js";
import { isIn, maySkipCulprit, testsToBlame } from "../model/tests.js";
import { maskVolatile } from "../text/volatile.js";

export interface Judgement {
  outcome: "reproduced" | "fixed" | "not_reached";
  /** The findings of the new run that are the old one again. */
  recurrences: Finding[];
}

/** What a run of a finding's command says about it. `again` must hold every test that ran. */
export function judgeReproduction(finding: Finding, earlier: Report, again: Report): Judgement {
  const known = new Set(earlier.findings.map(({ fingerprint }) => fingerprint));
  const exact = [...again.findings, ...again.flaky].filter(
    (it) => hasSamePrint(it, finding) && isOfSameTest(it, finding),
  );
  // A rule's message holds what it measured, so a fix that falls short changes the fingerprint.
  const reworded = again.findings.filter((it) => !known.has(it.fingerprint) && breaksSameRule(it, finding));
  const recurrences = exact.length > 0 ? exact : reworded;
  if (recurrences.length > 0 || again.detail.ignored?.includes(finding.fingerprint))
    return { outcome: "reproduced", recurrences };
  return { outcome: wasReached(finding, again, known) ? "fixed" : "not_reached", recurrences };
}

/** A fingerprint holds a test's names alone, and another suite or row may have the same. */
function isOfSameTest({ detail: { test }, occurrence }: Finding, finding: Finding): boolean {
  return (
    !test || (isListedWith(test, finding) && (occurrence ?? finding.occurrence) === (finding.occurrence ?? occurrence))
  );
}

/** A report's name may hold the time of its run. */
function isListedWith({ places }: TestResult, finding: Finding): boolean {
  const steady = ({ reportPath, suite }: Place): Place => ({
    reportPath: maskVolatile(reportPath),
    suite: suite && maskVolatile(suite),
  });
  const [own] = finding.detail.test?.places ?? [];
  return !own || !places || places.some((place) => isAt({ ...finding, ...steady(own) }, steady(place)));
}

function breaksSameRule(a: Finding, b: Finding): boolean {
  return a.errorType === "rule" && isSameStep(a, b) && a.failureType === b.failureType && a.testClass === b.testClass;
}

/** Whether one run of one compiler or checker reports both. */
function isSameStep(a: Finding, b: Finding): boolean {
  const namesExecution = a.failureKind === "rule" || a.failureKind === "threshold";
  return (
    a.modulePath === b.modulePath &&
    a.reportKind === b.reportKind &&
    a.failureKind === b.failureKind &&
    (!namesExecution || a.testName === b.testName)
  );
}

/** A green command proves nothing by itself: a selector that matches no test passes the build. */
function wasReached(finding: Finding, again: Report, known: Set<string>): boolean {
  const { scope, test, ref } = finding.detail;
  // What failed in a class's set-up is listed as a test, though none ran.
  const setUps = new Set(again.findings.filter(({ detail }) => detail.scope === "class").map(({ id }) => id));
  const ran = again.detail.tests.filter(
    ({ state, modulePath, findingId = "" }) =>
      ["passed", "flaky", "failed"].includes(state) &&
      !setUps.has(findingId) &&
      (modulePath === finding.modulePath || (scope === "build" && finding.modulePath === ".")),
  );
  if (ref) {
    const own = again.detail.tests.filter((it) => isIn(ref, it));
    // A set-up has worked once a test gets to run. A test itself has to pass.
    const hasFailed = own.some(({ state }) => state === "failed");
    const isShown = hasFailed ? scope !== "test" : own.some(({ state }) => state === "passed");
    return isShown && !again.findings.some((it) => mayHide(it, finding));
  }
  if (scope === "build") return didStepRun(finding, again, ran, known);
  if (scope === "class") return ran.some((it) => isInClass(it, finding) && isListedWith(it, finding));
  return ran.some(
    (it) =>
      it.state === "passed" &&
      isListedWith(it, finding) &&
      (test ? it.key === test.key : it.testClass === finding.testClass && it.name === finding.testName),
  );
}

/** A run that died or was stopped may not have got to a clean-up, or to the test that killed it before. */
function mayHide({ failureKind, reportKind, detail }: Finding, finding: Finding): boolean {
  const isDeath =
    detail.scope === "build" && (failureKind === "crash" || failureKind === "timeout" || reportKind === "command");
  return isDeath && finding.detail.scope !== "test";
}

/** A passing test may go by its class's display name, which only its key shares with the failure. */
function isInClass({ testClass, key }: TestResult, { testClass: wanted, detail }: Finding): boolean {
  const stem = detail.test?.key.slice(0, detail.test.key.lastIndexOf("\n") + 1) ?? "";
  return testClass === wanted || testClass.startsWith(`${wanted}$`) || (stem !== "" && key.startsWith(stem));
}

function didStepRun(finding: Finding, again: Report, ran: TestResult[], known: Set<string>): boolean {
  const { failureKind, errorType, reportKind, modulePath } = finding;
  const isBroken = again.findings.some((it) => it.detail.scope === "build" && it.errorType !== "rule");
  const { check: step } = finding.detail;
  if (step && !again.detail.checks?.includes(step)) return false;
  if (reportKind === "command") return again.result === "passed";
  if (failureKind === "crash" || failureKind === "timeout") {
    if (maySkipCulprit(finding, again.detail.tests)) return false;
    const namesClass = testsToBlame(finding) !== undefined;
    return !isBroken && ran.some((it) => !namesClass || isInClass(it, finding));
  }
  // Without tests there is no coverage to check, and the check is skipped.
  if (failureKind === "threshold" && ran.length === 0) return false;
  const modulePassed =
    modulePath !== "." && again.modules.some((it) => it.path === modulePath && it.state === "passed");
  if (again.result === "passed" || modulePassed) return true;
  const sameStep = again.findings.filter((it) => isSameStep(it, finding));
  if (errorType === "rule") return sameStep.length > 0;
  if (failureKind === "compile" && sameStep.length > 0) {
    // A new syntax error hides all other errors, but one that was there before did not hide this one.
    const added = sameStep.filter((it) => !known.has(it.fingerprint));
    return added.length < sameStep.length && !added.some((it) => isOnSameLine(it, finding));
  }
  // A step of its own may come after the tests.
  return (failureKind !== "build" || !step) && ran.length > 0 && !isBroken;
}

function isOnSameLine({ location: a }: Finding, { location: b }: Finding): boolean {
  return a?.file === b?.file && a?.line === b?.line;
}
