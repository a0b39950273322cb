// Reads the summary and the list of failures that most of Mocha's reporters end with.

import { addLine, fileOf, printedError } from "../../readers/node/printed-run.js";
import type { RawError } from "../../readers/node/probe-events.js";
import type { PrintedReader, PrintedRun } from "../../readers/node/tool.js";

const COUNT = /^ {2}(\d+) (passing|pending|failing)(?: \(\d+\w+\))?$/;
const STATES = { passing: "passed", pending: "skipped", failing: "failed" } as const;
const LISTED = /^ {2,40}(?:[✔✓√-]|\d+\)) /;
const HOOK = /^"(?:before|after) (?:all|each)" hook/;
const DIFF = /^ {6}\+ expected - actual$/;
const FRAME = /^\s+at /;
const MOST_NAMES = 20;

export const mochaConsole: PrintedReader = {
  landmark: /^ {2}\d+ passing \(\d+(?:ms|s|m|h)\)$|^Error: No test files found/,
  open(run, { linesBefore }) {
    const before = linesBefore((line) => LISTED.test(line));
    // Cypress runs Mocha in a browser.
    run.isLookalike = before.some((line) => /^ +Running: +\S+ +\(\d+ of \d+\)/.test(line));
    const counts = { passed: 0, failed: 0, skipped: 0 };
    run.counts = counts;
    let failures = 0;
    let lines: string[] | undefined;

    return {
      read(line) {
        if (line.startsWith("Error: No test files found") && !lines && counts.passed === 0) {
          run.refusal = line.replace("Error: ", "");
          return "last";
        }
        const [, count, word] = COUNT.exec(line) ?? [];
        if (word && !lines && !(word === "passing" && counts.passed > 0))
          counts[STATES[word as "passing"]] = Number(count);
        else if (failures < counts.failed && line.startsWith(`  ${failures + 1}) `)) {
          if (lines) addFailure(run, lines);
          failures += 1;
          lines = [line.replace(/^ +\d+\)/, "")];
        } else if (!lines) return line === "" ? "claimed" : "done";
        else if (failures === counts.failed && isPastLast(lines, line)) return "done";
        else addLine(lines, line);
        return "claimed";
      },
      end: () => lines && addFailure(run, lines),
    };
  },
};

/**
 * Whether the last failure has ended. A message may hold any line, but only frames follow a frame, and Mocha ends with
 * empty lines.
 */
function isPastLast(lines: string[], line: string): boolean {
  if (line === "" || line.startsWith("     ")) return false;
  const [before = "", last = ""] = lines.slice(-2);
  return FRAME.test(last) || (last === "" && (before === "" || FRAME.test(before)));
}

/** A failure's title has a line for each name, and ends with a colon. */
function addFailure(run: PrintedRun, lines: string[]): void {
  const isTitleEnd = (line: string, at: number): boolean =>
    line.endsWith(":") && !lines[at + 1]?.startsWith(" ".repeat(7 + 2 * at));
  const end = Math.max(0, lines.slice(0, MOST_NAMES).findIndex(isTitleEnd));
  const names = lines.slice(0, end + 1).map((line, at) => (at === end ? line.replace(/:$/, "") : line).trimStart());
  const error = errorOf(lines.slice(end + 1));
  run.isLookalike ||= /__cypress|cypress_runner/.test(error.printed ?? "");
  const timedOutIn = /ensure it resolves\. \((.*)\)$/m.exec(error.stack ?? "")?.[1];
  const { tests, broken } = run.file(timedOutIn ?? fileOf(error));
  if (HOOK.test(names.at(-1) ?? "")) broken.push({ names: names.slice(0, -1), errors: [error], lost: [] });
  else if (names.at(-1) === "Uncaught error outside test suite") run.unhandled.push({ error });
  else tests.push({ names, state: "failed", errors: [error] });
}

function errorOf(lines: string[]): RawError {
  const start = lines.findLastIndex((line) => DIFF.test(line));
  const frames = lines.findIndex((line, at) => at > start && FRAME.test(line));
  const diff = start < 0 ? [] : lines.slice(start, frames < 0 ? undefined : frames);
  const stack = (start < 0 ? lines : lines.toSpliced(start, diff.length)).join("\n").trim();
  return {
    ...printedError(lines),
    stack,
    diff:
      diff
        .map((line) => line.slice(6))
        .join("\n")
        .trimEnd() || undefined,
  };
}
