// Cuts pytest's console text into its parts. `console-report.ts` says what they mean.

import type { ConsoleContext, ConsoleReader, LineReader } from "../../model/events.js";
import { keepOutput } from "../../readers/console/kept-output.js";
import { COLLECTED, MISSED_COVERAGE, PROGRESS } from "../../readers/python/output.js";
import { openSession } from "../../readers/python/session.js";
import { detach, truncate } from "../../text/clean.js";
import { anyOf } from "../../text/patterns.js";
import type { Printed } from "./console-failures.js";
import { LANDMARKS, LINES } from "./console-lines.js";
import { reportPrinted } from "./console-report.js";
import { splitId } from "./names.js";
import { tool } from "./tool.js";

const SECTION_LIMIT = 256 * 1024;
const MOST_SECTIONS = 5000;
const MOST_PASSES_NAMED = 20_000;
const PASSED = ["PASSED"];

export const pytestConsole: ConsoleReader = {
  landmark: anyOf(LANDMARKS),
  open: readPytest,
};

function readPytest({ projectRoot, openStep, linesBefore }: ConsoleContext): LineReader {
  const session = openSession(tool, projectRoot, openStep, { source: "console" });
  const printed: Printed = { sections: [], listed: [], verdicts: new Map(), files: [], loose: keepOutput(64 * 1024) };
  let part: string | undefined;
  let lines = printed.loose;
  let [isFirst, hasRules, isThrough, depth] = [true, false, false, 0];

  function read(line: string): ReturnType<LineReader["read"]> {
    if (isFirst) {
      isFirst = false;
      hasRules = LINES.starts.test(line);
      if (hasRules) return "claimed";
      takeEarlierSections(line);
    }
    if (part === "conftest" && !/^(?:E |\s|\S+:\d+: in )/.test(line)) return "done";
    const total = LINES.total.exec(line);
    const heading = total || !line.startsWith("=") ? undefined : LINES.part.exec(line)?.[1];
    // A test may run pytest, and its output is then in the middle of this one's.
    const isRepeat =
      heading !== undefined && depth === 0 && /^(?:FAILURES|ERRORS)$/.test(heading) && part === "FAILURES";
    // Under -qq there is no summary line, so what follows the last test or the short summary may be another tool's.
    const mayBeOver = part === undefined ? isThrough || printed.hasCrashed : part.startsWith("short");
    const isNext = heading === "test session starts" || (LINES.dots.test(line) && !LINES.isThrough.test(line));
    if (mayBeOver && isNext) return "done";
    if (mayBeOver && !hasRules && !printed.hasCrashed && !total && !heading && !LINES.ofEnd.test(line)) return "other";
    isThrough ||= depth === 0 && LINES.isThrough.test(line);
    if (heading === "test session starts" || isRepeat) depth += 1;
    const isOwnTotal =
      total &&
      Boolean(total[1] || !hasRules) &&
      (printed.sections.length === 0 || /failed|error|passed.*rerun/.test(line));
    if (depth > 0 || (total && !isOwnTotal)) {
      if (total && depth > 0) depth -= 1;
      lines.add({ text: line });
    } else if (total) {
      printed.total = total[2];
      return "last";
    } else if (heading) {
      lines = keepOutput(SECTION_LIMIT);
      part = heading;
      if (part === "FAILURES") printed.untitled = lines;
    } else if (LINES.after.test(line) && (part === undefined || /summary/.test(part))) return "done";
    else if (line.startsWith("INTERNALERROR>")) {
      printed.internalError ??= keepOutput(SECTION_LIMIT);
      printed.internalError.add({ text: line.replace(/^(?:INTERNALERROR> ?)+/, "") });
    } else if (part === undefined && /^-+ coverage: /.test(line)) part = "coverage";
    else if (part === undefined) readProgress(line);
    else readReport(line, part);
    return "claimed";
  }

  /** A log may begin among the failures. */
  function takeEarlierSections(landmark: string): void {
    if (LINES.listed.test(landmark)) part = "short test summary info";
    if (!part && !landmark.includes("short test summary")) return;
    let hasBegun = false;
    const earlier = linesBefore((line) => {
      hasBegun ||= LINES.section.test(line);
      return hasBegun;
    });
    if (hasBegun)
      for (const line of earlier.slice(earlier.findIndex((it) => LINES.section.test(it)))) readReport(line, "FAILURES");
  }

  function readProgress(line: string): void {
    const conftest = LINES.conftest.exec(line);
    if (conftest) {
      part = "conftest";
      beginSection("conftest");
    } else if (!readVerdict(line) && !readStop(line)) {
      const file = /^(\S+\.py) [.sFExXR]*[FE]/.exec(line)?.[1];
      if (file) printed.files.push(detach(file));
      printed.hasCrashed ||= line.includes("Fatal Python error: ");
      printed.isDistributed ||= /^\d+ workers? \[|^gw0 /.test(line);
      const seed = /^Using (--random(?:ly|-order)-seed)=(\d+)$/.exec(line);
      if (seed) printed.seed = { flag: seed[1] as string, value: seed[2] as string };
      // What comes before is pytest's own header.
      if (COLLECTED.test(line)) lines = printed.loose = keepOutput(64 * 1024);
      else if (!PROGRESS.test(line)) lines.add({ text: line });
    }
  }

  function readVerdict(line: string): boolean {
    const [, own, ownVerdict] = LINES.verbose.exec(line) ?? [];
    const [, verdict = ownVerdict, id = own] = line.startsWith("[gw") ? (LINES.ofWorker.exec(line) ?? []) : [];
    // Under -s, what a test prints stands between its name and its verdict.
    const late = id ? undefined : LINES.verdict.exec(line)?.[1];
    const test = id ?? (late && printed.running);
    if (!test) return false;
    const word = verdict ?? late;
    printed.running = word ? undefined : detach(test);
    if (word) addVerdict(test, word);
    return true;
  }

  function addVerdict(id: string, word: string): void {
    const { verdicts } = printed;
    const earlier = verdicts.get(id);
    if (earlier || word !== "PASSED") verdicts.set(detach(id), [...(earlier?.slice(-9) ?? []), detach(word)]);
    // Beyond the limit, the summary line still counts the passes.
    else if (verdicts.size < MOST_PASSES_NAMED) verdicts.set(detach(id), PASSED);
  }

  function readStop(line: string): boolean {
    const reason = line.startsWith("!") ? LINES.stopped.exec(line)?.[1] : undefined;
    printed.stopped ??= reason;
    return reason !== undefined;
  }

  function readReport(line: string, within: string): void {
    const hasSections = within === "FAILURES" || within === "ERRORS";
    const title = hasSections && line.startsWith("_") ? LINES.section.exec(line)?.[1] : undefined;
    const [, word, subtest, id, message] = (within.startsWith("short") && LINES.listed.exec(line)) || [];
    const [, path, count, missing] = LINES.coverage.exec(line) ?? [];
    session.missedCoverage = MISSED_COVERAGE.exec(line)?.slice(1).find(Boolean) ?? session.missedCoverage;
    if (path)
      session.uncovered = [...(session.uncovered ?? []).slice(-1000), { path, count: Number(count), lines: missing }];
    if (/^-+ (?:coverage: |generated \w+ file)|^_+ coverage: /.test(line))
      [part, lines] = ["coverage", keepOutput(1024)];
    else if (title) beginSection(title);
    else if (word === "PASSED" && id) addVerdict(id, word);
    else if (id)
      printed.listed.push({
        isError: word === "ERROR",
        path: splitId(detach(id)),
        subtest,
        message: message && detach(truncate(message, 2000)),
      });
    else if (!readStop(line) && (hasSections || within === "conftest")) lines.add({ text: line });
  }

  function beginSection(title: string): void {
    lines = keepOutput(SECTION_LIMIT);
    if (printed.sections.length < MOST_SECTIONS) printed.sections.push({ title: detach(title), lines });
  }

  return { read, end: () => reportPrinted(session, printed) };
}
