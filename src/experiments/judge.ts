import { isOfSameCheck, provenFixed } from "../compare/fixed.js";
import { sharesFingerprint } from "../compare/same-failure.js";
import { isListedWith } from "../compare/test-index.js";
import type { Finding, Report } from "../model/report.js";

export interface Judgement {
  outcome: "reproduced" | "fixed" | "not_reached";
  /** The findings of the new run that are the same failure as the old one. */
  recurrences: Finding[];
}

/** Decides what a run of a finding's command shows about the finding. `again` must hold every test that ran. */
export function judgeReproduction(finding: Finding, earlier: Report, again: Report): Judgement {
  const known = new Set(earlier.findings.map(({ fingerprint }) => fingerprint));
  const exact = [...again.findings, ...again.flaky].filter(
    (it) => sharesFingerprint(it, finding) && isOfSameTest(it, finding),
  );
  // A rule's message holds the measured value, so a fix that falls short changes the fingerprint.
  const reworded = again.findings.filter(
    (it) =>
      (!known.has(it.fingerprint) && (breaksSameRule(it, finding) || isRenamedRow(it, finding))) ||
      isReadOtherwise(it, finding),
  );
  const recurrences = exact.length > 0 ? exact : reworded;
  if (recurrences.length > 0 || again.detail.ignored?.includes(finding.fingerprint))
    return { outcome: "reproduced", recurrences };
  return { outcome: provenFixed(again, earlier, () => "own")(finding) ? "fixed" : "not_reached", recurrences };
}

/** A fingerprint holds only a test's names, which a test in another suite or row may share. */
function isOfSameTest({ detail: { test }, occurrence }: Finding, finding: Finding): boolean {
  return (
    !test || (isListedWith(test, finding) && (occurrence ?? finding.occurrence) === (finding.occurrence ?? occurrence))
  );
}

/** A row whose name changes on each run can be matched only by its table. */
function isRenamedRow({ detail: a }: Finding, { detail: b }: Finding): boolean {
  return a.scope === "test" && b.scope === "test" && Boolean(a.ref?.keyPrefix) && a.ref?.keyPrefix === b.ref?.keyPrefix;
}

function breaksSameRule(a: Finding, b: Finding): boolean {
  return (
    a.errorType === "rule" && isOfSameCheck(a, b) && a.failureType === b.failureType && a.testClass === b.testClass
  );
}

/** A console and a probe may name a test differently, so a failure at the same place counts as the same. */
function isReadOtherwise(a: Finding, b: Finding): boolean {
  const [here, there] = [a, b].map(({ location }) => location && `${location.file}:${location.line}`);
  const isOfTool = a.tool !== undefined && a.tool === b.tool && a.sourceReportFormat !== b.sourceReportFormat;
  return (
    isOfTool && a.testName === b.testName && (a.testClass === b.testClass || (here !== undefined && here === there))
  );
}

/** Whether a run passed without naming its tests. A console, such as Vitest 2's, only counts those that pass. */
export function passedUnnamed({ result, summary, detail }: Report): boolean {
  return result === "passed" && summary.tests.passed > 0 && detail.tests.length === 0;
}
