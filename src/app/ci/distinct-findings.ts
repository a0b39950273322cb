// Collects the findings of a run's jobs as each is read. A failure is kept once, however many jobs have it.
import type { Finding, Report, Step } from "../../model/report.js";
import { groupBy } from "../../text/order.js";

export interface DistinctFinding<Job> {
  list: "findings" | "flaky";
  /** The finding as its first job has it, whatever order the jobs were read in. */
  finding: Finding;
  step?: Step;
  jobs: Job[];
  /** A finding is new if it is new in any job. */
  baseline: Finding["baseline"];
}

export function collectFindings<Job extends { order: number }>() {
  const known = new Map<string, DistinctFinding<Job>>();

  function add(job: Job, report: Report): void {
    for (const list of ["findings", "flaky"] as const) {
      for (const twins of groupBy(report[list], ({ fingerprint }) => fingerprint).values()) {
        for (const [nth, finding] of twins.entries()) {
          const key = `${list} ${finding.fingerprint} ${nth}`;
          const old = known.get(key);
          const jobs = [...(old?.jobs ?? []), job].sort((a, b) => a.order - b.order);
          const baseline = old?.baseline === "new" ? "new" : (finding.baseline ?? old?.baseline);
          // Copy the finding, since a substring keeps alive the whole chunk of log that it was cut from.
          const own =
            old && jobs[0] !== job
              ? old
              : structuredClone({ finding, step: report.steps?.[finding.detail.step ?? -1] });
          known.set(key, { ...own, list, jobs, baseline });
        }
      }
    }
  }

  const all = (): DistinctFinding<Job>[] =>
    [...known.values()].sort((a, b) => (a.jobs[0]?.order ?? 0) - (b.jobs[0]?.order ?? 0));
  return { add, all };
}
