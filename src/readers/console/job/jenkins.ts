// Jenkins. A freestyle job says which step failed. A pipeline only says at its very end that one did.
import type { Result } from "../../../model/report.js";
import type { CiSystem } from "./ci.js";

const FINISHED = /^Finished: (SUCCESS|FAILURE|UNSTABLE|ABORTED|NOT_BUILT)$/;
const OUTCOMES: Record<string, Result> = { SUCCESS: "passed", NOT_BUILT: "unknown" };
const STEP_FAILED = /^Build step '(.*)' (?:marked build as failure|changed build result to FAILURE)$/;
const SHELL_STEP = /^\[[^\]]{1,200}\] \$ (?:\S*sh -\w+ |cmd \/c call )\S*(?:jenkins|hudson)\d+\.\w+$/;
const STAGE = /^\[Pipeline\] \{ \((.*)\)$/;
const AFTER_STAGES = /^(?:Stage ".*" skipped due to earlier failure|\[Pipeline\] \{ \(Declarative: Post Actions\)$)/;
const SCRIPT_STATUS = /^ERROR: (script returned exit code -?\d+)$/;

export const jenkins: CiSystem = {
  landmark:
    /^(?:Started by (?:user|timer|an SCM|upstream|GitHub|remote)|\[Pipeline\] |Running as SYSTEM$|Build step '.*' marked build as failure$|Finished: (?:SUCCESS|FAILURE|UNSTABLE|ABORTED)$)/,
  open(job) {
    let isCleanup = false;
    let isOver = false;
    let message: string | undefined;
    /** In a declarative pipeline without parallel stages, a stage runs only if the one before it passed. */
    let isInOrder: boolean | undefined;
    /** A stage that has begun, but may still be skipped. */
    let stage: string | undefined;
    const endStep = (): void => job.endStep({ result: isCleanup ? "cleanup" : "unknown" });

    function onPipelineLine(line: string): void {
      if (line.startsWith("[Pipeline] { (Declarative: ")) isInOrder ??= true;
      if (line === "[Pipeline] parallel") isInOrder = false;
      if (line === "[Pipeline] End of Pipeline") {
        // What follows is why it ended.
        endStep();
        [isCleanup, isOver, stage] = [false, true, undefined];
      }
      if (!isCleanup) stage = STAGE.exec(line)?.[1] ?? stage;
    }

    function onOutput(line: string): void {
      if (stage !== undefined && !isCleanup) {
        job.endStep({ result: isInOrder ? "passed" : "unknown" });
        job.beginStep(stage);
        stage = undefined;
      }
      const status = SCRIPT_STATUS.exec(line)?.[1];
      if (!status) job.output(line);
      else if (isOver) message = status;
      // The pipeline caught this failure and goes on, so it may or may not fail because of it.
      else job.endStep({ result: "unknown", message: status });
    }

    return (line) => {
      const finished = FINISHED.exec(line)?.[1];
      const failedStep = STEP_FAILED.exec(line)?.[1];
      if (finished) {
        endStep();
        job.conclude(OUTCOMES[finished] ?? "failed", message ?? (finished === "FAILURE" ? undefined : line));
      } else if (failedStep !== undefined) {
        job.endStep({ result: "failed", name: failedStep, message: line });
        job.conclude("failed");
        isCleanup = true;
      } else if (AFTER_STAGES.test(line)) {
        endStep();
        isCleanup = true;
      } else if (line.startsWith("[Pipeline] ")) onPipelineLine(line);
      else if (SHELL_STEP.test(line)) job.endStep({ result: isCleanup ? "cleanup" : "passed" });
      else onOutput(line);
    };
  },
};
