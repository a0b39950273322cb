import type { Finding, Report, TestResult } from "../model/report.js";
import { cleanText } from "../text/clean.js";
import { groupBy } from "../text/order.js";
import { describeFailure } from "./wording.js";

interface Case {
  test: Pick<TestResult, "name" | "testClass" | "file" | "line" | "durationUs">;
  outcome?: "failure" | "error" | "skipped";
  body?: string;
  output?: string;
}

/** Output up to this length is repeated, and longer output is referred to. */
const LONG_OUTPUT = 200;

/** JUnit XML. What failed outside any test becomes a testcase too, so that no reader calls the build green. */
export function renderJunit(report: Report): string {
  const findings = new Map([...(report.detail.all ?? report.findings), ...report.flaky].map((it) => [it.id, it]));
  const shown = new Set([...report.findings, ...report.flaky].map(({ id }) => id));
  const tests = (report.tests ?? report.detail.tests).filter(({ findingId }) => !findingId || shown.has(findingId));
  const cases = withoutRepeatedOutput([
    ...tests.map((test) => testCase(test, findings.get(test.findingId ?? ""))),
    ...report.findings.filter(({ detail }) => !detail.test).map(looseFailure),
  ]);
  if (report.result !== "passed" && !cases.some(({ outcome }) => outcome === "failure" || outcome === "error"))
    cases.push(verdictCase(report));
  const suites = [...groupBy(cases, ({ test }) => test.testClass)].flatMap(([name, members]) => [
    `  <testsuite${attributes({ name, ...totals(members) })}>`,
    ...members.map(caseXml),
    "  </testsuite>",
  ]);
  const notes = report.diagnostics.map(({ message }) => `  <!-- ${cleanText(message).replace(/-(?=-)/g, "- ")} -->`);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes(totals(cases))}>`,
    ...notes,
    ...suites,
    "</testsuites>",
    "",
  ].join("\n");
}

function testCase(test: TestResult, finding: Finding | undefined): Case {
  // A test can fail without a finding, as a Go test does when its subtest fails.
  if (!finding && test.state === "failed")
    return { test, outcome: "failure", body: '<failure message="failed through another test"/>' };
  if (!finding)
    return ["passed", "flaky"].includes(test.state) ? { test } : { test, outcome: "skipped", body: "<skipped/>" };
  if (test.state !== "flaky") return failedCase(test, finding);
  const tag = finding.failureKind === "failure" ? "flakyFailure" : "flakyError";
  return { test, body: `<${tag}${attributes({ message: finding.message, type: finding.failureType })}/>` };
}

function looseFailure(finding: Finding): Case {
  const test = { name: finding.id, testClass: finding.testClass || finding.module, ...finding.location, durationUs: 0 };
  return failedCase(test, finding);
}

function failedCase(test: Case["test"], finding: Finding): Case {
  const { trace, output, exceptions } = finding.detail;
  const outcome = finding.failureKind === "failure" ? "failure" : "error";
  const text = [
    exceptions || !trace ? describeFailure(finding) : "",
    trace,
    finding.reproduceCommand && `Reproduce: ${finding.reproduceCommand}`,
  ];
  const problem = `<${outcome}${attributes({ message: finding.message, type: finding.failureType })}>${escapeXml(text.filter(Boolean).join("\n"))}</${outcome}>`;
  return { test, outcome, body: problem, output };
}

/** If a report has output only for the whole suite, all its failures have the same, so it is written once. */
function withoutRepeatedOutput(cases: Case[]): Case[] {
  const firstWith = new Map<string, Case["test"]>();
  return cases.map((it) => {
    if (!it.output || it.output.length < LONG_OUTPUT) return it;
    const first = firstWith.get(it.output);
    if (!first) firstWith.set(it.output, it.test);
    return first ? { ...it, output: `The same as for ${first.testClass} ${first.name}` } : it;
  });
}

function verdictCase({ result, diagnostics }: Report): Case {
  const message = [`the build's result is ${result}`, ...diagnostics.slice(0, 5).map((it) => it.message)].join("; ");
  return {
    test: { name: "result", testClass: "whyfail", durationUs: 0 },
    outcome: "error",
    body: `<error${attributes({ message })}/>`,
  };
}

function caseXml({ test, body, output }: Case): string {
  const opening = `    <testcase${attributes({ name: test.name, classname: test.testClass, file: test.file, line: test.line, time: seconds(test.durationUs) })}`;
  const printed = output ? `<system-out>${escapeXml(output)}</system-out>` : "";
  return body ? `${opening}>${body}${printed}</testcase>` : `${opening}/>`;
}

function totals(cases: Case[]): Record<string, string | number> {
  const count = (outcome: Case["outcome"]): number => cases.filter((it) => it.outcome === outcome).length;
  const time = seconds(cases.reduce((total, { test }) => total + test.durationUs, 0));
  return { tests: cases.length, failures: count("failure"), errors: count("error"), skipped: count("skipped"), time };
}

function seconds(microseconds: number): string {
  return (microseconds / 1e6).toFixed(3);
}

function attributes(values: Record<string, string | number | undefined>): string {
  const escapeValue = (value: string): string => escapeXml(value).replaceAll('"', "&quot;").replaceAll("\n", "&#10;");
  return Object.entries(values)
    .map(([name, value]) => (value === undefined ? "" : ` ${name}="${escapeValue(String(value))}"`))
    .join("");
}

function escapeXml(text: string): string {
  return cleanText(text).toWellFormed().replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
