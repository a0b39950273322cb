// The one pipeline for a command's output and for a saved log: take off timestamps, cut into a job's steps, give each
// tool's lines to its reader, find complaints, and rank the rest.
import type { Skimming } from "../../model/runner.js";
import { type BuildLogOptions, readBuildLogs } from "./build-logs.js";
import type { DispatchOptions } from "./dispatch.js";
import { readSteps } from "./job/steps.js";
import { CLAIMED } from "./step-lines.js";
import { withoutTimestamps } from "./timestamps.js";
import { readUnclaimed, type Unclaimed } from "./unclaimed.js";

export type { Unclaimed };

export type OutputOptions = DispatchOptions & BuildLogOptions;

export interface Output {
  add(line: string): void;
  /** How to skip most of what follows, once a long build has begun. */
  skimming(): Skimming | undefined;
  /** Some lines were passed over. */
  onGap(): void;
  /** Ends every step. `known` comes from the exit status or the CI service, and overrules what the output says. */
  finish(known?: "passed" | "failed"): Promise<Unclaimed>;
}

export function readOutput(options: OutputOptions): Output {
  const builds = readBuildLogs(options);
  const steps = readSteps(options, builds);
  const lines = withoutTimestamps(steps.add);
  return {
    add: lines.add,
    onGap: steps.onGap,
    skimming() {
      const own = builds.skimming();
      return own && steps.isJob() ? { ...own, cues: [...own.cues, ...JOB_CUES] } : own;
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
      return readUnclaimed(job, known ?? job.outcome, runs, options);
    },
  };
}

/** Parts of the CI marks that can end a step in the middle of a build. */
const JOB_CUES = ["##[", "xited with "];
