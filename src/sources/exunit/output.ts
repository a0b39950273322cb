import { createExcerpt, type Excerpt } from "../../text/excerpt.js";

const KEPT_LINES = 2000;
const LONGEST_LINE = 2000;

/** What Mix printed, as far as it may explain a failure that the probe did not see. */
export interface Output {
  add(line: string): void;
  /** Those since the last suite ended: earlier ones are the tests' own. */
  lines(): string[];
  excerpt: Excerpt;
  saidNoTests: boolean;
  warned: boolean;
}

export function createOutput(): Output {
  let lines: string[] = [];
  const output: Output = {
    add(line) {
      output.excerpt.add(line);
      output.saidNoTests ||= /^(?:There are no tests to run|No stale tests)/.test(line);
      output.warned ||= /^\s{0,8}warning: /.test(line);
      if (/^Finished in [\d.]+ seconds/.test(line)) lines = [];
      else if (lines.push(line.slice(0, LONGEST_LINE)) > 2 * KEPT_LINES) lines = lines.slice(-KEPT_LINES);
    },
    lines: () => lines,
    excerpt: createExcerpt(),
    saidNoTests: false,
    warned: false,
  };
  return output;
}
