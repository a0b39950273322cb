// Says of a job's failures whether they are flaky, new, or there on the base branch too. Each takes proof.
import { provenFixed } from "../../compare/fixed.js";
import { pairFindings } from "../../compare/same-failure.js";
import type { Finding, Report } from "../../model/report.js";
import type { CiJob } from "../../providers/runs/model.js";
import { maskPositions, maskVolatile } from "../../text/volatile.js";
import { OF_JOB } from "./job-failures.js";
import { fullName, isShardOf } from "./matrix.js";
import type { JobReading } from "./read-job.js";

const MOST_ATTEMPTS = 3;

export type Read = (job: CiJob) => Promise<JobReading>;

/** The other attempts at a job that can show a flaky test, the newest first. */
export function attemptsOf(job: CiJob, others: CiJob[]): CiJob[] {
  const isTelling = ({ state }: CiJob): boolean => state === "failed" || (state === "passed" && job.state === "failed");
  return others
    .filter((it) => fullName(it) === fullName(job) && isTelling(it))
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
    findings = findings.filter((it) => !passesThere.includes(it));
    flaky = [...flaky, ...passesThere, ...passesHere];
  }
  const summary = { ...own.report.summary, findingCount: findings.length };
  return { ...own.report, findings, flaky, summary };
}

function isOfTest({ detail }: Finding): boolean {
  return detail.scope !== "build" || detail.ref !== undefined;
}

function passedIn(report: Report, failed: Report): Finding[] {
  return pairFindings(report, failed).gone.filter(isOfTest).filter(provenFixed(report, failed));
}

/** What the base branch's jobs show of each finding, and why they show nothing of some. */
export async function compareWithBase(
  { job, report }: JobReading,
  baseJobs: CiJob[],
  read: Read,
): Promise<{ findings: Finding[]; doubt?: string }> {
  const alike = baseJobs.filter((it) => isShardOf(it, job));
  // A child pipeline may have a job of the same name as its parent.
  const near = alike.filter((it) => it.parents[0] === job.parents[0]);
  const same = near.length > 0 ? near : alike;
  const failed: JobReading[] = [];
  for (const it of same) if (it.state === "failed") failed.push(await read(it));
  const known = new Set(
    failed.flatMap((base) => {
      const { added } = pairFindings(report, base.report);
      return report.findings.filter((it) => !added.includes(it) && !saysNothing(it) && hasAllLines(base.report, it));
    }),
  );
  const isNew = (finding: Finding): boolean =>
    same.length > 0 &&
    same.every((it) => it.state === "passed" || it.state === "failed") &&
    failed.every((base) => passedStepOf(job, base.job) || wouldShow(base, finding));
  const findings = report.findings.map(
    (it): Finding => ({ ...it, baseline: known.has(it) ? "existing" : isNew(it) ? "new" : undefined }),
  );
  if (findings.every(({ baseline }) => baseline)) return { findings };
  if (same.length === 0) return { findings, doubt: "has no such job" };
  return {
    findings,
    doubt: failed.length > 0 ? "failed that job in a way that may hide this" : "did not finish that job",
  };
}

function saysNothing({ reportKind, confidence }: Finding): boolean {
  return reportKind === OF_JOB && confidence === "low";
}

/** Where no reader knows the output, one line in common may stand beside a new failure. */
function hasAllLines(base: Report, { reportKind, infrastructure, evidence = [] }: Finding): boolean {
  if (reportKind !== "command" || infrastructure) return true;
  const shape = (line: string): string => maskVolatile(maskPositions(line)).replace(/[\d\s]+/g, " ");
  const known = new Set(
    base.findings.flatMap((it) => [...(it.evidence ?? []), ...(it.detail.output ?? "").split("\n")]).map(shape),
  );
  return evidence.every((line) => known.has(shape(line)));
}

function passedStepOf(job: CiJob, base: CiJob): boolean {
  const failed = job.steps?.filter(({ state }) => state === "failed") ?? [];
  const hasPassed = (name: string): boolean => {
    const steps = base.steps?.filter((it) => it.name === name) ?? [];
    return steps.length > 0 && steps.every(({ state }) => state === "passed");
  };
  return failed.length > 0 && failed.every(({ name }) => hasPassed(name));
}

/** Whether a job that failed ran the finding's tool to its end, with nothing in the way of that test or check. */
function wouldShow({ report, missing }: JobReading, finding: Finding): boolean {
  if (missing || report.cutShort || finding.confidence === "low" || finding.reportKind === OF_JOB) return false;
  const isSameTool = (it: Finding): boolean => (it.tool ?? it.reportKind) === (finding.tool ?? finding.reportKind);
  const ofTool = report.findings.filter(isSameTool);
  if (ofTool.length === 0)
    return Boolean(report.steps?.some(({ tool, result }) => tool === finding.tool && result === "passed"));
  const isBeside = (it: Finding): boolean =>
    finding.detail.scope === "build" ? it.failureKind === finding.failureKind : it.detail.scope === "test";
  return ofTool.every(isBeside);
}
