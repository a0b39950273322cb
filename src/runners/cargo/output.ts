// Cuts what one `cargo test` prints into its build and its suites.
import { type KeptOutput, keepOutput, keptText } from "../../readers/console/kept-output.js";
import { baseName } from "../../text/paths.js";
import { labelOf, parseMessage, type Suite, suiteOf } from "./artifacts.js";
import { beginSession, newTranscript, readLine, SECTION, START, type Transcript } from "./libtest.js";

export interface SuiteRun {
  /** From cargo's messages, where it printed them. */
  suite?: Suite;
  /** The line with which cargo began it. A quiet one prints none. */
  heading?: string;
  /** The flags in cargo's `to rerun pass …` hint, which follows a failure. */
  hint?: string;
  /** Its output outside any test, up to the hint. Later lines may come from a script. */
  uncaptured?: string;
  /** Set once cargo says that it failed. It holds the signal or status, or "" for an ordinary test failure. */
  failedWith?: string;
  /** The tests that were running when it ended, if `listRunning` found them. */
  running?: string[];
  transcript: Transcript;
}

export interface CargoOutput {
  /** The suites that were built and have not begun. */
  waiting: Suite[];
  runs: SuiteRun[];
  /** The errors of the build, without its warnings and progress. */
  buildErrors: KeptOutput;
  hasMessages: boolean;
  isBuilt: boolean;
  /** Some crate has a non-default feature on, or may have one because another crate needs it. */
  hasFeatures: boolean;
  /** cargo has listed the targets that failed, so it ran them all. */
  isSummedUp?: boolean;
}

/** cargo aligns its verbs at the twelfth column. */
export const STATUS_LINE = /^ +(?:[A-Z][a-z]+(?:ing|ed)|Fresh|Dirty|Doc-tests|Executable) (?<=^.{13})/;
/** `Running unittests src/lib.rs (target/debug/deps/shop-5079…)`, or with `-v` the executable in backticks. */
export const HEADING =
  /(?: {5}Running (?:(?:unittests )?\S*\.rs \(|unittests \(|`)?[^`()]{0,600}?[\\/]([\w-]+)-[\da-f]{16}(?:\.exe|\.wasm)?(?:\)$|`$| |$)| {3}Doc-tests ([\w-]+)$)/;
export const HINT = /error: (?:doc)?test failed, to rerun pass [`']([^`']*)/;
/** With `-v`, cargo shows these too as `Running`. */
const COMPILER_COMMAND = /rustdoc |rustc |build-script-/;
const FAILED_TARGETS = /^error: \d+ targets? failed:/;
const AFTER_HINT = /^(?:$|Caused by:| {2}process |note: test exited| {4}`)/;
const ENDED = /^ {2}process didn't exit successfully: `.*` \((.+)\)$/;

export interface OutputReader {
  output: CargoOutput;
  /** Adds the suites that were announced early and printed nothing, since they still ran. */
  end(): void;
  /** `message` is a line of cargo's JSON. `unsure` may be a suite's, or what a script printed after it. */
  read(line: string): "message" | "own" | "unsure";
}

export function readCargoOutput(): OutputReader {
  const output: CargoOutput = {
    waiting: [],
    runs: [],
    buildErrors: keepOutput(),
    hasMessages: false,
    isBuilt: false,
    hasFeatures: false,
  };
  /** Suites whose heading came early: in a CI log, cargo's stderr may be ahead of the tests' stdout. */
  const announced: SuiteRun[] = [];
  let isInError = false;
  /** A test has started cargo itself. */
  let isNested = false;

  function readBuild(text: string): void {
    if (/^(?:\S+:\d+:\d+: )?error\b/.test(text)) isInError = true;
    else if (/^(?:\S+:\d+:\d+: )?warning\b/.test(text) || STATUS_LINE.test(text)) isInError = false;
    if (isInError) output.buildErrors.add({ text });
  }

  function readMessage(line: string): boolean {
    // Only read until the build ends, so that a test's output cannot pass for a message.
    const message = output.isBuilt || output.runs.length > 0 ? undefined : parseMessage(line);
    if (!message) return false;
    const suite = suiteOf(message);
    if (suite) output.waiting.push(suite);
    for (const text of message.message?.rendered?.split("\n") ?? []) readBuild(text);
    output.hasMessages = true;
    output.hasFeatures ||= message.features?.some((it) => it !== "default") ?? false;
    output.isBuilt = message.reason === "build-finished" && message.success === true;
    return true;
  }

  function readHeading(line: string, current: SuiteRun | undefined): boolean {
    // A test that exits leaves its line unfinished, so the heading may be in the middle of a line.
    const at = Math.max(line.indexOf("     Running "), line.indexOf("   Doc-tests "));
    if (at < 0) return false;
    const heading = line.slice(at);
    const suite = suiteBegunBy(heading, output.waiting);
    const isQuoted = isNested || (at > 0 && line.startsWith(" ")) || isInDetails(current);
    if (output.hasMessages ? !suite : isQuoted || !HEADING.test(heading) || COMPILER_COMMAND.test(heading))
      return false;
    if (current && at > 0) readLine(current.transcript, line.slice(0, at), false);
    output.waiting = output.waiting.filter((it) => !suite || labelOf(it) !== labelOf(suite));
    const run = { suite, heading, transcript: newTranscript() };
    (!suite && (announced.length > 0 || isRunning(current)) ? announced : output.runs).push(run);
    return true;
  }

  /** Whether a line that announces tests is the first of another suite. */
  function beginsSuite(current: SuiteRun | undefined): boolean {
    const session = current?.transcript.sessions.at(-1);
    if (!current || announced.length > 0) return !isNested;
    if (current.heading) return false;
    return current.failedWith !== undefined || (session?.summary?.failed === 0 && !session.isInDetails);
  }

  return {
    output,
    end: () => void output.runs.push(...announced.splice(0)),
    read(line) {
      if (line.startsWith("{") && readMessage(line)) return "message";
      let current = output.runs.at(-1);
      if (readHeading(line, current)) return "own";
      const hint = line.includes("to rerun pass ") ? HINT.exec(line) : null;
      const isStart = line.startsWith("running ") && START.test(line);
      // A log may begin in the middle of a suite, and a custom harness prints no `running N tests`.
      const isMidway =
        !current &&
        (hint !== null || /^test result: /.test(line) || (SECTION.test(line) && line.endsWith(" stdout ----")));
      if (
        (isStart && beginsSuite(current)) ||
        isMidway ||
        (hint && !current?.heading && current?.transcript.sessions.at(-1)?.summary?.failed === 0)
      ) {
        current = announced.shift() ?? { transcript: newTranscript() };
        output.runs.push(current);
        if (isMidway && !hint) beginSession(current.transcript).isInDetails = true;
      }
      if (!current) {
        readBuild(line);
        return "unsure";
      }
      if (hint) {
        readLine(current.transcript, line.slice(0, hint.index), false);
        Object.assign(current, { hint: hint[1], failedWith: "", uncaptured: keptText(current.transcript.rest).trim() });
      } else if (current.failedWith !== undefined && AFTER_HINT.test(line))
        current.failedWith ||= ENDED.exec(line)?.[1] ?? "";
      else if (FAILED_TARGETS.test(line) && !isRunning(current)) output.isSummedUp = true;
      else return readSuite(current, line);
      return "own";
    },
  };

  function readSuite(current: SuiteRun, line: string): "own" | "unsure" {
    const wasRunning = isRunning(current);
    const before = current.transcript.sessions.at(-1)?.summary;
    readLine(
      current.transcript,
      line,
      (current.suite?.kind ?? (current.heading?.includes("Doc-tests") ? "doc" : "")) === "doc",
    );
    const { summary } = current.transcript.sessions.at(-1) ?? {};
    if (summary !== before) {
      isNested = false;
      // The suite passed, so the earlier hint came from a cargo that a test had started.
      if (summary?.failed === 0) Object.assign(current, { hint: undefined, failedWith: undefined });
      output.runs.push(...announced.splice(0, 1));
    } else if (wasRunning && line.startsWith("    Finished ")) isNested = true;
    return wasRunning || isRunning(current) || summary !== before || /^ {4}`-/.test(line) ? "own" : "unsure";
  }
}

/** It printed `running N tests`, but no summary. */
export function isUnfinished({ transcript }: SuiteRun): boolean {
  return transcript.sessions.some(({ summary }) => !summary);
}

/** A suite with failed tests may go on printing after cargo's hint. A suite that crashed does not. */
export function isRunning(run: SuiteRun | undefined): boolean {
  return run !== undefined && isUnfinished(run) && !run.failedWith;
}

function isInDetails(run: SuiteRun | undefined): boolean {
  return isRunning(run) && run?.failedWith === undefined && run?.transcript.sessions.at(-1)?.isInDetails === true;
}

function suiteBegunBy(line: string, waiting: Suite[]): Suite | undefined {
  const crate = /^ {3}Doc-tests (\S+)$/.exec(line)?.[1];
  if (crate === undefined) return waiting.find(({ executable }) => executable && line.includes(baseName(executable)));
  // The last one, since a dependency of the same name is built first.
  return waiting.findLast(({ kind, name }) => kind === "doc" && underscored(name) === underscored(crate));
}

export function underscored(name: string): string {
  return name.replaceAll("-", "_");
}
