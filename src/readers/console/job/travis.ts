// Travis CI. It names a command and its status after the command's output, and goes on after one that failed.
import type { CiSystem } from "./ci.js";

/**
 * Output without a final line feed may precede these on the same line. A command of several lines ends on a later one.
 */
const COMMAND = /The command "(.*)/;
const STATUS = /" (?:failed and )?(exited with (\d+)(?: during [\w ]*)?)\.$/;
const DONE = /Done\. Your build exited with (\d+)\.$/;
const STOPPED =
  /^(?:No output has been received in the last \S+|The job exceeded the maximum (?:time limit for jobs|log length)|The log length has exceeded the limit|Timeout \(\d+ minutes\) reached|Failed to clone from GitHub)/;
const MARK = /^travis_(?:fold|time):/;
const MOST_ECHOES = 200;
const LONGEST_QUOTED = 60;

export const travis: CiSystem = {
  landmark:
    /^(?:travis_(?:fold|time):|Worker information$|Build system information$|Using worker: |The command ".*" (?:failed and )?exited with \d|Done\. Your build exited with \d)/,
  open(job) {
    /** The first lines of the commands that this step has echoed. A tool may echo its own in the same way. */
    let echoes: string[] = [];
    /** The first line of a command that Travis is quoting over several lines. */
    let quoted: string | undefined;
    let isOver = false;

    function endCommand(name: string | undefined, [, message = "", status]: string[], isWhole: boolean): void {
      const result = status === "0" ? "passed" : "failed";
      const quote = isWhole && name && name.length <= LONGEST_QUOTED ? `The command "${name}" ${message}` : message;
      job.endStep({ result, name, message: quote, firstLine: name && `$ ${name}`.trimEnd() });
      if (result === "failed") job.conclude("failed");
      [echoes, quoted] = [[], undefined];
    }

    function stop(message: string): void {
      const name = echoes.at(-1);
      if (!isOver) job.endStep({ result: "failed", message, name, firstLine: name && `$ ${name}` });
      job.conclude("failed");
      isOver = true;
    }

    return (line) => {
      const begun = line.includes('The command "') ? COMMAND.exec(line) : null;
      const status = line.endsWith(".") && STATUS.exec(line);
      const done = line.endsWith(".") ? DONE.exec(line) : null;
      // Other programs also quote a command and its status, but do not begin with `The command`.
      if (status && (begun || quoted !== undefined || !/^[^"]*"[^"]*" exited/.test(line))) {
        if (begun?.index) job.output(line.slice(0, begun.index));
        endCommand(begun?.[1]?.replace(STATUS, "") ?? quoted, status, begun !== null);
      } else if (done) {
        job.endStep({ result: "unknown" });
        job.conclude(done[1] === "0" ? "passed" : "failed");
      } else if (begun && echoes.includes(begun[1] as string)) quoted = begun[1];
      else if (STOPPED.test(line)) {
        job.output(line);
        stop(line);
      } else if (line === "Your build has been stopped." || line === "The build has been terminated")
        job.conclude("failed");
      else if (quoted === undefined && !MARK.test(line)) {
        if (line.startsWith("$ ") && echoes.push(line.slice("$ ".length)) > MOST_ECHOES) echoes.shift();
        job.output(line);
      }
    };
  },
};
