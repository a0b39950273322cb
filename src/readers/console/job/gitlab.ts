// GitLab CI. It echoes each command, stops at the first that fails, and says so only after its own clean-up.
import type { CiSystem } from "./ci.js";

const SECTION = /section_(?:start|end):\d+:[\w.-]+(?:\[[\w=,]*\])?/g;
const AFTER_SCRIPT =
  /^(?:Running after[_ ]script|(?:Uploading artifacts|Saving cache) for (?:failed|successful) job|Cleaning up (?:project directory and )?file based variables)/;
const FAILED = /^(?:ERROR|WARNING): (Job failed\b.*)/;
const SCRIPT_STATUS = /^Job failed: (?:command terminated with )?exit (?:code|status) \d+$/;

export const gitlab: CiSystem = {
  landmark:
    /^(?:Running with gitlab-(?:ci-multi-)?runner |section_start:\d+:|Executing "step_script" stage|ERROR: Job failed\b|Job succeeded$)/,
  open(job) {
    let isAfterScript = false;
    // Yarn echoes its scripts in the same way, and goes on after one that fails.
    let isInYarn = false;
    const endScript = (): void => {
      job.endStep({ result: isAfterScript ? "cleanup" : "unknown" });
      isAfterScript = true;
    };

    return (marked) => {
      const line = marked.includes("section_") ? marked.replace(SECTION, "") : marked;
      const failed = FAILED.exec(line)?.[1];
      if (failed) {
        if (!SCRIPT_STATUS.test(failed) && !isAfterScript) job.output(line);
        endScript();
        job.conclude("failed", failed);
      } else if (line === "Job succeeded") {
        endScript();
        job.conclude("passed");
      } else if (AFTER_SCRIPT.test(line)) endScript();
      else if (line.startsWith("$ ") && !isAfterScript && !isInYarn) {
        job.endStep({ result: "passed" });
        job.beginStep(line.slice("$ ".length).replace(/ # collapsed multi-line command$/, ""));
      } else if (line !== "" || marked === "") {
        if (line.startsWith("yarn run v")) isInYarn = true;
        else if (isInYarn && line.startsWith("Done in ")) isInYarn = false;
        job.output(line);
      }
    };
  },
};
