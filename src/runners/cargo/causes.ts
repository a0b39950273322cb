// Reads why a test failed from what was printed for it.

import type { Position } from "../../languages/printed-error.js";
import { positionIn, type RustError, rustErrors } from "../../languages/rust.js";
import type { Problem } from "../../model/events.js";
import type { FailureKind } from "../../model/report.js";
import { lastLines } from "../../text/clean.js";
import { TRYBUILD_LINE } from "./libtest.js";

export type Cause = Problem & { kind: FailureKind; positions: Position[] };

/** What libtest and rustdoc say of a test that should have panicked, or failed to compile. */
const UNMET =
  /^(?:note: )?(test did not panic as expected|panic did not contain expected string|expected panic with string value,|Test (?:executable succeeded|compiled successfully), but it's marked|Some expected error codes were not found)(.*)/ms;
/** Panics of the language and of `std`. Any other counts as an assertion, since `assert!` prints only its message. */
const RUNTIME_PANIC =
  /^(?:called `|attempt to |index out of bounds|range \w+ index|byte index|not (?:yet )?implemented|internal error: |already (?:mutably )?borrowed|RefCell already|capacity overflow)/;
/** Joining a thread that panicked causes a second panic, which says only this. */
const JOINED = /Any \{ \.\. \}|JoinError::Panic|a scoped thread panicked/;
/** Waiting on a channel whose other end panicked also causes a second panic. */
const ORPHANED =
  /RecvError|SendError|Disconnected|Canceled|Elapsed|Poison|BrokenPipe|[Cc]hannel (?:is )?closed|closed channel/;
/** A row of insta's diff: `    2       │-total: 4250` */
const INSTA_ROW = /^[ \d]+│([-+ ].*)$/gm;
const INSTA_SOURCE = /^Source: (.+):(\d+)$/m;
/** The headings of pretty_assertions, similar-asserts and expect-test. */
const DIFF_START = /\n+(?:Diff < left \/ right > :|Differences \(-\w+\|\+\w+\):|Diff:\n----)\n/;

/** `uncaptured` is the binary's output that belongs to no test. */
export function causeIn(output: string, testName: string, isCaptured: boolean, uncaptured = ""): Cause {
  const errors = rustErrors(output, isCaptured);
  const panics = errors.filter(({ thread }) => thread);
  const last = panics.findLast(({ thread }) => thread === testName) ?? panics.at(-1);
  const unmet = UNMET.exec(output);
  if (unmet) {
    const [, words = "", rest = ""] = unmet;
    const place = /^ at (.+)/.exec(rest)?.[1];
    const positions = place ? positionIn(place) : (last?.positions ?? []);
    return { kind: "failure", message: place ? words : (words + rest).trim(), positions, output };
  }
  const returned = [...output.matchAll(/^Error: /gm)].at(-1)?.index;
  // If the test went on to return an error, an earlier panic was caught or was in another thread.
  if (returned !== undefined && (!last || returned > output.lastIndexOf(last.text) + last.text.length))
    return returnedError(output.slice(returned + "Error: ".length), output.slice(0, returned));
  const error = last ?? errors[0];
  if (!error) {
    // libtest-mimic captures no output, and repeats only the panic's message.
    const panic = output.startsWith("test panicked: ")
      ? rustErrors(uncaptured).find(({ message }) => output.endsWith(message))
      : undefined;
    const message = lastLines(output) || "the test failed without a message";
    return { kind: "failure", message, assertion: panic?.assertion, positions: panic?.positions ?? [], output };
  }

  const others = panics.filter((it) => it !== error);
  const joined = JOINED.test(error.message) ? others.findLast(({ thread }) => thread !== error.thread) : undefined;
  const origin = joined ?? (JOINED.test(error.message) || ORPHANED.test(error.message) ? others[0] : undefined);
  return {
    kind: last && !RUNTIME_PANIC.test((joined ?? error).message) ? "failure" : "error",
    ...withDiff(origin ?? error, output, uncaptured),
    type: last ? undefined : error.type,
    rootCause: origin ? undefined : others[0]?.message,
    trace: errors.map(({ text }) => text).join("\n\n"),
    output: errors.reduce((rest, { text }) => rest.replace(text, ""), output).trim(),
  };
}

/** Snapshot tools print a diff, and then panic with a message that has no values. This adds the diff. */
function withDiff({ message: whole, assertion, positions }: RustError, output: string, uncaptured: string) {
  const [message = "", diff] = whole.split(DIFF_START);
  const rows = [...output.matchAll(INSTA_ROW)].map(([, row = ""]) => row);
  const files = /^\d+ of \d+ tests failed$/.test(message)
    ? uncaptured.split("\n").filter((it) => (TRYBUILD_LINE.exec(it)?.[1] ?? "ok") !== "ok")
    : [];
  const [, path, line] = (rows.length > 0 && INSTA_SOURCE.exec(output)) || [];
  return {
    message,
    assertion,
    evidence: diff?.trimEnd().split("\n") ?? [rows, files].find((it) => it.length > 0),
    positions: [...positions, ...(path ? [{ path, line: Number(line) }] : [])],
  };
}

function returnedError(text: string, output: string): Cause {
  const [printed = "", backtrace = ""] = text.split(/\n+Stack backtrace:\n/);
  const [message = "", causes] = printed.split(/\n+Caused by:\n/);
  const rootCause = causes
    ?.trim()
    .split("\n")
    .at(-1)
    ?.replace(/^\s*(?:\d+: )?/, "");
  const positions = backtrace.split("\n").flatMap((line) => positionIn(/^ +at (.+)/.exec(line)?.[1] ?? ""));
  return {
    kind: "error",
    message: `the test returned an error: ${message.trim()}`,
    rootCause,
    positions,
    trace: `Error: ${text}`,
    output,
  };
}
