import type { Finding, Report, TestRef, TestResult } from "../model/report.js";
import { checkKey, isIn, maySkipCulprit, testsToBlame } from "../model/tests.js";
import { groupBy } from "../text/order.js";
import { isAt } from "./same-failure.js";

/** Tells of a finding of `base` that `report` lacks whether it is fixed: its test or check must have run. */
export function provenFixed(report: Report, base: Report): (old: Finding) => boolean {
  const { result, summary, findings, flaky, detail } = report;
  if (result === "unknown" || findings.length < summary.findingCount) return () => false;
  const stillThere = new Set([...flaky.map(({ fingerprint }) => fingerprint), ...(detail.ignored ?? [])]);
  const wasBuilt = builtModules(report);
  const passed = detail.tests.filter(({ state }) => state === "passed");
  const listsPassed = passed.length >= summary.tests.passed;
  const testPassed = listsPassed ? findPassing(passed) : () => ranNoLess(report, base);
  const ran = detail.tests.filter(({ state }) => state === "passed" || state === "flaky" || state === "failed");
  const testsRan = (ref: TestRef): boolean => (listsPassed ? ran.some((it) => isIn(ref, it)) : ranNoLess(report, base));
  const stepKinds = new Set(detail.checks?.map((step) => step.slice(0, step.lastIndexOf("\n") + 1)));
  const stepRan = (old: Finding): boolean =>
    stepKinds.has(checkKey(old.modulePath, old.reportKind, "")) || (!detail.checks && !report.cutShort);
  const broken = new Set(findings.filter(({ errorType }) => errorType === "build").map(({ modulePath }) => modulePath));
  const hasTested = new Set(
    detail.tests.filter(({ state }) => state !== "skipped").map(({ modulePath }) => modulePath),
  );
  return (old) => {
    if (stillThere.has(old.fingerprint) || !wasBuilt(old.modulePath)) return false;
    if (old.detail.scope !== "build") return testPassed(old);
    if (old.errorType === "rule") return stepRan(old);
    const blamed = testsToBlame(old);
    if (blamed && (!testsRan(blamed) || maySkipCulprit(old, detail.tests))) return false;
    if (old.failureKind === "crash" || old.failureKind === "timeout")
      return !report.cutShort && summary.tests.passed > 0;
    // What stopped the build is gone once the build gets past it.
    const gotPast = hasTested.has(old.modulePath) && old.failureKind !== "build";
    return !broken.has(old.modulePath) && !broken.has(".") && (gotPast || !report.cutShort);
  };
}

function findPassing(passed: TestResult[]): (old: Finding) => boolean {
  const byName = groupBy(passed, ({ name }) => name);
  const classes = new Set(passed.flatMap((it) => [it.testClass, it.file].map((name) => `${it.modulePath}\n${name}`)));
  return (old) => {
    const { modulePath, testClass, testName, detail, occurrence, sourceReportFormat } = old;
    if (detail.scope === "class" || testName === testClass) return classes.has(`${modulePath}\n${testClass}`);
    const same = (byName.get(testName) ?? []).filter(
      ({ places, ...test }) =>
        test.modulePath === modulePath &&
        test.testClass === testClass &&
        (test.occurrence ?? 1) === (occurrence ?? 1) &&
        (sourceReportFormat !== "junit-xml" || !places || places.some((place) => isAt(old, place))),
    );
    return same.length > 0;
  };
}

/** A saved report mostly lacks its passing tests. Then the counts must show that no test went missing. */
function ranNoLess({ summary: { tests }, cutShort }: Report, { summary: { tests: before } }: Report): boolean {
  return !cutShort && tests.total >= before.total && tests.skipped <= before.skipped;
}

/** Where the log names modules that passed, one that it does not name was left out. */
function builtModules({ modules, diagnostics }: Report): (modulePath: string) => boolean {
  const isLogged = modules.some(({ state }) => state === "passed");
  const unbuilt = new Set([
    ...modules.filter(({ state }) => state === "skipped" || (isLogged && !state)).map(({ path }) => path),
    ...diagnostics.filter(({ code }) => code === "missing_reports").map(({ path }) => path),
  ]);
  return (modulePath) => !unbuilt.has(modulePath);
}
