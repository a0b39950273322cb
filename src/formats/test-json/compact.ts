import type { FormatOptions } from "../../model/options.js";
import type { Report } from "../../model/report.js";
import { reasonOf } from "./failures.js";
import { errorsJson, isModuleFailure, type Listed, listedTests, summaryJson, testsOf } from "./parts.js";

/** A line of JSON for each test. The last line has the summary, and whatever is not a listed test. */
export function renderCompact(report: Report, { summaryOnly }: FormatOptions): string {
  const moduleFailures = report.findings.filter(isModuleFailure).map((it) => ({ n: it.testClass, e: reasonOf(it) }));
  const flaky = testsOf(report.flaky).map(testLine);
  const last = {
    summary: summaryJson(report),
    errors: errorsJson(report),
    module_failures: moduleFailures.length > 0 ? moduleFailures : undefined,
    flaky: flaky.length > 0 ? flaky : undefined,
  };
  return [...(summaryOnly ? [] : listedTests(report).map(testLine)), last]
    .map((line) => `${JSON.stringify(line)}\n`)
    .join("");
}

function testLine({ test, finding }: Listed): object {
  const e = finding && test.state !== "invalid" ? reasonOf(finding) : undefined;
  return { f: `${test.file ?? ""}:${test.line ?? 0}`, n: test.name, s: test.state, e, x: finding?.filtered };
}
