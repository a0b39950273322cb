// Reads the jobs of some runs that have something to tell, a few at a time.
import { diagnosticOf } from "../../providers/host.js";
import type { CiJob, CiRun } from "../../providers/runs/model.js";
import { plural } from "../../text/clean.js";
import { memoize } from "../../text/memoize.js";
import { attemptsOf, compareWithBase, withFlakyTests } from "./is-it-me.js";
import { reasonOf } from "./job-failures.js";
import type { JobContext } from "./job-log.js";
import { type JobReading, readJob } from "./read-job.js";

const AT_ONCE = 4;
/** Each costs a request, and a new push cancels whole matrices. */
const MOST_CANCELLED = 30;

export interface ExaminedJob extends JobReading {
  run: CiRun;
  /** Another attempt at this commit passed. */
  hasPassed: boolean;
  /** That was a later one, so there is nothing left to run again. */
  passedLater: boolean;
  baseBranch?: string;
  /** Why some of its findings are neither new nor existing. */
  noBaseline?: string;
}

export interface Examined {
  runs: CiRun[];
  jobs: ExaminedJob[];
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
  const baseOf = memoize((run: CiRun) => run.base());
  const readBase = memoize((job: CiJob) => readJob(job, context));
  let done = 0;
  const sayProgress = () => options.onProgress?.(`${done} of ${plural(tasks.length, "job")} read`);

  async function examine({ run, job, attempts }: (typeof tasks)[number]): Promise<ExaminedJob> {
    const own = await readJob(job, context, attempts.length > 0);
    const { detail, ...rest } = await withFlakyTests(own, attempts, (it) => readJob(it, context, true));
    // The passing tests have served as proof.
    const report = { ...rest, detail: { ...detail, tests: detail.tests.filter(({ findingId }) => findingId) } };
    const passes = attempts.filter(({ state }) => state === "passed");
    const examined = {
      ...own,
      report,
      run,
      hasPassed: passes.length > 0,
      passedLater: passes.some(({ id }) => id > job.id),
    };
    if (report.findings.length === 0 || !job.log) return examined;
    try {
      const { branch, jobs } = (await baseOf(run)) ?? {};
      if (!branch) return { ...examined, noBaseline: "the base branch is not known" };
      if (!jobs)
        return { ...examined, noBaseline: `${branch} has no ${branch === run.branch ? "earlier" : "finished"} run` };
      const { findings, doubt } = await compareWithBase(examined, jobs, readBase);
      return {
        ...examined,
        report: { ...report, findings },
        baseBranch: branch,
        noBaseline: doubt && `the run of ${branch} ${doubt}`,
      };
    } catch (error) {
      context.signal?.throwIfAborted();
      return {
        ...examined,
        noBaseline: `the base branch's run could not be read: ${diagnosticOf(error, "base").message}`,
      };
    }
  }

  sayProgress();
  const jobs = await fewAtATime(tasks, async (task) => {
    const examined = await examine(task);
    done += 1;
    sayProgress();
    return examined;
  });
  return { runs, jobs };
}

export function isFailed({ state, mayFail }: CiJob): boolean {
  return state === "failed" && !mayFail;
}

/** GitHub calls a job cancelled that ran out of time or lost its runner. Only an annotation says so. */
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

async function fewAtATime<T, R>(items: T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  const queue = items.entries();
  const worker = async (): Promise<void> => {
    for (const [at, item] of queue) results[at] = await work(item);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
  return results;
}
