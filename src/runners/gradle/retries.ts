import { join } from "node:path";
import type { ReadFile } from "../../readers/reports/collect.js";
import type { JUnitCase } from "../../readers/reports/junit.js";
import { createReportReader } from "../../readers/reports/read-report.js";
import { readSource } from "../../system/read-text.js";
import type { Build } from "./build.js";
import { scriptsOf } from "./layout.js";
import type { Task } from "./tasks.js";

/**
 * The test-retry plugin lists each attempt as a test, so those are merged. Without the plugin, tests of one name are
 * different tests.
 */
export function withoutRetries(build: Build, task: Task, reports: ReadFile[]): ReadFile[] {
  const mayRepeat = ({ cases, tally: { hashes } }: ReadFile): boolean =>
    cases.some(({ problem }) => problem) && new Set(hashes).size < hashes.length;
  if (!reports.some(mayRepeat) || !usesRetries(build, task)) return reports;
  const read = createReportReader();
  return reports.map((report) => {
    if (!mayRepeat(report)) return report;
    const { cases, tally } = read(report.file.path, () => true);
    return { ...report, tally, cases: firstAttempts(cases) };
  });
}

function usesRetries({ projectRoot, modules }: Build, { module }: Task): boolean {
  return scriptsOf(modules, module.path).some((file) => /test-?retry/i.test(readSource(join(projectRoot, file))));
}

function firstAttempts(cases: JUnitCase[]): JUnitCase[] {
  const failed = new Map<string, JUnitCase>();
  return cases.filter((testCase) => {
    const { className, name, state, problem } = testCase;
    const first = failed.get(`${className} ${name}`);
    if (first && state === "passed") first.state = "flaky";
    // Two methods may share a display name, such as "[1] true".
    const isMethod = name.endsWith("()") || problem?.trace.includes(`.${name}(`);
    if (!first && state === "failed" && isMethod) failed.set(`${className} ${name}`, testCase);
    return !first;
  });
}
