import { moduleCoverage, totalCoverage } from "../model/coverage.js";
import type { Diagnostic } from "../model/diagnostics.js";
import type { Coverage, Report, Result } from "../model/report.js";
import { addUp, joinModules } from "../steps/join.js";
import { compareText, groupBy, unique } from "../text/order.js";
import { groupByCause } from "../triage/causes.js";
import { type Job, mergeFindings } from "./merge-findings.js";
import { missingShards } from "./shards.js";

/** The worst first. */
const RESULTS: Result[] = ["failed", "unknown", "passed"];

/** Joins the reports of shards and matrix jobs. The order that they come in makes no difference. */
export function mergeReports(unsorted: [Job, ...Job[]]): Report {
  const jobs = unsorted.toSorted((a, b) => compareText(a.name, b.name)) as [Job, ...Job[]];
  const merged = jobs.length === 1 ? jobs[0].report : mergeJobs(jobs);
  const missing = missingShards(jobs);
  const result = missing.length > 0 && merged.result === "passed" ? "unknown" : merged.result;
  return { ...merged, result, diagnostics: [...missing, ...merged.diagnostics] };
}

function mergeJobs(jobs: [Job, ...Job[]]): Report {
  const reports = jobs.map(({ report }) => report);
  const total = (count: (report: Report) => number): number => reports.reduce((sum, it) => sum + count(it), 0);
  const { findings, flaky, tests } = mergeFindings(jobs);
  const modules = joinModules(reports.flatMap((it) => it.modules));
  const omitted = reports.flatMap((it) => it.omitted ?? []);
  return {
    schemaVersion: 1,
    runner: unique(reports.map(({ runner }) => runner)).length === 1 ? jobs[0].report.runner : "generic",
    projectRoot: jobs[0].report.projectRoot,
    result: RESULTS.find((result) => reports.some((it) => it.result === result)) ?? "unknown",
    cutShort: jobs.flatMap(({ name, report }) => (report.cutShort ? `${name}: ${report.cutShort}` : []))[0],
    summary: {
      moduleCount: Math.max(modules.length, ...reports.map(({ summary }) => summary.moduleCount)),
      reportCount: total(({ summary }) => summary.reportCount),
      findingCount: findings.length + total((it) => it.summary.findingCount - it.findings.length),
      tests: addUp(reports.map(({ summary }) => summary.tests)),
    },
    steps: reports.some(({ steps }) => steps) ? reports.flatMap(({ steps = [] }) => steps) : undefined,
    evidence: reports.find(({ evidence }) => evidence)?.evidence,
    modules,
    findings,
    flaky,
    groups: groupByCause(findings),
    diagnostics: jobs.flatMap(diagnosticsOf),
    tests: reports.some((it) => it.tests) ? tests : undefined,
    coverage: mergeCoverage(reports.flatMap(({ coverage }) => coverage ?? [])),
    omitted: omitted.length > 0 ? addUp(omitted) : undefined,
    detail: { tests, durationUs: total(({ detail }) => detail.durationUs) },
  };
}

/** A saved report holds passing tests only if it was made with `--all`. */
export function missingTests({ summary, detail }: Report): Diagnostic[] {
  const missing = summary.tests.passed - detail.tests.filter(({ state }) => state === "passed").length;
  const message = `passing tests are missing from the saved reports (${missing}): save them with --all to list them`;
  return missing > 0 ? [{ code: "missing_tests", message }] : [];
}

function diagnosticsOf({ name, report: { result, summary, diagnostics } }: Job): Diagnostic[] {
  // Without this diagnostic, the other jobs' findings would hide that this job did not pass.
  const isUnexplained = result !== "passed" && summary.findingCount === 0;
  const own = isUnexplained ? [{ code: "unexplained_job", message: `its result is ${result}, without a finding` }] : [];
  return [...own, ...diagnostics].map((it) => ({ ...it, message: `${name}: ${it.message}` }));
}

/** A line is covered if any job covered it. */
function mergeCoverage(all: Coverage[]): Coverage | undefined {
  if (all.length < 2) return all[0];
  // Where a budget cut the modules, the totals cannot be joined.
  if (all.some(({ modules, totalLines }) => totalCoverage(modules).totalLines < totalLines)) return undefined;
  const measured = all.flatMap((it) => it.modules);
  const modules = [...groupBy(measured, ({ module }) => module).values()].map(([first, ...rest]) => {
    const others = rest.map(({ uncoveredLines }) => new Set(uncoveredLines));
    const uncovered = first.uncoveredLines.filter((line) => others.every((lines) => lines.has(line)));
    const covered = first.coveredLines + first.uncoveredLines.length - uncovered.length;
    return moduleCoverage(first.module, first.file, covered, uncovered);
  });
  return { ...totalCoverage(modules), modules: modules.sort((a, b) => compareText(a.module, b.module)) };
}
