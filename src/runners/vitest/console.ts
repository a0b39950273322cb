// Reads what Vitest's default, verbose and dot reporters print.

import { isCoverageLine } from "../../readers/node/coverage.js";
import { addLine, countsIn, printedError } from "../../readers/node/printed-run.js";
import type { RawError, RawTest } from "../../readers/node/probe-events.js";
import { idOf } from "../../readers/node/results.js";
import { SEPARATOR } from "../../readers/node/selector.js";
import type { PrintedReader, PrintedRun } from "../../readers/node/tool.js";
import { anyOf } from "../../text/patterns.js";

const START = /^ ?RUN {1,2}v(\d+\.\d+\.\d\S*) /;
const BANNER = /^⎯+ (Failed Suites|Failed Tests|Unhandled [\w ]+|Uncaught Exception)(?: \d+)? ⎯+$/;
const RULE = /^⎯+(?:\[(\d+)\/(\d+)\]⎯)?$/;
/** ` FAIL  |web| test/cart.test.js > cart > adds`. With colours, spaces stand for the bars. */
const FAILED = /^ ?FAIL {1,2}(?:\|([^|]+)\| | (\S.{0,80}?) {2})?(\S.*)/;
const OUTPUT = /^std(?:out|err) \| (.*)/;
const PROGRESS =
  /^ {1,20}[✓❯×↓→] |^[·x*-]+$|^ +Coverage enabled with |^ % Coverage report|^Vitest caught \d|^This might cause false/;
const FAILED_FILE = /^ ❯ (?:\|[^|]+\| )?(\S+) \(\d+ tests? \|/;
const SUMMARY = /^ {0,6}(Test Files|Tests|Errors|Type Errors|Snapshots|Start at|Duration) {2}((?:\d|no ).*)/;

export const vitestConsole: PrintedReader = {
  landmark: anyOf([START, BANNER, /^ ?Test Files {2}\d+ (?:failed|passed)/]),
  open(run) {
    const outputs = new Map<string, string[]>();
    /** The failures that are listed while the tests run, for a log that ends before their details. */
    const listed: { file: string; test: RawTest }[] = [];
    let listedFile = "";
    let banner = "";
    let headings: RegExpExecArray[] = [];
    let section: string[] | undefined;
    let output: string[] | undefined;
    let isSummedUp = false;
    let isAmidFailures = false;

    function endSection(): void {
      const error = section && errorOf(section);
      if (error && /^Un/.test(banner)) addUnhandled(run, error);
      else if (error) for (const heading of headings) addFailure(run, heading, banner, error, outputs);
      headings = [];
      section = undefined;
    }

    function readProgress(line: string): "claimed" | "other" {
      const [, owner] = OUTPUT.exec(line) ?? [];
      if (owner) output = outputs.get(owner) ?? (outputs.size < 10_000 ? outputs.set(owner, []).get(owner) : []);
      else if (line === "") output = undefined;
      else if (output) addLine(output, line);
      else if (!PROGRESS.test(line)) return "other";
      listedFile = FAILED_FILE.exec(line)?.[1] ?? listedFile;
      const [, name] = /^ +× (.+?)(?: \d+ms)?$/.exec(line) ?? [];
      const [, message] = /^ +→ (.*)/.exec(line) ?? [];
      const names = name?.split(SEPARATOR) ?? [];
      if (name) listed.push({ file: listedFile || (names.shift() ?? ""), test: { names, state: "failed" } });
      if (message) Object.assign(listed.at(-1)?.test ?? {}, { errors: [{ message }] });
      return "claimed";
    }

    /** The failures go to stderr and the summary to stdout, so a log may have them in either order. */
    function readAfterSummary(line: string): "claimed" | "other" | "done" {
      if (line === "" || isCoverageLine(line) || line.startsWith(" % Coverage")) {
        addLine(run.after, line);
        return "claimed";
      }
      return isAmidFailures || (run.hasFailed && !banner) ? "other" : "done";
    }

    return {
      read(line) {
        const [, label, counts = ""] = SUMMARY.exec(line) ?? [];
        const [, version] = START.exec(line) ?? [];
        const [, next] = BANNER.exec(line) ?? [];
        const [, shown, all] = RULE.exec(line) ?? [];
        const isRule = RULE.test(line);
        const heading = /^Failed/.test(banner) && FAILED.exec(line);
        if (version && (run.version || run.counts)) return "done";
        if (next || isRule || (heading && section?.length)) endSection();
        if (next || isRule) isAmidFailures = Boolean(next) || shown !== all;
        if (next) banner = next;
        if (version) run.version = version;
        else if (heading) {
          headings.push(heading);
          section = [];
        } else if (next || isRule) section = next && /^Un(?!handled Errors)/.test(next) ? [] : undefined;
        else if (label === "Tests") run.counts = countsIn(counts);
        else if (label) run.hasFailed ||= /^\d+ (?:failed|error)/.test(counts) && label !== "Snapshots";
        else if (section) addLine(section, line);
        else return isSummedUp ? readAfterSummary(line) : readProgress(line);
        isSummedUp ||= label === "Duration";
        return "claimed";
      },
      end() {
        endSection();
        if (!banner) for (const { file, test } of listed) run.file(file).tests.push(test);
      },
    };
  },
};

/** The message ends where the diff begins. */
function errorOf(lines: string[]): RawError | undefined {
  const error = printedError(lines);
  const { stack = "" } = error;
  const [diff] = /^- Expected:? *\n[\s\S]*?(?=\n ❯ |$(?![\s\S]))/m.exec(stack) ?? [];
  return stack ? { ...error, diff: diff?.trimEnd(), stack: diff ? stack.replace(diff, "") : stack } : undefined;
}

function addFailure(
  run: PrintedRun,
  heading: RegExpExecArray,
  banner: string,
  error: RawError,
  outputs: Map<string, string[]>,
): void {
  const [, barred, coloured, title = ""] = heading;
  const [path = "", ...names] = title.replace(/ \[ .* \]$/, "").split(SEPARATOR);
  const { tests, broken } = run.file(path.replace(/:\d+(?::\d+)?$/, ""), barred ?? coloured);
  const output = outputs.get(title)?.join("\n");
  const same = banner === "Failed Tests" && tests.findLast((it) => idOf(it) === idOf({ names }));
  if (same) same.errors?.push(error);
  else if (banner === "Failed Tests") tests.push({ names, state: "failed", errors: [error], output });
  else broken.push({ names, errors: [error], lost: [], output });
}

function addUnhandled({ unhandled }: PrintedRun, error: RawError): void {
  const file = /^This error originated in "(.*?)" test file/m.exec(error.stack ?? "")?.[1];
  unhandled.push({ file, error: { ...error, stack: error.stack?.replace(/\nThis error originated in [\s\S]*/, "") } });
}
