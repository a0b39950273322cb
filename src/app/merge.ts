import { extname, resolve } from "node:path";
import type { Finding, Report, Scope, TestResult } from "../model/report.js";
import { readSavedReport } from "../saved/read-json.js";
import type { SavedReport } from "../saved/schema.js";
import { repositoryPrefix } from "../system/files.js";
import { compareTests, unique } from "../text/order.js";
import { slashes } from "../text/paths.js";
import { causeOf } from "../triage/causes.js";
import { type Job, mergeReports } from "../triage/merge.js";
import { projectRootOf } from "./project.js";
import { redactAgain } from "./redaction.js";

/** Joins saved JSON reports. `project` only tells where the project lies in its repository. */
export function mergeFiles(files: string[], options: { project?: string; redact?: boolean }): Report {
  const paths = [...new Map(files.map((file) => [resolve(file), file])).values()];
  const names = jobNames(paths.map((path) => resolve(path)));
  const jobs = paths.map((path, at) => ({ name: names[at] ?? path, report: openReport(path) }));
  const merged = mergeReports(jobs as [Job, ...Job[]]);
  const report = {
    ...merged,
    detail: { ...merged.detail, repositoryPrefix: repositoryPrefix(projectRootOf(options.project)) },
  };
  return options.redact === false ? report : redactAgain(report);
}

/** The part of each path that tells it from the others: artifacts often differ only in their folder. */
function jobNames(paths: string[]): string[] {
  const segments = paths.map((path) =>
    slashes(path.slice(0, path.length - extname(path).length))
      .split("/")
      .reverse(),
  );
  for (let depth = 0; segments.some((it) => depth < it.length); depth += 1) {
    const names = segments.map((it) => it[depth] ?? "");
    if (unique(names).length === paths.length) return names;
  }
  const shared = (segments[0] ?? [])
    .toReversed()
    .findIndex((name, at) => segments.some((it) => it.at(-1 - at) !== name));
  return paths.map((path) => slashes(path).split("/").slice(shared).join("/"));
}

/** A report from a file, with as much of what the JSON leaves out as can be told from it. */
export function openReport(path: string): Report {
  const saved = readSavedReport(path);
  const causes = new Map(saved.groups.flatMap(({ cause, findingIds }) => findingIds.map((id) => [id, cause] as const)));
  const listed = saved.tests?.map((test) => ({ key: testKey(test.modulePath, test.testClass, test.name), ...test }));
  const listedFor = new Map(listed?.map((test) => [test.findingId, test]));
  const revive =
    (state: "failed" | "flaky") =>
    (finding: SavedReport["findings"][number]): Finding => {
      const scope = scopeOf(finding);
      const test = listedFor.get(finding.id) ?? (scope === "test" ? testOf(finding, state) : undefined);
      const detail = {
        scope,
        cause: causes.get(finding.id) ?? causeOf(finding),
        message: finding.message ?? "",
        assertion: finding.assertion,
        test,
      };
      return { ...finding, detail };
    };
  const [findings, flaky] = [saved.findings.map(revive("failed")), saved.flaky.map(revive("flaky"))];
  const tests = unique([...(listed ?? []), ...[...findings, ...flaky].flatMap(({ detail }) => detail.test ?? [])]).sort(
    compareTests,
  );
  const findingCount = Math.max(saved.summary.findingCount, findings.length);
  return {
    ...saved,
    // Whatever the file claims, a report with findings is not green.
    result: findingCount > 0 ? "failed" : saved.result,
    summary: { ...saved.summary, findingCount },
    findings,
    flaky,
    tests: listed,
    detail: { tests, durationUs: tests.reduce((total, { durationUs }) => total + durationUs, 0) },
  };
}

function scopeOf({ failureKind, testName }: Omit<Finding, "detail">): Scope {
  if (failureKind !== "failure" && failureKind !== "error") return "build";
  return testName ? "test" : "class";
}

function testOf(
  { id, modulePath, testClass, testName, location }: Omit<Finding, "detail">,
  state: TestResult["state"],
): TestResult {
  const key = testKey(modulePath, testClass, testName);
  return {
    key,
    name: testName,
    testClass,
    modulePath,
    file: location?.file,
    line: location?.line,
    state,
    durationUs: 0,
    findingId: id,
  };
}

function testKey(...parts: string[]): string {
  return parts.join("\n");
}

/** A saved report holds passing tests only if it was made with `--all`. */
export function noteMissingTests(report: Report): Report {
  const missing = report.summary.tests.passed - report.detail.tests.filter(({ state }) => state === "passed").length;
  if (missing <= 0) return report;
  const message = `passing tests are missing from the saved reports (${missing}): save them with --all to list them`;
  return { ...report, diagnostics: [...report.diagnostics, { code: "missing_tests", message }] };
}
