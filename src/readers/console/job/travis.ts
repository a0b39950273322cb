// Travis CI. It names a command and its status after the command's output, and goes on after one that failed.
import type { CiSystem } from "./ci.js";

/** Output that lacks its last line feed stands before these. A command of several lines ends on a later one. */
const COMMAND = /The command "(.*)/;
const STATUS = /" (?:failed and )?(exited with (\d+)(?: during [\w ]*)?)\.$/;
const RETRY = /" failed(?:\. Retrying, \d+ of \d+| \d+ times)\.$/;
const DONE = /Done\. Your build exited with (\d+)\.$/;
const STOPPED =
  /^(?:No output has been received in the last \S+|The job exceeded the maximum (?:time limit for jobs|log length)|The log length has exceeded the limit|Timeout \(\d+ minutes\) reached|Failed to clone from GitHub)/;
const MARK = /^travis_(?:fold|time):/;
const MOST_COMMAND_LINES = 200;

export const travis: CiSystem = {
  landmark:
    /^(?:travis_(?:fold|time):|Worker information$|Build system information$|Using worker: |The command ".*" (?:failed and )?exited with \d|Done\. Your build exited with \d)/,
  open(job) {
    let command: string[] | undefined;
    let echo: string | undefined;
    let isOver = false;
    const stop = (words: string): void => {
      if (!isOver) job.endStep({ result: "failed", words, name: echo?.slice("$ ".length), firstLine: echo });
      job.conclude("failed");
      isOver = true;
    };

    return (line) => {
      const begun = line.includes('The command "') ? COMMAND.exec(line) : null;
      if (begun) {
        if (begun.index > 0) job.output(line.slice(0, begun.index));
        command = [];
      }
      if (command) {
        command.push(begun?.[1] ?? line);
        const status = STATUS.exec(line);
        if (status) {
          const name = (command[0] as string).replace(STATUS, "");
          const result = status[2] === "0" ? "passed" : "failed";
          job.endStep({
            result,
            name,
            words: command.length === 1 && name.length <= 60 ? `The command "${name}" ${status[1]}` : status[1],
            firstLine: `$ ${name}`.trimEnd(),
          });
          if (result === "failed") job.conclude("failed");
        } else if (RETRY.test(line)) job.output(line);
        else if (command.length > MOST_COMMAND_LINES) for (const held of command) job.output(held);
        else return;
        command = undefined;
        return;
      }
      if (line.startsWith("$ ")) echo = line;
      const done = line.endsWith(".") ? DONE.exec(line) : null;
      if (done) {
        job.endStep({ result: "unknown" });
        job.conclude(done[1] === "0" ? "passed" : "failed");
      } else if (STOPPED.test(line)) {
        job.output(line);
        stop(line);
      } else if (line === "Your build has been stopped." || line === "The build has been terminated")
        job.conclude("failed");
      else if (!MARK.test(line)) job.output(line);
    };
  },
};
