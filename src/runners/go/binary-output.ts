// Reads what a test binary prints, with `-v` or without.
import { addOutput, beginTest, endTest, type GoTest, OUTCOMES, type Outcome, type PackageRun } from "./package-run.js";

/** A test's output that lacks a line feed may come before these on the same line. */
const SWITCH_TEST = /=== (RUN|PAUSE|CONT|NAME) {1,3}(\S*)$/;
export const RESULT = /( {0,400})--- (PASS|FAIL|SKIP|BENCH): (\S+)(?: \((\d[\d.]*)(?:s| seconds)\))?$/;

/** Gives a function that takes the binary's lines. */
export function readBinaryOutput(run: PackageRun): (line: string) => void {
  /** The test that is printing. */
  let current: GoTest | undefined;
  /** Without `-v`, and in old versions, a test's log follows its result. These are the open results, outermost first. */
  let results: (GoTest | undefined)[] = [];

  function readResult(indent: string, outcome: Outcome, name: string, seconds: number): boolean {
    const depth = indent.length >> 2;
    const begun = run.open.get(name);
    const isNested = depth === 0 || results.length >= depth;
    // This is only text that a test printed, and looks like a result.
    if (!begun && (!isNested || (depth === 0 && run.open.size > 0))) return false;
    const before = depth === 0 ? run.output : undefined;
    const test = begun ?? run.failed.get(name) ?? Object.assign(beginTest(run, name), { before });
    endTest(run, test, outcome, seconds);
    run.crashOutput = undefined;
    results = [...results.slice(0, depth), outcome === "failed" ? test : undefined];
    current = name.startsWith("Example") && outcome === "failed" ? test : undefined;
    return true;
  }

  return (line) => {
    const turn = line.includes("=== ") && !/^\s/.test(line) ? SWITCH_TEST.exec(line) : null;
    if (turn) {
      const [, verb, name = ""] = turn;
      if (turn.index > 0) addOutput(run, current, line.slice(0, turn.index));
      run.isVerbose = true;
      results = [];
      current = verb === "RUN" ? beginTest(run, name) : run.open.get(name);
      if (current) current.isPaused = verb === "PAUSE";
      return;
    }
    const result = line.includes("--- ")
      ? RESULT.exec(line.replace(/^\t+/, (tabs) => "    ".repeat(tabs.length)))
      : null;
    if (result && (result.index === 0 || !/^\s/.test(line))) {
      const [, indent = "", word = "", name = "", seconds = 0] = result;
      if (result.index > 0) addOutput(run, current, line.slice(0, result.index));
      if (readResult(result.index > 0 ? "" : indent, OUTCOMES[word] as Outcome, name, Number(seconds))) return;
    }
    // Before Go 1.11 a log was indented by a tab, and its further lines by two.
    const isOld = results.length > 0 && line.startsWith(`${"    ".repeat(results.length - 1)}\t`);
    const text = isOld ? line.replace(/\t\t?/, (tabs) => "    ".repeat(tabs.length)) : line;
    const depth = Math.min(results.length, text.search(/[^ ]|$/) >> 2);
    if (depth > 0) {
      const owner = results[depth - 1];
      if (owner) addOutput(run, owner, text.slice(4 * (depth - 1)));
      return;
    }
    if (text !== "") results = [];
    const isClosing =
      (text === "PASS" || text === "FAIL") && (!current?.name.startsWith("Test") || !run.open.has(current.name));
    if (isClosing) current = undefined;
    addOutput(run, current, text);
  };
}
