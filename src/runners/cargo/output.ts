// Cuts what one `cargo test` prints into its build and its suites.
import { type KeptOutput, keepOutput } from "../../readers/console/kept-output.js";
import { baseName } from "../../text/paths.js";
import { labelOf, parseMessage, type Suite, suiteOf } from "./artifacts.js";
import { beginSession, newTranscript, readLine, SECTION, START, type Transcript, textOf } from "./libtest.js";

export interface SuiteRun {
  /** From cargo's messages, where it printed them. */
  suite?: Suite;
  /** The line with which cargo began it. A quiet one prints none. */
  heading?: string;
  /** The flags that cargo names to run it again, once it has failed. */
  hint?: string;
  /** What it had printed for no test by then. Later lines may be a script's. */
  uncaptured?: string;
  /** Set once cargo says that it failed: how its process ended, if not as libtest ends. */
  failedWith?: string;
  /** The tests at work at its last line, where more is known than the text shows. */
  running?: string[];
  transcript: Transcript;
}

export interface CargoOutput {
  /** Built, and not begun. */
  waiting: Suite[];
  runs: SuiteRun[];
  /** The errors of the build, without its warnings and progress. */
  buildErrors: KeptOutput;
  hasMessages: boolean;
  isBuilt: boolean;
  /** Some crate has a feature on that is not its default, or may have one only for another's sake. */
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
const OF_COMPILER = /rustdoc |rustc |build-script-/;
const SUMS_UP = /^error: \d+ targets? failed:/;
const AFTER_HINT = /^(?:$|Caused by:| {2}process |note: test exited| {4}`)/;
const ENDED = /^ {2}process didn't exit successfully: `.*` \((.+)\)$/;

export interface OutputReader {
  output: CargoOutput;
  /** Suites that were announced while another was at work, and printed nothing, still ran. */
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
  /** In a CI's log, cargo's stderr may be ahead of the tests' stdout. */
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
    // No test runs before the build has ended, so none can pose as cargo here.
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
    // A test that ends its process leaves its line open.
    const at = Math.max(line.indexOf("     Running "), line.indexOf("   Doc-tests "));
    if (at < 0) return false;
    const heading = line.slice(at);
    const suite = suiteBegunBy(heading, output.waiting);
    const isQuoted = isNested || (at > 0 && line.startsWith(" ")) || isInDetails(current);
    if (output.hasMessages ? !suite : isQuoted || !HEADING.test(heading) || OF_COMPILER.test(heading)) return false;
    if (current && at > 0) readLine(current.transcript, line.slice(0, at), false);
    output.waiting = output.waiting.filter((it) => !suite || labelOf(it) !== labelOf(suite));
    const run = { suite, heading, transcript: newTranscript() };
    (!suite && (announced.length > 0 || isAtWork(current)) ? announced : output.runs).push(run);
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
      // A log may begin in the middle of a suite, and a `main` of its own announces nothing.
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
        Object.assign(current, { hint: hint[1], failedWith: "", uncaptured: textOf(current.transcript.rest) });
      } else if (current.failedWith !== undefined && AFTER_HINT.test(line))
        current.failedWith ||= ENDED.exec(line)?.[1] ?? "";
      else if (SUMS_UP.test(line) && !isAtWork(current)) output.isSummedUp = true;
      else return readSuite(current, line);
      return "own";
    },
  };

  function readSuite(current: SuiteRun, line: string): "own" | "unsure" {
    const wasAtWork = isAtWork(current);
    const before = current.transcript.sessions.at(-1)?.summary;
    readLine(
      current.transcript,
      line,
      (current.suite?.kind ?? (current.heading?.includes("Doc-tests") ? "doc" : "")) === "doc",
    );
    const { summary } = current.transcript.sessions.at(-1) ?? {};
    if (summary !== before) {
      isNested = false;
      // So the hint before it came from a cargo that a test ran.
      if (summary?.failed === 0) Object.assign(current, { hint: undefined, failedWith: undefined });
      output.runs.push(...announced.splice(0, 1));
    } else if (wasAtWork && line.startsWith("    Finished ")) isNested = true;
    return wasAtWork || isAtWork(current) || summary !== before || /^ {4}`-/.test(line) ? "own" : "unsure";
  }
}

/** It announced tests, and never summed them up. */
export function isUnfinished({ transcript }: SuiteRun): boolean {
  return transcript.sessions.some(({ summary }) => !summary);
}

/** A suite that has failed tests may still print them after cargo's hint. One that died does not. */
export function isAtWork(run: SuiteRun | undefined): boolean {
  return run !== undefined && isUnfinished(run) && !run.failedWith;
}

function isInDetails(run: SuiteRun | undefined): boolean {
  return isAtWork(run) && run?.failedWith === undefined && run?.transcript.sessions.at(-1)?.isInDetails === true;
}

function suiteBegunBy(line: string, waiting: Suite[]): Suite | undefined {
  const crate = /^ {3}Doc-tests (\S+)$/.exec(line)?.[1];
  if (crate === undefined) return waiting.find(({ executable }) => executable && line.includes(baseName(executable)));
  // A dependency of the same name is built before it.
  return waiting.findLast(({ kind, name }) => kind === "doc" && underscored(name) === underscored(crate));
}

export function underscored(name: string): string {
  return name.replaceAll("-", "_");
}
