// Says of a job's findings whether they are new, or there on the base branch too. Either takes proof.
import { pairFindings } from "../../compare/same-failure.js";
import type { Finding, Report } from "../../model/report.js";
import { diagnosticOf } from "../../providers/host.js";
import type { CiJob, CiRun } from "../../providers/runs/model.js";
import { memoize } from "../../text/memoize.js";
import { maskPositions, maskVolatile } from "../../text/volatile.js";
import { OF_JOB } from "./job-failures.js";
import type { JobContext } from "./job-log.js";
import { isShardOf } from "./matrix.js";
import { type JobReading, readJob } from "./read-job.js";

interface Comparison {
  findings: Finding[];
  baseBranch?: string;
  /** Why some findings are neither new nor existing. */
  noBaseline?: string;
}

/** What cannot be read of the base branch costs only the comparison. */
export function comparingWithBase(context: JobContext): (own: JobReading, run: CiRun) => Promise<Comparison> {
  const baseOf = memoize((run: CiRun) => run.base());
  // Every shard is compared with every other, so only those are worth keeping.
  const readOnce = memoize(async (job: CiJob) => {
    const reading = await readJob(job, context);
    return { ...reading, report: structuredClone(reading.report) };
  });
  const read = (job: CiJob, isShared: boolean) => (isShared ? readOnce(job) : readJob(job, context));
  return async (own, run) => {
    const unmarked = (noBaseline?: string): Comparison => ({ findings: own.report.findings, noBaseline });
    if (own.report.findings.length === 0 || !own.job.log) return unmarked();
    try {
      const { branch, jobs } = (await baseOf(run)) ?? {};
      if (!branch) return unmarked("the base branch is not known");
      if (!jobs) return unmarked(`${branch} has no ${branch === run.branch ? "earlier" : "finished"} run`);
      const { findings, doubt } = await compareWithJobs(own, jobs, read);
      return { findings, baseBranch: branch, noBaseline: doubt && `the run of ${branch} ${doubt}` };
    } catch (error) {
      context.signal?.throwIfAborted();
      return unmarked(`the base branch's run could not be read: ${diagnosticOf(error, "base").message}`);
    }
  };
}

/** What the base branch's jobs show of each finding, and why they show nothing of some. */
async function compareWithJobs(
  { job, report }: JobReading,
  baseJobs: CiJob[],
  read: (job: CiJob, isShared: boolean) => Promise<JobReading>,
): Promise<{ findings: Finding[]; doubt?: string }> {
  const alike = baseJobs.filter((it) => isShardOf(it, job));
  // A child pipeline may have a job of the same name as its parent.
  const near = alike.filter((it) => it.parents[0] === job.parents[0]);
  const same = near.length > 0 ? near : alike;
  const failed: JobReading[] = [];
  for (const it of same) if (it.state === "failed") failed.push(await read(it, same.length > 1));
  const known = new Set(
    failed.flatMap((base) => {
      const added = new Set(pairFindings(report, base.report).added);
      return report.findings.filter((it) => !added.has(it) && !saysNothing(it) && hasAllLines(base.report, it));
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
