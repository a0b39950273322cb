// Cuts output into a CI job's steps, and passes each step's lines to the readers. Output without a job is one step.
import type { Result } from "../../../model/report.js";
import { groupBy } from "../../../text/order.js";
import type { BuildLogs } from "../build-logs.js";
import { anyLandmark, type DispatchOptions, dispatchLines } from "../dispatch.js";
import { endsInCrash } from "../last-lines.js";
import { CLAIMED, keepStepLines, type Owner } from "../step-lines.js";
import { watchEvents } from "../watch-events.js";
import type { JobStep } from "./ci.js";
import { readJobMarks } from "./systems.js";

export interface ReadStep extends JobStep {
  lines: string[];
  owners: Owner[];
  size: number;
  isCut: boolean;
  /** A reader reported a failure in it. */
  hasProblem: boolean;
  /** The build tools that reported a failure in it. */
  failedTools: string[];
}

export interface Job {
  /** The output has a CI system's marks. */
  isMarked: boolean;
  name?: string;
  /** Missing if the log ends before the job did. */
  outcome?: Result;
  message?: string;
  /** Those that printed anything or failed. In a long log, the oldest that did not fail are left out. */
  steps: ReadStep[];
}

/** In characters. */
const KEPT_STEPS = 6 * 1024 * 1024;
const MOST_STEPS = 200;

export function readSteps(
  options: DispatchOptions,
  builds: BuildLogs,
): { add(line: string): void; onGap(): void; isJob(): boolean; finish(): Job } {
  const job: Job = { isMarked: false, steps: [] };
  const isLandmark = anyLandmark(options.readers);
  let name: string | undefined;
  let isUncertain = false;
  let current = openJobStep();

  function openJobStep() {
    const kept = keepStepLines();
    const seen = watchEvents(options.openStep);
    const { openStep } = seen;
    return { kept, seen, dispatcher: dispatchLines({ ...options, openStep }, isLandmark, kept) };
  }

  function endStep(step: JobStep): void {
    const { kept, seen, dispatcher } = current;
    dispatcher.end();
    const from = step.firstLine ? kept.texts.lastIndexOf(step.firstLine) + 1 : 0;
    const own = {
      lines: kept.texts.slice(from),
      owners: kept.owners.slice(from),
      size: kept.size(),
      isCut: kept.isCut(),
    };
    const hasCrashed = step.mayFailSilently && endsInCrash(own.lines);
    if (hasCrashed) isUncertain = true;
    const read = {
      ...step,
      result: hasCrashed ? "unknown" : step.result,
      name: step.name ?? name,
      ...own,
      hasProblem: seen.hasProblem(),
      failedTools: builds.endStep(),
    };
    if (step.result === "failed" || (step.result !== "cleanup" && own.lines.some(Boolean))) job.steps.push(read);
    makeRoom(job.steps);
    name = undefined;
    current = openJobStep();
  }

  const marks = readJobMarks({
    output(line) {
      const { kept, dispatcher } = current;
      if (builds.claims(line)) kept.add(line, CLAIMED);
      else if (!dispatcher.add(line) && builds.begins(line, kept.texts)) kept.owners[kept.owners.length - 1] = CLAIMED;
    },
    endStep,
    beginStep(begun) {
      name = begun;
    },
    nameJob(named) {
      job.name ??= named;
    },
    conclude(outcome, message) {
      Object.assign(job, { outcome, message });
    },
  });
  return {
    add: marks.read,
    isJob: marks.isJob,
    onGap() {
      current.dispatcher.onGap();
      current.seen.onGap();
    },
    finish() {
      endStep({ result: "unknown" });
      return {
        ...job,
        outcome: isUncertain && job.outcome === "passed" ? "unknown" : job.outcome,
        isMarked: marks.isJob(),
      };
    },
  };
}

function makeRoom(steps: ReadStep[]): void {
  while (steps.length > MOST_STEPS || steps.reduce((sum, { size }) => sum + size, 0) > KEPT_STEPS) {
    const spare = steps.findIndex(({ result }) => result !== "failed");
    steps.splice(spare, 1);
  }
}

/** A step's unclaimed lines, grouped by stream. The stream that printed last comes last. */
export function linesByStream({ lines, owners }: ReadStep): string[][] {
  const unclaimed = [...lines.keys()].filter((at) => owners[at] !== CLAIMED);
  return [...groupBy(unclaimed, (at) => owners[at]).values()]
    .sort((a, b) => (a.at(-1) as number) - (b.at(-1) as number))
    .map((stream) => stream.map((at) => lines[at] as string));
}
