// Reads `cargo nextest run`. It prints a line for each try of a test, and the output of a failed one below it.

import { rustErrors } from "../../languages/rust.js";
import type { TestState } from "../../model/report.js";
import { type KeptOutput, keepOutput, keptText } from "../../readers/console/kept-output.js";
import { lastLines } from "../../text/clean.js";
import { labelOf, targetWords } from "./artifacts.js";
import { type Cause, causeIn } from "./causes.js";
import { moduleOf, nodeOf } from "./names.js";
import { withLocation } from "./problems.js";
import type { CargoStep } from "./step.js";
import { type Clues, cluesOfLabel, type FindSuite } from "./suites.js";

export const STARTING = /^ {4}Starting (\d+) tests? across \d+ binar/;
/** `  TRY 2 FAIL [   0.013s] (3/7) shop::api tests::sums` */
export const STATUS =
  /^(?=.{12} \[) *(TRY \d+ )?([A-Z][A-Z\d +/-]*) \[[ >]*([\d.]*)s?\] (?:\([ \d/─-]+\) )?(\w[\w:/-]*) +(\S.*)$/;
/** `     Summary [   0.075s] 3/5 tests run: 2 passed (1 flaky), 1 failed, 1 skipped` */
const SUMMARY = /^ {5}Summary \[[ \d.]+s\] (\d+)(?:\/(\d+))? tests? run: (\d+) passed(.*)/;
/** `  stdout ───`, and before 0.9.95 `--- STDOUT: shop sums ---` */
const STREAM = /^(?: {2}(?:stdout|stderr|output) ─+|[─-]{3,4} (?:TRY \d+ )?(?:STDOUT|STDERR|OUTPUT): .*)$/;
/** What libtest prints around the one test that it runs. */
const LIBTEST_LINE = /^(?:running 1 test|test \S.* \.\.\. FAILED|failures:|test result: .*|---- .* stdout ----)$/;
const OWN_LINE = /^(?:─+$|-{12}$| *Cancell?ing | Nextest run ID |warning: \d+\/\d+ tests? w|info: )/;
const PASSES = /^(?:PASS|LEAK|FLAKY \S+|(?:SLOW )?TMPASS|TIMEOUT-PASS)$/;
const IN_PROGRESS = /^(?:START|SLOW|SLW|SKIP|TERMINATING|TRMNTG|RETRY.*|DELAY.*|SETUP.*)$/;

interface Test {
  label: string;
  name: string;
  /** `FAIL`, `TIMEOUT` or a signal, of its last try that failed. */
  word?: string;
  state?: TestState;
  ms?: number;
  output?: KeptOutput;
}

export interface NextestRun {
  /** `done` comes after its last line. */
  read(line: string): "own" | "done";
  firstClues(): Clues | undefined;
  emit(step: CargoStep, findSuite: FindSuite): void;
}

export function readNextest(): NextestRun {
  const tests = new Map<string, Test>();
  let current: Test | undefined;
  /** Nothing has been printed for this try yet. */
  let isFirstStream = false;
  let isIndented = false;
  let isInterrupted = false;
  let summary: string[] | undefined;

  function readStatus([, , word = "", seconds, label = "", name = ""]: string[]): void {
    const test = tests.get(`${label} ${name}`) ?? { label, name };
    current = undefined;
    if (IN_PROGRESS.test(word) && (word !== "SLOW" || summary)) return;
    tests.set(`${label} ${name}`, test);
    if (word === "SLOW" || (isInterrupted && /^(?:SIG)?(?:INT|TERM|HUP|KILL)$/.test(word))) return;
    const hasPassed = PASSES.test(word);
    test.state = hasPassed ? (test.word || word.startsWith("FLAKY") ? "flaky" : "passed") : "failed";
    test.ms = Number(seconds) * 1000;
    if (hasPassed) return;
    test.word = word;
    current = test;
    isFirstStream = true;
  }

  return {
    read(line) {
      const status = STATUS.exec(line);
      if (status) readStatus(status);
      else if (SUMMARY.test(line)) [summary, current] = [SUMMARY.exec(line) as string[], undefined];
      else if (STREAM.test(line)) {
        if (current && isFirstStream) current.output = keepOutput();
        [isFirstStream, isIndented] = [false, line.startsWith("  ")];
      } else if (OWN_LINE.test(line)) isInterrupted ||= /ing due to (?:signal|interrupt)/.test(line);
      else if (line === "error: test run failed") current = undefined;
      else if (summary && line !== "" && (!current || isFirstStream || (isIndented && !line.startsWith("    "))))
        return "done";
      else if (current && !isFirstStream) current.output?.add({ text: isIndented ? line.slice(4) : line });
      return "own";
    },
    firstClues: () => [...tests.values()].slice(0, 1).map(({ label }) => cluesOfLabel(label))[0],
    emit({ emit, places, suites }, findSuite) {
      let passed = 0;
      const failedModules = new Set<string>();
      for (const test of tests.values()) {
        const { label, name, state, ms } = test;
        const suite = suites.get(label)?.suite ?? findSuite(cluesOfLabel(label));
        const named = { suite, words: ["-p", suite.packageName, ...targetWords(suite)] };
        suites.set(label, named).set(labelOf(suite), named);
        const [node, module] = [nodeOf(suite, name), moduleOf(suite, places)];
        if (state === "failed") failedModules.add(module.path);
        if (state === "failed" || state === "flaky")
          emit({
            type: "problem",
            node,
            phase: "call",
            problem: withLocation(causeOf(test), name, { named, places, emit }),
          });
        if (state === "passed" || state === "flaky") passed += 1;
        emit(state ? { type: "end", node, state, ms } : { type: "begin", node });
        emit({ type: "module", module: { ...module, state: failedModules.has(module.path) ? "failed" : "passed" } });
      }
      if (!summary) return;
      const [, ran, planned, passes, rest = ""] = summary;
      emit({ type: "count", state: "passed", tests: Number(passes) - passed });
      emit({ type: "count", state: "skipped", tests: Number(/(\d+) skipped/.exec(rest)?.[1] ?? 0) });
      const cutShort =
        planned &&
        `${Number(planned) - Number(ran)} of ${planned} tests did not run; nextest stops at a failure, unless it has --no-fail-fast`;
      emit({ type: "close", status: Number(passes !== ran), cutShort });
    },
  };
}

function causeOf({ name, word = "", ms = 0, output }: Test): Cause {
  const lines = keptText(output).trim().split("\n");
  const printed = lines
    .filter((line) => !LIBTEST_LINE.test(line) && line.trim() !== name)
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
  if (/^(?:TIMEOUT|TMT)$/.test(word))
    return {
      kind: "timeout",
      message: `nextest ended the test after ${Math.round(ms / 1000)} s`,
      positions: [],
      output: printed,
    };
  if (/LEAK|LK/.test(word) && !printed)
    return { kind: "failure", message: "the test left a child process running", positions: [] };
  if (/FAIL|FL/.test(word)) return causeIn(printed, name, true, printed);
  const error = rustErrors(printed).at(-1);
  const text = error?.message ?? lastLines(printed);
  return {
    kind: "crash",
    message: `the test's process ended (${word})${text && `: ${text}`}`,
    positions: error?.positions ?? [],
    output: printed,
  };
}
