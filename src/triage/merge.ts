import type { Coverage, Finding, Module, Omitted, Report, Result, TestCounts } from "../model/report.js";
import { moduleCoverage, totalCoverage } from "../text/coverage.js";
import { compareTests, compareText, groupBy, unique } from "../text/order.js";
import { groupByCause } from "./causes.js";
import { makeIdsUnique, sortById } from "./ids.js";

export interface Job {
  name: string;
  report: Report;
}

const RESULTS: Result[] = ["failed", "unknown", "passed"];
const STATES: Module["state"][] = ["failed", "skipped", "passed"];

/** Joins the reports of shards and matrix jobs. The order that they come in makes no difference. */
export function mergeReports(unsorted: [Job, ...Job[]]): Report {
  if (unsorted.length === 1) return unsorted[0].report;
  const jobs = unsorted.toSorted((a, b) => compareText(a.name, b.name)) as [Job, ...Job[]];
  const reports = jobs.map(({ report }) => report);
  const [findings, flaky] = [mergeFindings(jobs, "findings"), mergeFindings(jobs, "flaky")];
  makeIdsUnique([...findings, ...flaky]);
  const idOfTest = new Map([...findings, ...flaky].map(({ id, detail }) => [detail.test?.key, id]));
  const tests = reports
    .flatMap(({ detail }) => detail.tests)
    .map((test) => ({ ...test, findingId: test.findingId && idOfTest.get(test.key) }))
    .sort(compareTests);
  for (const { id, detail } of [...findings, ...flaky]) detail.test &&= { ...detail.test, findingId: id };
  const modules = [
    ...groupBy(
      reports.flatMap((it) => it.modules),
      ({ path }) => path,
    ).values(),
  ]
    .map((same) => ({ ...same[0], state: STATES.find((state) => same.some((it) => it.state === state)) }))
    .sort((a, b) => compareText(a.path, b.path));
  const omitted = reports.some((it) => it.omitted) ? sum(reports.flatMap((it) => it.omitted ?? [])) : undefined;
  const diagnostics = jobs.flatMap(({ name, report }) =>
    report.diagnostics.map((it) => ({ ...it, message: `${name}: ${it.message}` })),
  );
  return {
    schemaVersion: 1,
    runner: unique(reports.map(({ runner }) => runner)).length === 1 ? jobs[0].report.runner : "generic",
    projectRoot: jobs[0].report.projectRoot,
    result: RESULTS.find((result) => reports.some((it) => it.result === result)) ?? "unknown",
    summary: {
      moduleCount: Math.max(modules.length, ...reports.map(({ summary }) => summary.moduleCount)),
      reportCount: reports.reduce((total, { summary }) => total + summary.reportCount, 0),
      findingCount: findings.length + (omitted?.findings ?? 0),
      tests: sum(reports.map(({ summary }) => summary.tests)),
    },
    modules,
    findings: sortById(findings),
    flaky: sortById(flaky),
    groups: groupByCause(sortById(findings)),
    diagnostics,
    tests: reports.some((it) => it.tests) ? tests : undefined,
    coverage: mergeCoverage(reports.flatMap(({ coverage }) => coverage ?? [])),
    omitted,
    detail: { tests, durationUs: reports.reduce((total, { detail }) => total + detail.durationUs, 0) },
  };
}

/** One finding for each failure, naming the jobs that had it. Repeats within one job stay apart. */
function mergeFindings(jobs: Job[], list: "findings" | "flaky"): Finding[] {
  const seen = jobs.flatMap(({ name, report }) =>
    [...groupBy(report[list], ({ fingerprint }) => fingerprint).values()].flatMap((twins) =>
      twins.map((finding, nth) => ({ finding, key: `${finding.fingerprint} ${nth}`, jobs: finding.jobs ?? [name] })),
    ),
  );
  return [...groupBy(seen, ({ key }) => key).values()].map((same) => {
    const { baseline: _baseline, prContext: _prContext, ...finding } = same[0].finding;
    return { ...finding, jobs: unique(same.flatMap((it) => it.jobs)).sort(compareText), detail: { ...finding.detail } };
  });
}

function sum<T extends TestCounts | Omitted>(all: T[]): T {
  const total: Record<string, number> = {};
  for (const [key, count = 0] of all.flatMap((counts) => Object.entries(counts)))
    total[key] = (total[key] ?? 0) + count;
  return total as unknown as T;
}

/** A line is covered if any job covered it. */
function mergeCoverage(all: Coverage[]): Coverage | undefined {
  if (all.length < 2) return all[0];
  const modules = [
    ...groupBy(
      all.flatMap((it) => it.modules),
      ({ module }) => module,
    ).values(),
  ].map(([first, ...rest]) => {
    const uncoveredLines = first.uncoveredLines.filter((line) => rest.every((it) => it.uncoveredLines.includes(line)));
    return moduleCoverage(
      first.module,
      first.file,
      first.coveredLines + first.uncoveredLines.length - uncoveredLines.length,
      uncoveredLines,
    );
  });
  return { ...totalCoverage(modules), modules: modules.sort((a, b) => compareText(a.module, b.module)) };
}
