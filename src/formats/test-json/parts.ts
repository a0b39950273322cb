// The parts that the `test-json` and `compact` formats share.
import type { Finding, Report, TestResult } from "../../model/report.js";
import { compareTests } from "../../text/order.js";
import { describeOmitted, HOW_TO_SEE_ALL } from "../wording.js";

/** A test to list, with its finding if it failed. */
export interface Listed {
  test: TestResult;
  finding?: Finding;
}

/** Failed tests, unless a flag chose others. Flaky ones have a list of their own. */
export function listedTests(report: Report): Listed[] {
  const findings = new Map(report.findings.map((finding) => [finding.id, finding]));
  if (!report.tests) return testsOf(report.findings).filter(({ test }) => test.state === "failed");
  return report.tests
    .filter(({ state, findingId }) => state !== "flaky" && (!findingId || findings.has(findingId)))
    .map((test) => ({ test, finding: findings.get(test.findingId ?? "") }));
}

export function testsOf(findings: Finding[]): Required<Listed>[] {
  return findings
    .flatMap((finding) => (finding.detail.test ? [{ test: finding.detail.test, finding }] : []))
    .sort((a, b) => compareTests(a.test, b.test));
}

export function isModuleFailure({ detail }: Finding): boolean {
  return detail.scope !== "build" && !detail.test;
}

export function summaryJson({ summary, result, detail, findings }: Report): object {
  const { total, passed, failed, skipped, flaky, excluded = 0, invalid = 0 } = summary.tests;
  const filtered = (detail.all ?? findings).filter((it) => it.filtered && it.detail.test?.state === "failed").length;
  return {
    total,
    passed,
    failed: failed - invalid,
    skipped: skipped - excluded,
    excluded,
    invalid,
    duration_us: detail.durationUs,
    // This schema has no `unknown`, and that must not read as a pass.
    result: result === "passed" ? "passed" : "failed",
    filtered: filtered || undefined,
    flaky: flaky > 0 || detail.retry?.ran ? flaky : undefined,
  };
}

/** What went wrong outside any test. */
export function errorsJson({ findings, diagnostics, result }: Report): object[] | undefined {
  const shown = diagnostics.filter(
    ({ code }) => result === "unknown" || code === "no_tests" || code.startsWith("unreadable_"),
  );
  const errors = [
    ...findings.filter((finding) => finding.detail.scope === "build" || isModuleFailure(finding)).map(errorJson),
    ...shown.map(({ code, message, path }) => ({ kind: code, message, file: path })),
  ];
  return errors.length > 0 ? errors : undefined;
}

function errorJson(finding: Finding): object {
  const { failureKind, message = "", location, testClass } = finding;
  const ofModule = isModuleFailure(finding);
  return {
    kind: ofModule ? "module" : failureKind,
    message: ofModule ? `${testClass}: ${message}` : message,
    ...location,
    id: finding.id,
    reproduce: finding.reproduceCommand || undefined,
  };
}

export function omittedJson({ omitted, diagnostics, detail }: Report): object | undefined {
  if (!detail.overBudget) return undefined;
  const causes = diagnostics.filter(({ code }) => code === "omitted_cause").map(({ message }) => message);
  return {
    ...omitted,
    causes: causes.length > 0 ? causes : undefined,
    message: `Left out: ${describeOmitted(omitted) || "detail"}. ${HOW_TO_SEE_ALL}`,
  };
}
