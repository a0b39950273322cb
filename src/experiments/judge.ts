import { isOfSameCheck, provenFixed } from "../compare/fixed.js";
import { hasSamePrint } from "../compare/same-failure.js";
import { isListedWith } from "../compare/test-index.js";
import type { Finding, Report } from "../model/report.js";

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

/** A fingerprint holds a test's names alone, and another suite or row may have the same. */
function isOfSameTest({ detail: { test }, occurrence }: Finding, finding: Finding): boolean {
  return (
    !test || (isListedWith(test, finding) && (occurrence ?? finding.occurrence) === (finding.occurrence ?? occurrence))
  );
}

/** A row whose name changes on each run is known only by its table. */
function isRenamedRow({ detail: a }: Finding, { detail: b }: Finding): boolean {
  return a.scope === "test" && b.scope === "test" && Boolean(a.ref?.keyPrefix) && a.ref?.keyPrefix === b.ref?.keyPrefix;
}

function breaksSameRule(a: Finding, b: Finding): boolean {
  return (
    a.errorType === "rule" && isOfSameCheck(a, b) && a.failureType === b.failureType && a.testClass === b.testClass
  );
}

/** A console does not always tell a probe's exact names, but it is the same failure at the same place. */
function isReadOtherwise(a: Finding, b: Finding): boolean {
  const [here, there] = [a, b].map(({ location }) => location && `${location.file}:${location.line}`);
  const isOfTool = a.tool !== undefined && a.tool === b.tool && a.sourceReportFormat !== b.sourceReportFormat;
  return (
    isOfTool && a.testName === b.testName && (a.testClass === b.testClass || (here !== undefined && here === there))
  );
}
