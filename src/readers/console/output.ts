// Reads a command's output: each tool's lines go to its reader, and the rest is ranked.
import { type DispatchOptions, dispatchLines } from "./dispatch.js";
import { createExcerpt } from "./excerpt.js";
import { sumsUpFailures } from "./failure-summary.js";

/** What the lines that no reader claimed say. */
export interface Unclaimed {
  /** The best guess at a cause, for a failure that nothing else explains. */
  excerpt: string[];
  /** Blocks that speak of a failure so clearly that they are shown beside other steps' findings. */
  evidence: string[];
  /** A line in which a test tool counts failures. */
  failureSummary?: string;
}

export function readOutput(options: DispatchOptions): { add(line: string): void; finish(): Unclaimed } {
  const excerpt = createExcerpt();
  let failureSummary: string | undefined;
  const dispatcher = dispatchLines(options, (line) => {
    excerpt.add(line);
    if (!failureSummary && sumsUpFailures(line)) failureSummary = line.trim();
  });
  return {
    add: dispatcher.add,
    finish() {
      dispatcher.end();
      return { excerpt: excerpt.lines(), evidence: [], failureSummary };
    },
  };
}
