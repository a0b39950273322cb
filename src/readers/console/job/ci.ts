// The interface between the reader of one CI system's marks and the job that it describes.
import type { Result } from "../../../model/report.js";

export interface CiSystem {
  /** Matches a line that only this system prints. It begins with `^`, and has no flags. */
  landmark: RegExp;
  /** Called at the first landmark. The function that it returns gets that line and all that follow. */
  open(job: JobMarks): (line: string) => void;
}

export interface JobMarks {
  /** A line of the current step. */
  output(line: string): void;
  /** Ends the current step. */
  endStep(step: JobStep): void;
  /** The job's own outcome. A later one overrules it, since a test may print such a line too. */
  conclude(outcome: Result, message?: string): void;
  /** The step that is running, for a log that ends inside it. */
  beginStep(name: string | undefined): void;
  nameJob(name: string): void;
}

export interface JobStep {
  /** `unknown` is a step that may be the one that failed. `cleanup` is the system's own work after the build. */
  result: Result | "cleanup";
  /** Its name or command, if the log gives that only at its end. */
  name?: string;
  /** The CI system's message about its failure. */
  message?: string;
  /** The line with which its own output begins, where the lines before it are those of earlier commands. */
  firstLine?: string;
  /** Its script, to show if it printed nothing. */
  script?: string[];
  /** It can fail without a mark, so a stack trace at its end makes its result unknown. */
  mayFailSilently?: boolean;
}
