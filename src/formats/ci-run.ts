// The wording for a report that was read from a CI run.
import type { CiSummary } from "../model/ci-run.js";
import type { Finding, Report } from "../model/report.js";
import { oneLine, plural, truncate } from "../text/clean.js";

const JOBS_NAMED = 4;

/** Such as "7 of 12 jobs, 2 causes". */
export function describeJobs({ result, summary, findings, detail }: Report, { jobs }: CiSummary): string {
  const causes = new Set((detail.all ?? findings).map((it) => it.detail.cause)).size;
  const counts = [
    result === "failed" ? `${jobs.failed} of ${plural(jobs.total, "job")}` : plural(jobs.total, "job"),
    result === "unknown" && "none failed, but no proof of a pass",
    causes > 0 && plural(causes, "cause"),
    summary.tests.flaky > 0 && plural(summary.tests.flaky, "flaky test"),
  ];
  return counts.filter(Boolean).join(", ") + (jobs.running > 0 ? `; ${jobs.running} still running` : "");
}

/** Whether a finding is new or due to infrastructure, and in which jobs it fails. */
export function describeInRun(finding: Finding, { branch, baseBranch }: CiSummary): string {
  const { infrastructure, baseline, onlyOn, jobs = [] } = finding;
  const isOnBase = baseBranch !== undefined && branch === baseBranch;
  const named = jobs.slice(0, JOBS_NAMED).map((name) => truncate(name, 80));
  const parts = [
    infrastructure && "infrastructure",
    baseline === "new" && !infrastructure && (isOnBase ? "new in this run" : "new on this branch"),
    baseline === "existing" &&
      (isOnBase ? "also failed in the run before" : `also fails on ${baseBranch ?? "the base branch"}`),
    onlyOn && `only on ${onlyOn.join(" with ")}`,
    jobs.length === 1 && `job: ${named[0]}`,
    jobs.length > 1 && `${jobs.length} jobs: ${named.join(", ")}${jobs.length > JOBS_NAMED ? ", …" : ""}`,
  ];
  return oneLine(parts.filter(Boolean).join("; "));
}

/** A finding without the fields that `describeInRun` prints. */
export function withoutMarks(finding: Finding): Finding {
  const confidence = finding.infrastructure ? "medium" : finding.confidence;
  return { ...finding, baseline: undefined, jobs: undefined, confidence };
}
