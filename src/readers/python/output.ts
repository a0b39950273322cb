// What only the console tells of a probed run.
import type { PrintedError } from "../../languages/printed-error.js";
import { readPythonErrors } from "../../languages/python.js";
import { detach, truncate } from "../../text/clean.js";
import { type KeptOutput, keepOutput } from "../console/kept-output.js";

export const MISSED_COVERAGE = /^(?:ERROR: )?(Coverage failure: total of .*)|^FAIL (Required test coverage of .*)/;
/** Of pytest: `tests/test_cart.py ..F  [ 50%]` */
export const PROGRESS = /^(?:\S+\.\w+ )?[.sFExXRuy,-]*(?: +\[ *(?:\d+%|\d+\/\d+)\])?$/;
const REPORT_BEGINS = /^=+ (?:FAILURES|ERRORS|short test summary info) =+$/;
const THREAD_WARNING = /^Exception (?:in thread|ignored) |RuntimeWarning: coroutine .* was never awaited/;
const DUMP_LINES = 400;
const UNCAPTURED_LIMIT = 64 * 1024;

export interface Output {
  add(line: string): void;
  missedCoverage?: string;
  /** Lines that tell of an error which no test noticed. */
  warnings: string[];
  /** What `faulthandler` printed as a process died. */
  dumps(): PrintedError[];
  /** For each start of pytest that had failures, what was printed before it reported them. */
  uncaptured: KeptOutput[];
}

export function watchOutput(): Output {
  const dumped: string[] = [];
  let dumpLeft = 0;
  let printed: KeptOutput | undefined = keepOutput(UNCAPTURED_LIMIT);
  const output: Output = {
    warnings: [],
    uncaptured: [],
    dumps: () => readPythonErrors(dumped.join("\n")).filter(({ type }) => type === "Fatal Python error"),
    add(line) {
      if (line.includes("Fatal Python error: ") && dumped.length < 10 * DUMP_LINES) dumpLeft = DUMP_LINES;
      if (dumpLeft-- > 0) dumped.push(detach(truncate(line, 1000)));
      if (line.includes("overage"))
        output.missedCoverage = MISSED_COVERAGE.exec(line)?.slice(1).find(Boolean) ?? output.missedCoverage;
      if (output.warnings.length < 100 && THREAD_WARNING.test(line)) output.warnings.push(detach(truncate(line, 300)));
      if (/^(?:collecting \.\.\. )?collected \d+ item/.test(line)) printed = keepOutput(UNCAPTURED_LIMIT);
      else if (printed && REPORT_BEGINS.test(line)) {
        output.uncaptured.push(printed);
        printed = undefined;
      } else if (printed && !PROGRESS.test(line)) printed.add({ text: line });
    },
  };
  return output;
}
