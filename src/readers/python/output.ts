// Reads what the probe cannot see from the console. It gets every line of every script, so it does little for each.
import type { PrintedError } from "../../languages/printed-error.js";
import { readPythonErrors } from "../../languages/python.js";
import { detach, truncate } from "../../text/clean.js";

export const MISSED_COVERAGE = /^(?:ERROR: )?(Coverage failure: total of .*)|^FAIL (Required test coverage of .*)/;
/** Of pytest: `tests/test_cart.py ..F  [ 50%]` */
export const PROGRESS = /^(?:\S+\.\w+ )?[.sFExXRuy,-]*(?: +\[ *(?:\d+%|\d+\/\d+)\])?$/;
export const COLLECTED = /^(?:collecting \.\.\. )?collected \d|^\d+ workers? \[/;
const REPORT_BEGINS = /^=+ (?:FAILURES|ERRORS) =+$/;
const REPORT_ENDS = /^=+ short test summary info =+$|^=+ test session starts/;
const THREAD_WARNING = /^Exception (?:in thread|ignored)|RuntimeWarning: coroutine .* was never awaited/;
const NOTABLE = /^(?:=|FAIL |ERROR: C|Exception |Unfortunately, )|Fatal Python error: |never awaited/;
const LINES_KEPT = 400;

export interface Output {
  add(line: string): void;
  missedCoverage?: string;
  /** Lines about an error that no test noticed, as in another thread. */
  warnings: string[];
  /** Django's message about a failure that a `--parallel` worker could not pickle, which then crashes its runner. */
  unsentFailures: string[];
  /** What `faulthandler` printed as a process died. */
  dumps(): PrintedError[];
  /** For each run of pytest with failures, the last output before its report. */
  uncaptured: string[];
}

export function watchOutput(): Output {
  const dumped: string[] = [];
  let recent: string[] = [];
  let [dumpLeft, isInReport] = [0, false];

  function note(line: string): void {
    if (line.includes("Fatal Python error: ") && dumped.length < 10 * LINES_KEPT) dumpLeft = LINES_KEPT;
    output.missedCoverage = MISSED_COVERAGE.exec(line)?.slice(1).find(Boolean) ?? output.missedCoverage;
    if (output.warnings.length < 100 && THREAD_WARNING.test(line)) output.warnings.push(detach(truncate(line, 300)));
    if (/^Unfortunately, .* cannot be pickled/.test(line) && output.unsentFailures.length < 40)
      output.unsentFailures.push(
        ...recent
          .slice(-4)
          .filter(Boolean)
          .map((it) => truncate(it, 1000)),
      );
    if (REPORT_ENDS.test(line)) [recent, isInReport] = [[], false];
    if (isInReport || !REPORT_BEGINS.test(line) || output.uncaptured.length > 100) return;
    isInReport = true;
    const printed = recent.slice(recent.findLastIndex((it) => COLLECTED.test(it)) + 1).map((it) => truncate(it, 4000));
    output.uncaptured.push(printed.filter((it) => !PROGRESS.test(it)).join("\n"));
  }

  const output: Output = {
    warnings: [],
    unsentFailures: [],
    uncaptured: [],
    dumps: () => readPythonErrors(dumped.join("\n")).filter(({ type }) => type === "Fatal Python error"),
    add(line) {
      if (NOTABLE.test(line)) note(line);
      if (dumpLeft-- > 0) dumped.push(detach(truncate(line, 1000)));
      if (recent.push(line) > 2 * LINES_KEPT) recent = recent.slice(LINES_KEPT);
    },
  };
  return output;
}
