// The one pipeline for a command's output and for a saved log: take off timestamps, cut into a job's steps, give each
// tool's lines to its reader, find complaints, and rank the rest.
import type { Result } from "../../model/report.js";
import type { Failure, Run, Unread } from "../../model/run.js";
import type { Skimming } from "../../model/runner.js";
import { createLocator } from "../locate/locator.js";
import { type BuildLogOptions, type BuildRun, readBuildLogs } from "./build-logs.js";
import { emitComplaints, firstSightings, readComplaints } from "./complaints/read.js";
import type { DispatchOptions } from "./dispatch.js";
import { sumsUpFailures } from "./failure-summary.js";
import { type Job, linesByStream, type ReadStep, readSteps } from "./job/steps.js";
import { otherEvidence, printedEvidence } from "./other-evidence.js";
import { CLAIMED } from "./step-lines.js";
import { withoutTimestamps } from "./timestamps.js";
import { describeUnread } from "./unread.js";

export type OutputOptions = DispatchOptions & BuildLogOptions;

export interface Output {
  add(line: string): void;
  /** Lets most of what follows be passed over, once a long build has begun. */
  skimming(): Skimming | undefined;
  /** Some lines were passed over. */
  onGap(): void;
  /** Ends every step. `known` is the exit status or the CI service's word, which outweighs the output's. */
  finish(known?: "passed" | "failed"): Promise<Unclaimed>;
}

/** What the output says beyond the steps that its readers opened. Ranking takes time, so it is done on request. */
export interface Unclaimed {
  job: Omit<Job, "steps">;
  /** Those after the last that a reader claimed. */
  lastLines: string[];
  /** A line in which a test tool counts failures. */
  failureSummary?: string;
  /** The project's reports, where its build tool printed nothing. */
  leftovers?: Run;
  /** Some step read the reports that `--reports` names. */
  readsReports: boolean;
  /** One for each step that the job marks as failed and no finding explains. */
  failedSteps(): Unread[];
  /** The best guess at a cause. */
  guess(): Unread;
  /** Blocks that speak of a failure so clearly that they are shown beside these. */
  evidenceBeside(failures: Failure[]): string[];
  /** The telling blocks of the steps that these explain, a reader's lines among them. */
  asPrinted(failures: Failure[]): string[];
}

/** Each of so many failed steps gets its share of the evidence. Later ones are told in brief. */
const MOST_SHARES = 3;

export function readOutput(options: OutputOptions): Output {
  const builds = readBuildLogs(options);
  const steps = readSteps(options, builds);
  const lines = withoutTimestamps(steps.add);
  return {
    add: lines.add,
    onGap: steps.onGap,
    skimming() {
      const own = builds.skimming();
      return own && { ...own, cues: [...own.cues, ...JOB_CUES] };
    },
    async finish(known) {
      lines.end();
      const job = steps.finish();
      const isOfOtherTools = job.isMarked || job.steps.some(({ owners }) => owners.includes(CLAIMED));
      const mayBeQuiet = !isOfOtherTools || options.request.reportGlobs.length > 0;
      const runs = await builds.finish(mayBeQuiet ? (job.steps.at(-1)?.lines ?? []) : undefined);
      for (const { runner, run, isInLog } of runs)
        if (isInLog)
          options.openStep({ tool: runner.name, source: "console", readsReports: true })({ type: "result", run });
      return readRest(job, known ?? job.outcome, runs, options);
    },
  };
}

/** Parts of the marks with which a step can end in the middle of a build. */
const JOB_CUES = ["##[", "xited with "];

function readRest(
  { steps, ...job }: Job,
  outcome: Result | undefined,
  runs: BuildRun[],
  options: OutputOptions,
): Unclaimed {
  const suspects = suspectsOf(steps, outcome);
  const failingTools = runs
    .filter(({ run }) => run.failures.some(({ advisory }) => !advisory))
    .map(({ runner }) => runner.name);
  const unexplained: ReadStep[] = [];
  const rest: string[][] = [];
  const isNew = firstSightings();
  for (const step of suspects) {
    const wantsComplaints = outcome !== "passed" && options.needsReaders?.() !== false;
    const streams = linesByStream(step).map((lines) =>
      wantsComplaints ? readComplaints(lines, outcome === "failed") : { complaints: [], rest: lines },
    );
    const complaints = streams.flatMap((it) => it.complaints);
    emitComplaints(complaints.filter(isNew), options.openStep, step.isCut);
    const isExplained =
      step.hasProblem || complaints.length > 0 || step.failedTools.some((it) => failingTools.includes(it));
    if (step.result === "failed" && !isExplained) unexplained.push(step);
    else rest.push(...streams.map((it) => it.rest));
  }

  const locator = createLocator(options.projectRoot);
  const describe = (some: ReadStep[], share?: number): Unread => {
    const last = some.findLast(({ name }) => name) ?? some.at(-1);
    const printed = some.flatMap((it) => (it.owners.includes(CLAIMED) ? it.lines : linesByStream(it).flat()));
    const unread = describeUnread(printed, locator, share, outcome !== "failed");
    // A step that fails without a word often checks how the one before it went.
    const before = unread.cause || !last ? undefined : steps[steps.indexOf(last) - 1];
    const earlier =
      before && !unexplained.includes(before) ? describeUnread(before.lines, locator, (share ?? 1) / 2).evidence : [];
    const evidence = unread.cause
      ? unread.evidence
      : [...(last?.script ?? []), ...(earlier.length > 0 ? ["… the step before it printed:", ...earlier] : [])];
    return { ...unread, evidence, job: job.name, step: last?.name, words: last?.words ?? job.words };
  };
  const shares = Math.min(suspects.filter(({ result }) => result === "failed").length, MOST_SHARES);
  const unclaimed = rest.flat();
  const last = steps.at(-1);
  return {
    job,
    lastLines: last?.lines.slice(last.owners.lastIndexOf(CLAIMED) + 1) ?? [],
    failureSummary: unclaimed.find(sumsUpFailures)?.trim(),
    leftovers: runs.find(({ isInLog }) => !isInLog)?.run,
    readsReports: runs.length > 0,
    failedSteps: () => unexplained.map((step) => ({ ...describe([step], 1 / shares), isFailedStep: true })),
    guess: () => describe(suspects),
    asPrinted(failures) {
      const explained = suspects.filter((it) => !unexplained.includes(it));
      return printedEvidence(
        explained.map(({ lines }) => lines),
        failures,
      ).map(locator.shorten);
    },
    evidenceBeside: (failures) => otherEvidence(unclaimed, failures).map(locator.shorten),
  };
}

/** The steps that failed, or else those that may have, or else all. */
function suspectsOf(steps: ReadStep[], outcome: Result | undefined): ReadStep[] {
  const failed = steps.filter(({ result }) => result === "failed");
  const open = steps.filter(({ result }) => result === "unknown");
  if (outcome === "passed") return steps.filter(({ result }) => result !== "failed");
  return failed.length > 0 ? failed : open.length > 0 ? open : steps;
}
