// Reads what one test binary prints. Stable libtest has only text output, which a test can imitate:
// https://doc.rust-lang.org/rustc/tests/index.html#--format-format
// So result lines only give names. The outcome comes from the last summary that adds up to the announced number of
// tests.
import { RUST_PANIC } from "../../languages/rust.js";
import { type KeptOutput, keepOutput } from "../../readers/console/kept-output.js";
import { detach } from "../../text/clean.js";

export type Outcome = "passed" | "failed" | "skipped";

export interface Summary {
  passed: number;
  failed: number;
  skipped: number;
  /** From the `failures:` list before the summary. */
  failedNames: string[];
  seconds: number;
}

/** From `running N tests` on. A binary has one; rustdoc may have several. */
export interface Session {
  /** Not known where a log lacks its start. */
  expected?: number;
  /** A test whose line lacks its end has no outcome. */
  results: Map<string, Outcome | undefined>;
  /** With one thread, a test's line begins before it runs. */
  pending?: string;
  /** The number of results whose test name was overwritten by other output. */
  nameless: number;
  /** There is a line for each test. With `--quiet` there is none, and only the summary tells how far the run got. */
  isPretty?: boolean;
  summary?: Summary;
  /** Past the results, where captured output is printed. */
  isInDetails?: boolean;
}

/** What one suite printed. */
export interface Transcript {
  sessions: Session[];
  /** By test, or by the thread that panicked. */
  outputs: Map<string, KeptOutput>;
  /** The output that belongs to no test. */
  rest: KeptOutput;
  owner?: string;
  /** The indented names since the last `failures:`. */
  listed?: string[];
  /** The tests that libtest reported as running for over a minute. */
  slow: string[];
}

export const START = /^running (\d+) tests?$/;
const MODE = "(?: - (?:should panic|compile(?: fail)?))?";
/** libtest-mimic pads its names, which may hold blanks, and may put a `[kind]` before them. */
const RESULT = new RegExp(
  String.raw`^test (?:\[[^\]]*\] +)?(\S(?:(?!test ).){0,600}?)${MODE} {1,200}\.\.\.(?: (.*)|$)`,
);
/** A result line that follows uncaptured output without a line feed. */
const LATE_RESULT = new RegExp(String.raw`test (\S+|\S.{0,600}? - .{0,600}?\(line \d+\))${MODE} \.\.\.(?: (.*)|$)`);
const TERSE_FAILURE = /^(\S.{0,600}) --- FAILED$/;
/** trybuild prints such a line for each file, from inside one test. */
export const TRYBUILD_LINE = /^test [^\s:]+\/[^\s:]+\.rs (?:\[should [a-z ]+\] )?\.\.\. (\w*)/;
const COUNTS =
  /(\d+) passed; (\d+) failed; (\d+) ignored;(?: (\d+) measured;)? \d+ filtered out(?:; finished in ([\d.]+)s)?/;
export const SECTION = /^---- (.+?)(?: stdout)? ----$/;
const SLOW = /^test (.+) has been running for over \d+ seconds$/;
const TEST_OUTPUT = 256 * 1024;

export function newTranscript(): Transcript {
  return { sessions: [], outputs: new Map(), rest: keepOutput(TEST_OUTPUT), slow: [] };
}

export function readLine(transcript: Transcript, line: string, mayRestart: boolean): void {
  const session = transcript.sessions.at(-1);
  const expected = !session || (mayRestart && session.summary) ? START.exec(line)?.[1] : undefined;
  if (expected) {
    beginSession(transcript, Number(expected));
    transcript.owner = undefined;
  } else if (!session) keep(transcript, line);
  else if (!readSummary(transcript, session, line)) {
    session.isInDetails ||= (line === "failures:" || line === "successes:") && hasAllResults(session);
    (session.isInDetails ? readDetail : readResult)(transcript, session, line);
  }
}

export function beginSession({ sessions }: Transcript, expected?: number): Session {
  const session = { expected, results: new Map(), nameless: 0 };
  sessions.push(session);
  return session;
}

function readSummary(transcript: Transcript, session: Session, line: string): boolean {
  const numbers = line.includes(" passed; ") && COUNTS.exec(line)?.map((it) => Number(it ?? 0));
  if (!numbers) return false;
  const [, passed = 0, failed = 0, skipped = 0, measured = 0, seconds = 0] = numbers;
  const total = passed + failed + skipped + measured;
  if (total !== (session.expected ?? total) || !hasAllResults(session)) return false;
  session.summary = { passed: passed + measured, failed, skipped, seconds, failedNames: transcript.listed ?? [] };
  transcript.listed = undefined;
  // This may be a summary inside a test's captured output, which then continues.
  if (!session.isInDetails || failed > 0) transcript.owner = undefined;
  return true;
}

function hasAllResults({ results, nameless, expected = 0, pending, isPretty }: Session): boolean {
  return pending === undefined && (!isPretty || results.size + nameless >= expected);
}

function readResult(transcript: Transcript, session: Session, line: string): void {
  const slow = SLOW.exec(line)?.[1];
  if (slow) return void transcript.slow.push(slow);
  const terse = line.endsWith(" --- FAILED") && TERSE_FAILURE.exec(line)?.[1];
  if (terse) return void session.results.set(terse, "failed");
  if (line.includes(".rs ") && TRYBUILD_LINE.test(line)) {
    // A custom harness may name its real tests after files too.
    session.nameless += Number(/ (?:ok|FAILED)$/.test(line));
    keep(transcript, line);
    return;
  }
  if (!session.isPretty && /^[.Fi]+(?: \d+\/\d+)?$/.test(line)) return;
  const match = line.includes(" ...") ? (RESULT.exec(line) ?? LATE_RESULT.exec(line)) : null;
  if (match) {
    session.isPretty = true;
    if (match.index > 0) keep(transcript, line.slice(0, match.index));
    session.pending = detach(match[1] as string);
    if (!session.results.has(session.pending)) session.results.set(session.pending, undefined);
    transcript.owner = session.pending;
  }
  const text = match ? (match[2] ?? "") : line;
  const outcome = outcomeIn(text, match !== null);
  const { pending } = session;
  if (!outcome || !/^(?:ok|FAILED|ignored)(?:$|,)/.test(text)) keep(transcript, text);
  if (!outcome) return;
  if (pending === undefined) session.nameless += Number(!hasAllResults(session) && text.endsWith("ok"));
  else if (session.results.get(pending) !== "failed") session.results.set(pending, outcome);
  if (transcript.owner === pending) transcript.owner = undefined;
  if (pending !== undefined && outcome !== "failed" && text.length === 2) transcript.outputs.delete(pending);
  session.pending = undefined;
}

/** Uncaptured output may come directly before or after the outcome. */
function outcomeIn(text: string, isAfterName: boolean): Outcome | undefined {
  if (isAfterName && /^ignored(?:$|,)/.test(text)) return "skipped";
  if (/^FAILED|FAILED$/.test(text)) return "failed";
  return /^ok|ok$/.test(text) || (isAfterName && text.startsWith("bench:")) ? "passed" : undefined;
}

function readDetail(transcript: Transcript, session: Session, line: string): void {
  const name = SECTION.exec(line)?.[1];
  if (
    name !== undefined &&
    (session.results.has(name) ||
      session.nameless > 0 ||
      (!session.isPretty && line.endsWith(" stdout ----")) ||
      !session.expected)
  ) {
    transcript.owner = name;
    transcript.listed = undefined;
    return;
  }
  const { listed } = transcript;
  if (listed && /^(?: {4}\S|$)/.test(line)) return void (line && listed.push(detach(line.trim())));
  // What looked like the closing list was a test's own output.
  if (listed?.length) for (const text of ["failures:", ...listed]) keep(transcript, text);
  transcript.listed = line === "failures:" ? [] : undefined;
  if (!transcript.listed) keep(transcript, line, transcript.owner);
}

function keep(transcript: Transcript, text: string, knownOwner?: string): void {
  const thread = knownOwner === undefined && text.includes("thread '") ? RUST_PANIC.exec(text)?.[1] : undefined;
  const { sessions, outputs } = transcript;
  const session = sessions.at(-1);
  // With --nocapture, only a panic's thread name tells which test it belongs to.
  if (thread && session && (session.pending === undefined || thread.includes("::"))) transcript.owner = thread;
  const { owner } = transcript;
  if (owner !== undefined && !outputs.has(owner)) outputs.set(owner, keepOutput(TEST_OUTPUT));
  if (owner !== undefined) outputs.get(owner)?.add({ text });
  if (owner === undefined || !session?.isInDetails) transcript.rest.add({ text });
}

/** Each test's outcome. A summary overrules the result lines. */
export function outcomesOf({ results, summary }: Session): Map<string, Outcome> {
  const listed = summary && summary.failedNames.length >= summary.failed;
  const failed = new Set(summary?.failed ? summary.failedNames : []);
  const outcomes = new Map<string, Outcome>([...failed].map((name) => [name, "failed"]));
  for (const [name, outcome] of results) {
    if (failed.has(name)) continue;
    if (listed) outcomes.set(name, outcome === "skipped" || (!outcome && summary.skipped > 0) ? "skipped" : "passed");
    else if (outcome) outcomes.set(name, outcome);
  }
  return outcomes;
}
