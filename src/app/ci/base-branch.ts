// Marks a job's findings as new, or as existing on the base branch too. Each mark needs proof.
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

/** If the base branch's run cannot be read, the findings stay unmarked and nothing else is lost. */
export function comparingWithBase(context: JobContext): (own: JobReading, run: CiRun) => Promise<Comparison> {
  const baseOf = memoize((run: CiRun) => run.base());
  // Only shards are read more than once, so only their readings are kept.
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
      const { findings, obstacle } = await compareWithJobs(own, jobs, read);
      return { findings, baseBranch: branch, noBaseline: obstacle && `the run of ${branch} ${obstacle}` };
    } catch (error) {
      context.signal?.throwIfAborted();
      return unmarked(`the base branch's run could not be read: ${diagnosticOf(error, "base").message}`);
    }
  };
}

/** Marks each finding by what the base branch's jobs show. `obstacle` says why some stay unmarked. */
async function compareWithJobs(
  { job, report }: JobReading,
  baseJobs: CiJob[],
  read: (job: CiJob, isShared: boolean) => Promise<JobReading>,
): Promise<{ findings: Finding[]; obstacle?: string }> {
  const alike = baseJobs.filter((it) => isShardOf(it, job));
  // A child pipeline may have a job of the same name as its parent.
  const near = alike.filter((it) => it.parents[0] === job.parents[0]);
  const same = near.length > 0 ? near : alike;
  const failed: JobReading[] = [];
  for (const it of same) if (it.state === "failed") failed.push(await read(it, same.length > 1));
  const known = new Set(
    failed.flatMap((base) => {
      const added = new Set(pairFindings(report, base.report).added);
      return report.findings.filter((it) => !added.has(it) && !hasNoKnownCause(it) && hasAllLines(base.report, it));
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
  if (same.length === 0) return { findings, obstacle: "has no such job" };
  return {
    findings,
    obstacle: failed.length > 0 ? "failed that job in a way that may hide this" : "did not finish that job",
  };
}

function hasNoKnownCause({ reportKind, confidence }: Finding): boolean {
  return reportKind === OF_JOB && confidence === "low";
}

/** For output that no reader knows, every line must be known, since a shared line may stand beside a new failure. */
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

/** Whether a failed job would show this finding if it had it: the tool ran to its end, and nothing blocked the test. */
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
