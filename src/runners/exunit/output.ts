import type { OnLine } from "../../model/runner.js";
import { detach } from "../../text/clean.js";

export const FINISHED = /^Finished in [\d.]+ seconds \([\d.]+s (?:async|on load), /;
const KEPT_LINES = 2000;
const LONGEST_LINE = 2000;
/** What the probe prints on stderr after each suite. */
const END_OF_SUITE = "\x1e";

/**
 * What Mix printed that may explain a failure which the probe did not see. The streams are kept apart, because a crash
 * that Logger prints on stdout looks just like Mix's fatal error on stderr.
 */
export interface Output {
  add: OnLine;
  /** The latest lines. */
  stdout: string[];
  stderr: string[];
  /** The lines of stderr that came after the last suite, and so are not the tests' own. */
  afterSuites(): string[];
  /** The umbrella's app that Mix began last. */
  app?: string;
  /** The dependency that did not compile. */
  dependency?: string;
  saidNoTests: boolean;
  /** The number of suites for which ExUnit's own formatter printed a summary. */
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
