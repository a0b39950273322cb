import type { Finding, Report, TestResult } from "../model/report.js";
import { compareTests, compareText, groupBy, unique } from "../text/order.js";
import { makeIdsUnique, sortById } from "../triage/ids.js";

export interface Job {
  name: string;
  report: Report;
}

/** Gives one finding for each failure, with the names of the jobs that had it, and the findings' tests. */
export function mergeFindings(jobs: Job[]): { findings: Finding[]; flaky: Finding[]; tests: TestResult[] } {
  const [findings, flaky] = [distinct(jobs, "findings"), distinct(jobs, "flaky")];
  // A test may fail in one job and be flaky in another. The failure keeps the ID that its job gave it.
  const failed = new Set(findings.map(({ id }) => id));
  for (const finding of flaky) if (failed.has(finding.id)) finding.id += "-flaky";
  const all = [...findings, ...flaky];
  makeIdsUnique(all);
  for (const { id, detail } of all) detail.test &&= { ...detail.test, findingId: id };
  const tests = [...all.flatMap(({ detail }) => detail.test ?? []), ...jobs.flatMap(testsWithoutFinding)];
  return { findings: sortById(findings), flaky: sortById(flaky), tests: tests.sort(compareTests) };
}

/**
 * Repeats within one job stay separate. A job's own baseline and context are dropped, since they do not hold for all.
 */
function distinct(jobs: Job[], list: "findings" | "flaky"): Finding[] {
  const seen = jobs.flatMap(({ name, report }) =>
    [...groupBy(report[list], ({ fingerprint }) => fingerprint).values()].flatMap((twins) =>
      twins.map((finding, nth) => ({ finding, key: `${finding.fingerprint} ${nth}`, jobs: finding.jobs ?? [name] })),
    ),
  );
  return [...groupBy(seen, ({ key }) => key).values()].map((same) => {
    const { baseline: _baseline, prContext: _prContext, filtered: _filtered, ...finding } = same[0].finding;
    const diagnoses = same.flatMap((it) => it.finding.diagnosis ?? []);
    const diagnosis = diagnoses.find(({ verdict }) => verdict !== "inconclusive") ?? diagnoses[0];
    return {
      ...finding,
      diagnosis,
      jobs: unique(same.flatMap((it) => it.jobs)).sort(compareText),
      detail: { ...finding.detail },
    };
  });
}

function testsWithoutFinding({ report }: Job): TestResult[] {
  const ids = new Set([...report.findings, ...report.flaky].flatMap(({ id, detail }) => (detail.test ? id : [])));
  return report.detail.tests.filter(({ findingId = "" }) => !ids.has(findingId));
}
