import type { OnLine } from "../../model/runner.js";
import { detach } from "../../text/clean.js";

export const FINISHED = /^Finished in [\d.]+ seconds \([\d.]+s (?:async|on load), /;
const KEPT_LINES = 2000;
const LONGEST_LINE = 2000;
/** What the probe prints on stderr after each suite. */
const END_OF_SUITE = "\x1e";

/**
 * What Mix printed, as far as it may explain a failure that the probe did not see.
 * The streams stay apart: Logger's account of a crash on stdout looks just like Mix's last words on stderr.
 */
export interface Output {
  add: OnLine;
  /** The latest lines. */
  stdout: string[];
  stderr: string[];
  /** The lines of stderr that came after the last suite, and so are not the tests' own. */
  afterSuites(): string[];
  /** The umbrella's app that Mix turned to last. */
  app?: string;
  /** The dependency that did not compile. */
  dependency?: string;
  saidNoTests: boolean;
  /** How many suites came to their end, by ExUnit's own formatter. */
  summaries: number;
}

export function createOutput(): Output {
  const output: Output = {
    add(line, stream) {
      const lines = output[stream];
      if (lines.push(detach(line.slice(0, LONGEST_LINE))) > 2 * KEPT_LINES) lines.splice(0, KEPT_LINES);
      output.app = /^==> (\S+)$/.exec(line)?.[1] ?? output.app;
      output.dependency = /^could not compile dependency :(\w+),/.exec(line)?.[1] ?? output.dependency;
      output.saidNoTests ||= /^(?:There are no tests to run|No stale tests)/.test(line);
      if (FINISHED.test(line)) output.summaries += 1;
    },
    stdout: [],
    stderr: [],
    afterSuites: () => output.stderr.slice(output.stderr.findLastIndex((line) => line.endsWith(END_OF_SUITE)) + 1),
    saidNoTests: false,
    summaries: 0,
  };
  return output;
}
