// Azure Pipelines. Each task stands between two section marks, and one that fails ends with an error.
import type { CiSystem } from "./ci.js";

const SECTION = /^##\[section\](Starting|Finishing): (.*)/;
const TASK_FAILED =
  /^##\[error\](\S+ exited with code '-?\d+'.*|.*\bfailed with (?:exit|return) code.*|The (?:[Oo]peration|task) (?:was canceled|has timed out).*)/;
/** What the agent prints about a task before the task's own output. */
const PREAMBLE =
  /^(?:={78}$|(?:Task|Description|Version|Author|Help) +: |Generating script\.$|=+ Starting Command Output =+$|##\[(?:debug|endgroup|command|section)\]|\[command\])/;
const MOST_LINES_AFTER_ERROR = 10;

export const azure: CiSystem = {
  landmark: /^##\[section\](?:Starting|Finishing): /,
  open(job) {
    let message: string | undefined;
    let sinceError = Infinity;
    let outcome: "passed" | "failed" | "unknown" = "passed";

    function endTask(name: string): void {
      const hasError = sinceError < Infinity;
      const result = message || sinceError <= MOST_LINES_AFTER_ERROR ? "failed" : hasError ? "unknown" : "passed";
      job.endStep({ result, name, message });
      if (result !== "passed" && outcome !== "failed") outcome = result;
      if (outcome === "failed" || name === "Finalize Job") job.conclude(outcome);
      message = undefined;
      sinceError = Infinity;
    }

    return (line) => {
      const [, edge, name = ""] = SECTION.exec(line) ?? [];
      const failed = TASK_FAILED.exec(line)?.[1];
      if (edge === "Starting") job.beginStep(name);
      else if (edge) endTask(name);
      else if (failed) {
        message ??= failed;
        job.conclude("failed");
      } else if (!PREAMBLE.test(line)) {
        sinceError = line.startsWith("##[error]") ? 0 : sinceError + 1;
        job.output(line);
      }
    };
  },
};
