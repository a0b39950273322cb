// Reads the jobs that failed or were retried, a few at a time.
import type { Report } from "../../model/report.js";
import type { CiJob, CiRun } from "../../providers/runs/model.js";
import { plural } from "../../text/clean.js";
import { attemptsOf, withFlakyTests } from "./attempts.js";
import { comparingWithBase } from "./base-branch.js";
import { collectFindings, type DistinctFinding } from "./distinct-findings.js";
import { reasonOf } from "./job-failures.js";
import type { JobContext } from "./job-log.js";
import { type JobReading, readJob } from "./read-job.js";

const AT_ONCE = 4;
/** Each cancelled job costs a request, and a new push cancels whole matrices. */
const MOST_CANCELLED = 30;

export interface ExaminedJob extends JobReading {
  /** The job's position among those that are read. */
  order: number;
  run: CiRun;
  /** The findings themselves are in `Examined.findings`, and not in the job's report. */
  findingCount: number;
  /** The job ran its tests to the end, and nothing but tests failed. */
  ranItsTests: boolean;
  /** Every failure is due to the infrastructure or a flaky test, and the job has not been run again since. */
  mayPassNextTime: boolean;
  /** Another attempt at this commit passed. */
  hasPassed: boolean;
  baseBranch?: string;
  /** Why some of its findings are neither new nor existing. */
  noBaseline?: string;
}

export interface Examined {
  runs: CiRun[];
  jobs: ExaminedJob[];
  findings: DistinctFinding<ExaminedJob>[];
}

interface Options {
  /** Also read the log of a job that passed. */
  readsPassed: boolean;
  onProgress?(text: string): void;
}

export async function examineRuns(runs: CiRun[], context: JobContext, options: Options): Promise<Examined> {
  for (const run of runs) await findTimeouts(run);
  const tasks: { run: CiRun; job: CiJob; attempts: CiJob[] }[] = [];
  for (const run of runs) {
    const others = await run.otherAttempts().catch(() => []);
    for (const job of run.jobs) {
      const attempts = job.state === "passed" || isFailed(job) ? attemptsOf(job, others) : [];
      if (isFailed(job) || attempts.length > 0 || (options.readsPassed && job.state !== "skipped"))
        tasks.push({ run, job, attempts });
    }
  }
  const compare = comparingWithBase(context);
  const distinct = collectFindings<ExaminedJob>();
  let done = 0;
  const sayProgress = () =>
    options.onProgress?.(`Reading ${plural(tasks.length, "job")}${done > 0 ? `: ${done} done` : ""}`);

  if (tasks.length > 0) sayProgress();
  const jobs = await fewAtATime(tasks, async ({ run, job, attempts }, order) => {
    const own = await readJob(job, context, attempts.length > 0);
    const report = await withFlakyTests(own, attempts, (it) => readJob(it, context, true));
    const { findings, ...comparison } = await compare({ ...own, report }, run);
    const passes = attempts.filter(({ state }) => state === "passed");
    const examined: ExaminedJob = {
      ...own,
      ...comparison,
      order,
      run,
      report: withoutFindings(report),
      findingCount: findings.length,
      ranItsTests: !own.missing && !report.cutShort && findings.every(({ detail }) => detail.scope === "test"),
      mayPassNextTime:
        isFailed(job) && passes.every(({ id }) => id < job.id) && findings.every((it) => it.infrastructure),
      hasPassed: passes.length > 0,
    };
    distinct.add(examined, { ...report, findings });
    done += 1;
    sayProgress();
    return examined;
  });
  return { runs, jobs, findings: distinct.all() };
}

function withoutFindings(report: Report): Report {
  const summary = { ...report.summary, findingCount: 0 };
  const detail = { tests: [], durationUs: report.detail.durationUs };
  return structuredClone({
    ...report,
    summary,
    findings: [],
    flaky: [],
    groups: [],
    steps: undefined,
    evidence: undefined,
    detail,
  });
}

export function isFailed({ state, mayFail }: CiJob): boolean {
  return state === "failed" && !mayFail;
}

/** GitHub marks a job "cancelled" if it timed out or lost its runner. Only an annotation gives the real reason. */
async function findTimeouts({ state, jobs }: CiRun): Promise<void> {
  const cancelled = jobs.filter(({ state }) => state === "cancelled").slice(0, MOST_CANCELLED);
  await fewAtATime(cancelled, async (job) => {
    job.reason = reasonOf(job, (await job.annotations?.().catch(() => [])) ?? []);
    if (job.reason) job.state = "failed";
  });
  if (state !== "failed" || jobs.some(isFailed)) return;
  for (const job of cancelled) {
    job.state = "failed";
    job.reason = { message: "the job was cancelled, and that failed the run" };
  }
}

async function fewAtATime<T, R>(items: T[], work: (item: T, at: number) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  const worker = async (): Promise<void> => {
    for (const [at, item] of queue) results[at] = await work(item, at);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
  return results;
}
