// Collects the findings of a run's jobs as each is read. A failure is kept once, however many jobs have it.
import type { Finding, Report, Step } from "../../model/report.js";
import { groupBy } from "../../text/order.js";

export interface Sighting<Job> {
  list: "findings" | "flaky";
  /** As the first of its jobs has it, in whichever order they were read. */
  finding: Finding;
  step?: Step;
  jobs: Job[];
  /** It is new if it is in any job. */
  baseline: Finding["baseline"];
}

export function collectSightings<Job extends { order: number }>() {
  const known = new Map<string, Sighting<Job>>();

  function add(job: Job, report: Report): void {
    for (const list of ["findings", "flaky"] as const) {
      for (const twins of groupBy(report[list], ({ fingerprint }) => fingerprint).values()) {
        for (const [nth, finding] of twins.entries()) {
          const key = `${list} ${finding.fingerprint} ${nth}`;
          const old = known.get(key);
          const jobs = [...(old?.jobs ?? []), job].sort((a, b) => a.order - b.order);
          const baseline = old?.baseline === "new" ? "new" : (finding.baseline ?? old?.baseline);
          // A copy, since a part of a string holds on to the whole chunk that it was cut from.
          const own =
            old && jobs[0] !== job
              ? old
              : structuredClone({ finding, step: report.steps?.[finding.detail.step ?? -1] });
          known.set(key, { ...own, list, jobs, baseline });
        }
      }
    }
  }

  const all = (): Sighting<Job>[] =>
    [...known.values()].sort((a, b) => (a.jobs[0]?.order ?? 0) - (b.jobs[0]?.order ?? 0));
  return { add, all };
}
