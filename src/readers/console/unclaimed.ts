// What is left of a job's steps once the readers have taken their lines: complaints, and output to rank.
import type { Result } from "../../model/report.js";
import type { Failure, Run, Unread } from "../../model/run.js";
import type { Part } from "../../model/script.js";
import { createLocator } from "../locate/locator.js";
import type { BuildRun } from "./build-logs.js";
import { emitComplaints, readComplaints, withoutRepeats } from "./complaints/read.js";
import type { DispatchOptions } from "./dispatch.js";
import { sumsUpFailures } from "./failure-summary.js";
import { type Job, linesByStream, type ReadStep } from "./job/steps.js";
import { otherEvidence, printedEvidence } from "./other-evidence.js";
import { CLAIMED } from "./step-lines.js";
import { describeUnread } from "./unread.js";

/** What the output says beyond the steps that its readers opened. Ranking takes time, so it is done on request. */
export interface Unclaimed {
  job: Omit<Job, "steps">;
  /** The lines after the last one that a reader claimed. */
  lastLines: string[];
  /** A line in which a test tool counts failures. */
  failureSummary?: string;
  /** The project's reports, where its build tool printed nothing. */
  reportsOnly?: Run;
  /** Some step read the reports that `--reports` names. */
  readsReports: boolean;
  /** One for each step that the job marks as failed and no finding explains. */
  failedSteps(): Unread[];
  /**
   * The best guess at a cause: of the whole output, or of the part of a script that `failureLine` reports as failed.
   */
  guess(failureLine?: Part["failureLine"]): Unread;
  /** Blocks that so clearly report a failure that they are shown beside these failures. */
  evidenceBeside(failures: Failure[]): string[];
  /** The best blocks of the steps that these failures explain, including lines that a reader claimed. */
  asPrinted(failures: Failure[]): string[];
}

/** Up to this many failed steps share the evidence equally. */
const MOST_SHARES = 3;
/** The CI system ended the step, so its message is the cause, and not the step's output. */
const STOPPED =
  /^(?!The command ).*(?:\btimed? ?out|cancel|shutdown|exceeded|No output has|system failure|took longer)/i;

export function readUnclaimed(
  { steps, ...job }: Job,
  outcome: Result | undefined,
  runs: BuildRun[],
  options: DispatchOptions,
): Unclaimed {
  const suspects = suspectsOf(steps, outcome);
  // If only one step can have failed, it did, even without a mark from the CI system.
  const failed = job.isMarked && outcome === "failed" && suspects.length === 1 ? suspects : suspects.filter(isFailed);
  const failingTools = runs.filter(({ run }) => run.failures.some((it) => !it.advisory)).map((it) => it.runner.name);
  const wantsComplaints = outcome !== "passed" && options.needsReaders?.() !== false;
  const isNew = withoutRepeats();
  const unexplained: ReadStep[] = [];
  const rest = suspects.flatMap((step) => {
    const streams = linesByStream(step).map((lines) =>
      wantsComplaints ? readComplaints(lines, outcome === "failed") : { complaints: [], rest: lines },
    );
    const complaints = streams.flatMap((it) => it.complaints);
    emitComplaints(complaints.filter(isNew), options.openStep, step.isCut);
    const isExplained =
      step.hasProblem || complaints.length > 0 || step.failedTools.some((it) => failingTools.includes(it));
    if (isExplained || !failed.includes(step)) return streams.flatMap((it) => it.rest);
    unexplained.push(step);
    return [];
  });

  const locator = createLocator(options.projectRoot);
  const explained = suspects.filter((it) => !unexplained.includes(it)).map(({ lines }) => lines);
  const last = steps.at(-1);

  function describe(some: ReadStep[], share: number): Unread {
    const step = some.findLast(({ name }) => name) ?? some.at(-1);
    const message = step?.message ?? job.message;
    const printed = some.flatMap((it) => (it.owners.includes(CLAIMED) ? it.lines : linesByStream(it).flat()));
    const unread = describeUnread(printed, locator, share, outcome !== "failed");
    const described = { ...unread, job: job.name, step: step?.name, message };
    const silent = step && !unread.cause ? { evidence: [...(step.script ?? []), ...printedBefore(step, share)] } : {};
    return { ...described, ...silent, ...(message && STOPPED.test(message) && { cause: message }) };
  }

  /** A step that fails without any output is often a check of the step before it. */
  function printedBefore(step: ReadStep, share: number): string[] {
    const before = steps[steps.indexOf(step) - 1];
    if (!before || unexplained.includes(before)) return [];
    return ["… the step before it printed:", ...describeUnread(before.lines, locator, share / 2).evidence];
  }

  return {
    job,
    lastLines: last?.lines.slice(last.owners.lastIndexOf(CLAIMED) + 1) ?? [],
    failureSummary: rest.find(sumsUpFailures)?.trim(),
    reportsOnly: runs.find(({ isInLog }) => !isInLog)?.run,
    readsReports: runs.length > 0,
    failedSteps: () =>
      unexplained.map((step) => ({
        ...describe([step], 1 / Math.min(failed.length, MOST_SHARES)),
        isFailedStep: true,
      })),
    guess: (reported) => (reported ? describeUnread(linesOfPart(rest, reported), locator) : describe(suspects, 1)),
    asPrinted: (failures) => printedEvidence(explained, failures).map(locator.shorten),
    evidenceBeside: (failures) => otherEvidence(rest, failures).map(locator.shorten),
  };
}

/** The lines between the wrapper's message about an earlier failure and its message about this one. */
function linesOfPart(lines: string[], { printer, text }: NonNullable<Part["failureLine"]>): string[] {
  const end = lines.findLastIndex((line) => line.includes(printer) && `${line}\n`.includes(text));
  const start = lines.findLastIndex((line, at) => at < end && line.includes(printer)) + 1;
  // A wrapper may print its message first, and stdout and stderr can overtake each other.
  return end > start ? lines.slice(start, end + 1) : lines;
}

function isFailed({ result }: ReadStep): boolean {
  return result === "failed";
}

/** The steps that failed, or else those that may have, or else all. */
function suspectsOf(steps: ReadStep[], outcome: Result | undefined): ReadStep[] {
  const failed = steps.filter(isFailed);
  const open = steps.filter(({ result }) => result === "unknown");
  if (outcome === "passed") return steps.filter(({ result }) => result !== "failed");
  return failed.length > 0 ? failed : open.length > 0 ? open : steps;
}
