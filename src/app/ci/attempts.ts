// Finds a job's flaky tests by comparing it with its other attempts at the same commit.
import { provenFixed } from "../../compare/fixed.js";
import { pairFindings } from "../../compare/same-failure.js";
import type { Finding, Report } from "../../model/report.js";
import type { CiJob } from "../../providers/runs/model.js";
import { fullName } from "./matrix.js";
import type { JobReading } from "./read-job.js";

const MOST_ATTEMPTS = 3;

type Read = (job: CiJob) => Promise<JobReading>;

/** The other attempts at a job that can show a flaky test, those that passed first. */
export function attemptsOf(job: CiJob, others: CiJob[]): CiJob[] {
  const isUseful = ({ state }: CiJob): boolean => state === "failed" || (state === "passed" && job.state === "failed");
  return others
    .filter((it) => fullName(it) === fullName(job) && isUseful(it))
    .sort((a, b) => Number(b.state === "passed") - Number(a.state === "passed") || b.id - a.id)
    .slice(0, MOST_ATTEMPTS);
}

/** Moves to `flaky` the tests that failed in one attempt and passed in another. */
export async function withFlakyTests(own: JobReading, attempts: CiJob[], read: Read): Promise<Report> {
  let { findings, flaky } = own.report;
  for (const attempt of attempts) {
    if (own.job.state === "failed" && !findings.some(isOfTest)) break;
    const other = await read(attempt);
    if (other.machine.commit && own.machine.commit && other.machine.commit !== own.machine.commit) continue;
    const passesThere = passedIn(other.report, { ...own.report, findings });
    const passesHere = passedIn(own.report, other.report).filter(
      (it) => !flaky.some((known) => known.fingerprint === it.fingerprint),
    );
    const isFlaky = new Set(passesThere);
    findings = findings.filter((it) => !isFlaky.has(it));
    flaky = [...flaky, ...passesThere, ...passesHere];
  }
  const summary = { ...own.report.summary, findingCount: findings.length };
  return { ...own.report, findings, flaky, summary };
}

function isOfTest({ detail }: Finding): boolean {
  return detail.scope !== "build" || detail.ref !== undefined;
}

function passedIn(report: Report, failed: Report): Finding[] {
  const hasPassed = provenFixed(report, failed);
  return pairFindings(report, failed).gone.filter(
    (it) => isOfTest(it) && (hasPassed(it) || hasModulePassed(report, failed, it)),
  );
}

/** Without -v, go test reports only whole packages. At one commit, a job runs the same tests in a package each time. */
function hasModulePassed({ modules }: Report, { diagnostics }: Report, { modulePath }: Finding): boolean {
  const hasOnlyPackages = diagnostics.some(({ code }) => code === "partial_counts");
  return hasOnlyPackages && modules.some(({ path, state }) => path === modulePath && state === "passed");
}
