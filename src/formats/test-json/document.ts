import type { FormatOptions } from "../../model/options.js";
import type { Coverage, Finding, Report } from "../../model/report.js";
import { bothEnds } from "../../text/difference.js";
import { hasUntriedCommands, UNTRIED } from "../untried.js";
import { failuresJson, TRUNCATION, type Version } from "./failures.js";
import { errorGroups, testGroups } from "./groups.js";
import { errorsJson, isModuleFailure, type Listed, listedTests, omittedJson, summaryJson, testsOf } from "./parts.js";

const OUTPUT_LIMIT = 1000;

/** The document of `mix test.json`. */
export function renderTestJson(report: Report, options: FormatOptions): string {
  const version = options.schemaVersion ?? 2;
  const toJson = (listed: Listed): object => testJson(listed, version, options);
  const listed = options.summaryOnly ? [] : listedTests(report);
  const moduleFailures = report.findings.filter(isModuleFailure).map((finding) => moduleJson(finding, version));
  const flaky = [
    // Flaky tests are shown as they were in the first run, when they failed.
    ...testsOf(report.flaky).map(({ test, finding }) => toJson({ test: { ...test, state: "failed" }, finding })),
    ...report.flaky.filter(isModuleFailure).map((finding) => ({ ...moduleJson(finding, version), scope: "module" })),
  ];
  const slowest = report.diagnostics.filter(({ code }) => code === "slowest").map(({ message }) => message);
  const document = {
    version,
    seed: report.run?.seed ?? 0,
    summary: summaryJson(report),
    errors: errorsJson(report),
    tests: options.summaryOnly ? undefined : listed.map(toJson),
    module_failures: moduleFailures.length > 0 ? moduleFailures : undefined,
    flaky: flaky.length > 0 ? flaky : undefined,
    retry: report.detail.retry,
    error_groups: options.groupByError ? errorGroups(report, options) : undefined,
    groups: testGroups(report, listed, options, toJson),
    coverage: report.coverage && coverageJson(report.coverage),
    slowest: slowest.length > 0 ? slowest : undefined,
    hint: report.detail.hint,
    omitted: omittedJson(report),
    meta: { truncation: TRUNCATION, reproduce: version === 2 && hasUntriedCommands(report) ? UNTRIED : undefined },
  };
  return `${JSON.stringify(document)}\n`;
}

function testJson({ test, finding }: Listed, version: Version, { includeLogs }: FormatOptions): object {
  const failed = test.state === "failed" ? finding : undefined;
  const output = failed?.detail.output;
  return {
    name: test.name,
    module: test.testClass,
    file: test.file ?? "",
    line: test.line ?? 0,
    state: test.state,
    duration_us: test.durationUs,
    tags: test.tags ?? {},
    ...(failed ? failureFields(failed, version) : { failures: [] }),
    output:
      version === 2 && !(includeLogs && test.logs === output) ? output && bothEnds(output, OUTPUT_LIMIT) : undefined,
    filtered: failed?.filtered,
    logs: includeLogs ? (test.logs ?? finding?.detail.output ?? "") : undefined,
  };
}

function moduleJson(finding: Finding, version: Version): object {
  return {
    name: finding.testClass,
    file: finding.detail.file ?? finding.location?.file ?? finding.reportPath,
    state: "failed",
    ...failureFields(finding, version),
  };
}

function failureFields(finding: Finding, version: Version): object {
  const failures = failuresJson(finding, version);
  if (version === 1) return { failures };
  return { id: finding.id, failure_message: failures[0]?.message ?? "", reproduce: finding.reproduceCommand, failures };
}

function coverageJson(coverage: Coverage): object {
  return {
    total_percentage: coverage.percentage,
    total_lines: coverage.totalLines,
    covered_lines: coverage.coveredLines,
    threshold: coverage.threshold,
    threshold_met: coverage.thresholdMet,
    modules: coverage.modules.map(({ module, file, percentage, coveredLines, uncoveredLines }) => ({
      module,
      file,
      percentage,
      covered_lines: coveredLines,
      uncovered_lines: uncoveredLines,
    })),
  };
}
