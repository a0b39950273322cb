// Reads what Jest's default reporter prints.

import { isCoverageLine } from "../../readers/node/coverage.js";
import { addLine, countsIn, printedError } from "../../readers/node/printed-run.js";
import type { FileResult } from "../../readers/node/probe-events.js";
import { idOf } from "../../readers/node/results.js";
import type { PrintedReader } from "../../readers/node/tool.js";
import { anyOf } from "../../text/patterns.js";

/**
 * `FAIL web test/cart.test.js (5.1 s)`. With colours the word has a space on each side, as in Vitest. The reporter for
 * GitHub Actions prints `Errors thrown in FILE`.
 */
const FILE =
  /^(?: ?(PASS|FAIL) {1,3}|(?:::group::|##\[group\])?Errors thrown in )((?!.* > )[^\s|].{0,500}\.(?:[cm]?[jt]sx?|vue|coffee))(?: \([^()]*\))?$/;
const HEADING = /^ {2}● (.*)/;
const OUTPUT = /^ {2}(?:● Console|console\.\w+)/;
const LATE = /^ *(?:● +Cannot log after|ReferenceError: You are trying to)/;
const SUMMARY = /^(Test Suites|Tests|Snapshots|Time|Seed): +(.*)/;
const OTHER_OWN = /^(?:Summary of all failing tests|Snapshot Summary| › .*|A worker process has failed to exit.*)$/;

export const jestConsole: PrintedReader = {
  landmark: anyOf([FILE, /^Test Suites: +\d.* total$/]),
  open(run) {
    const seen = new Set<FileResult>();
    let file: FileResult | undefined;
    let isRepeat = false;
    let isLate = false;
    let section: { title: string; lines: string[] } | undefined;
    let lines: string[] | undefined;
    let output: string[] = [];

    function endSection(): void {
      if (section && file) addFailure(file, section.title, section.lines);
      if (section && file && output.length > 0) file.output = output.join("\n").trim();
      section = undefined;
      lines = undefined;
      isLate = false;
    }

    function beginFile(word: string, rest: string): void {
      // A project's name stands before the path.
      const at = run.isKnownFile(rest) ? -1 : rest.lastIndexOf(" ");
      const next =
        word === "FAIL" ? run.file(rest.slice(at + 1), rest.slice(0, at + 1).trim() || undefined) : undefined;
      // With a single test file, its output comes before its name.
      if (file || seen.size > 0 || !next) output = [];
      file = next && isRepeat && seen.has(next) ? undefined : next;
      if (next) seen.add(next);
    }

    return {
      read(line) {
        const [, word = "FAIL", rest] = FILE.exec(line) ?? [];
        const [, label, counts = ""] = SUMMARY.exec(line) ?? [];
        const isIndented = line === "" || line.startsWith("  ");
        if (line.startsWith("Ran all test suites")) return "last";
        if (run.counts && !label) return "done";
        if (rest || label || !isIndented || HEADING.test(line) || OUTPUT.test(line)) endSection();
        if (rest) beginFile(word, rest);
        else if (label === "Test Suites") run.hasFailed = countsIn(counts).failed > 0;
        else if (label === "Tests") run.counts = countsIn(counts);
        // Only the exit status shows whether a late log failed the run, so the line is left to the ranker.
        else if (LATE.test(line)) isLate = true;
        else if (OUTPUT.test(line)) lines = output;
        else if (HEADING.test(line)) section = { title: line.slice(4), lines: [] };
        else if (isCoverageLine(line)) addLine(run.after, line);
        else if (!isIndented && !label && !OTHER_OWN.test(line)) return "other";
        isRepeat ||= line === "Summary of all failing tests";
        const kept = section && !HEADING.test(line) ? section.lines : lines;
        if (kept) addLine(kept, line);
        return isLate ? "other" : "claimed";
      },
      end: endSection,
    };
  },
};

function addFailure({ tests, broken }: FileResult, title: string, lines: string[]): void {
  const error = printedError(lines, 4);
  const names = title.split(" › ");
  const last = tests.at(-1);
  if (title === "Test suite failed to run") broken.push({ names: [], errors: [error], lost: [] });
  else if (last && idOf(last) === idOf({ names })) last.errors?.push(error);
  else if (!/^(?:process\.exit called|Deprecation Warning|Validation)/.test(title))
    tests.push({ names, state: "failed", errors: [error] });
}
