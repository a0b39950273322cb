// What the reader of one CI system's marks may say about a job.
import type { Result } from "../../../model/report.js";

export interface CiSystem {
  /** Matches a line that only this system prints. It begins with `^`, and has no flags. */
  landmark: RegExp;
  /** Called at the first landmark. What it gives takes that line and all that follow. */
  open(job: JobMarks): (line: string) => void;
}

export interface JobMarks {
  /** A line of the step at hand. */
  output(line: string): void;
  /** Ends the step at hand. */
  endStep(step: JobStep): void;
  /** The job's own word. A later one overrules it, since a test may print such a line too. */
  conclude(outcome: Result, words?: string): void;
  /** The step that is running, for a log that ends inside it. */
  beginStep(name: string | undefined): void;
  nameJob(name: string): void;
}

export interface JobStep {
  /** `unknown` is a step that may be the one that failed. `cleanup` is the system's own work after the build. */
  result: Result | "cleanup";
  /** Its name or command, where that is only told at its end. */
  name?: string;
  /** What the system said of its failure. */
  words?: string;
  /** The line with which its own output begins, where the lines before it are those of earlier commands. */
  firstLine?: string;
  /** Its script, to show if it printed nothing. */
  script?: string[];
  /** It can fail without a mark, so a stack trace at its end leaves its result open. */
  mayFailSilently?: boolean;
}
