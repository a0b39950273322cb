import type { FormatOptions } from "../model/options.js";
import type { Finding, Report, TestResult } from "../model/report.js";
import { jsonPieces, mapLazily } from "../text/json-pieces.js";
import { HOW_TO_SEE_ALL } from "./wording.js";

export function renderJson(report: Report, { pretty }: FormatOptions): string {
  return jsonDocument(reportJson(report), pretty);
}

/** The same as `renderJson` gives without `pretty`. */
export function renderJsonPieces(report: Report): Iterable<string> {
  const rest = reportJson({ ...report, findings: [] });
  return jsonPieces({ ...rest, findings: mapLazily(report.findings, (it) => ({ ...it, detail: undefined })) });
}

export function jsonDocument(value: unknown, pretty?: boolean): string {
  return `${JSON.stringify(value, null, pretty ? 2 : undefined)}\n`;
}

/** The part of a report that `schema/report.schema.json` describes, with its keys in a fixed order. */
export function reportJson(report: Report) {
  const { total, passed, failed, skipped, flaky, excluded, invalid } = report.summary.tests;
  const cut = report.detail.overBudget ? [{ code: "over_budget", message: HOW_TO_SEE_ALL }] : [];
  return {
    schemaVersion: report.schemaVersion,
    runner: report.runner,
    projectRoot: report.projectRoot,
    result: report.result,
    run: report.run,
    ci: report.ci,
    cutShort: report.cutShort,
    summary: { ...report.summary, tests: { total, passed, failed, skipped, flaky, excluded, invalid } },
    steps: report.steps?.map(({ detail: _detail, ...step }) => step),
    modules: report.modules.map(({ buildFile: _forAnnotations, ...module }) => module),
    findings: report.findings.map(findingJson),
    flaky: report.flaky.map(findingJson),
    groups: report.groups,
    diagnostics: [...report.diagnostics, ...cut],
    evidence: report.evidence,
    tests: report.tests?.map(testJson),
    coverage: report.coverage,
    baseline: report.baseline,
    omitted: report.omitted,
    providerContext: report.providerContext,
  };
}

function testJson(test: TestResult) {
  const { name, testClass, modulePath, file, line, state, durationUs, tags, describe, logs, findingId } = test;
  return { name, testClass, modulePath, file, line, state, durationUs, tags, describe, logs, findingId };
}

export function findingJson({ detail: _detail, ...finding }: Finding): Omit<Finding, "detail"> {
  return finding;
}
