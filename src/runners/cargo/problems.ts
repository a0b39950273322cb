// The events for one suite that libtest ran.

import { rustErrors } from "../../languages/rust.js";
import type { Emit, Problem } from "../../model/events.js";
import { keptText } from "../../readers/console/kept-output.js";
import { lastLines } from "../../text/clean.js";
import { compareText } from "../../text/order.js";
import { labelOf } from "./artifacts.js";
import { type Cause, causeIn } from "./causes.js";
import { ONE_THREAD } from "./commands.js";
import { parseDoctest } from "./doctests.js";
import { type Outcome, outcomesOf } from "./libtest.js";
import { type NamedSuite, nodeOf, refOf } from "./names.js";
import { isUnfinished, type SuiteRun } from "./output.js";
import type { Places } from "./places.js";

const NAMES_LISTED = 5;

export interface SuiteContext {
  named: NamedSuite;
  places: Places;
  emit: Emit;
}

/** Returns whether a test failed. The other tests are only counted, unless `keepTests` is set. */
export function emitTests(
  run: SuiteRun,
  context: SuiteContext,
  options: { keepTests: boolean; isCaptured: boolean },
): boolean {
  const { named, emit } = context;
  const { transcript } = run;
  const uncaptured = run.uncaptured ?? keptText(transcript.rest).trim();
  let hasFailed = false;
  for (const session of transcript.sessions) {
    const { summary } = session;
    const left: Record<Outcome, number> = { passed: 0, failed: 0, skipped: 0, ...summary };
    const kept = [...outcomesOf(session)].filter(([, state]) => options.keepTests || !summary || state === "failed");
    // libtest starts tests in alphabetical order: https://doc.rust-lang.org/rustc/tests/index.html#--shuffle
    for (const [order, [name, state]] of kept.sort(([a], [b]) => compareText(a, b)).entries()) {
      const node = nodeOf(named.suite, name);
      if (state === "failed") {
        const printed = keptText(transcript.outputs.get(name)).trim();
        const cause = causeIn(printed, name, options.isCaptured, uncaptured);
        if (printed === "" && !summary)
          cause.message = "the test failed, and what it printed was lost when its process ended";
        const output = [cause.output, uncaptured].filter(Boolean).join("\n\n") || undefined;
        emit({ type: "problem", node, phase: "call", problem: withLocation({ ...cause, output }, name, context) });
        hasFailed = true;
      }
      emit({ type: "end", node, state, order });
      left[state] -= 1;
    }
    for (const state of summary ? (["passed", "failed", "skipped"] as const) : [])
      emit({ type: "count", state, tests: left[state] });
  }
  return hasFailed;
}

export function withLocation(cause: Cause, name: string, { named, places }: SuiteContext): Problem {
  const location = places.locate(cause.positions, named.suite.folder);
  const doctest = parseDoctest(name);
  if (!doctest) return { ...cause, location, positions: named.suite.folder ? [] : cause.positions };
  // A panic in a doctest gives a line number in the program that rustdoc generated, and not in the source file.
  // https://doc.rust-lang.org/rustdoc/write-documentation/documentation-tests.html#pre-processing-examples
  const own = places.declarationOf(named.suite, name);
  const isUnreliable =
    cause.trace?.includes("panicked at") && (!location || (location.file === own?.file && !places.isCode(location)));
  const ref = { ...refOf(named, name, places), key: undefined, keyPrefix: `${labelOf(named.suite)}\n${doctest.stem}` };
  const positions = [{ path: doctest.file, line: doctest.line }];
  return { ...cause, location: (isUnreliable ? undefined : location) ?? own, positions, overrides: { ref } };
}

/** For a suite that crashed, or that failed although no test did. */
export function suiteProblem(run: SuiteRun, running: string[], { named, places }: SuiteContext): Problem {
  const { transcript, failedWith } = run;
  const name = running.length === 1 ? running[0] : undefined;
  const ref = refOf(named, name, places);
  const printed = run.uncaptured ?? keptText(transcript.rest).trim();
  const error = rustErrors(printed).at(-1);
  // A target with `harness = false` is one test, which fails by a panic or an exit status.
  const cause =
    transcript.sessions.length === 0 && !failedWith?.startsWith("signal") ? causeIn(printed, "main", true) : undefined;
  const start = name === undefined ? undefined : places.declarationOf(named.suite, name);
  if (name === undefined && isUnfinished(run)) ref.selector?.push(ONE_THREAD);
  return {
    kind: cause?.kind ?? "crash",
    message: cause && printed ? cause.message : describeEnd(run, running, error?.message ?? lastLines(printed)),
    assertion: cause?.assertion,
    trace: error?.text,
    output: printed || undefined,
    location: places.locate(error?.positions ?? [], named.suite.folder) ?? start,
    overrides: {
      testName: ref.name,
      ref: transcript.sessions.length > 0 ? ref : undefined,
      ...(running.length > 1 && { confidence: "medium" }),
    },
  };
}

function describeEnd(run: SuiteRun, running: string[], lastOutput: string): string {
  const status = run.failedWith === undefined ? "exit status: 0" : run.failedWith || "exit status: 101";
  const names = running.slice(0, NAMES_LISTED).join(" or ") + (running.length > NAMES_LISTED ? " or another test" : "");
  const when = isUnfinished(run) ? (names ? ` while running ${names}` : " before its tests had ended") : "";
  return `the test binary ended (${status})${when}${lastOutput && `: ${lastOutput}`}`;
}
