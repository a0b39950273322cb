// Ginkgo runs all its specs inside one Go test, and prints a block for each that fails.
import { parseAssertion } from "../../languages/assertion.js";
import { framePositions } from "../../languages/go.js";
import type { Problem } from "../../model/events.js";

const RULE = /^-{30}$/m;
const STATE = /\[(?:FAILED|PANICKED|TIMEDOUT|INTERRUPTED|ABORTED)\]/;
/** `  [FAILED] Expected …`, up to `  In [It] at: /src/cart_test.go:17 @ 01/01/26 12:00:00` */
const FAILURE = new RegExp(`^ {2}(${STATE.source}) (.*?)\\n {2}In \\[[^\\]\\n]+\\] at: ([^\\n]+?):(\\d+)\\b`, "ms");
/** `• [FAILED] [0.002 seconds]`, above the spec's names. A suite's set-up has its name before that. */
const HEADING = new RegExp(`^(?:\\S.{0,60} )?${STATE.source} \\[[\\d.]+ seconds\\]\\n`, "m");
const PLACE = /^ *(\S.*\.go):(\d+)$/;
const NODE_KIND = /\[(?:It|(?:Just)?(?:Before|After)(?:Each|All)|DeferCleanup[^\]]*)\] ?/g;
/** Gomega: `Expected\n    <int>: 1\nto equal\n    <int>: 2` */
const COMPARISON = /^Expected\n +(?:<[^\n]*?>: )?(.*?)\nto (?:equal|be equivalent to)\n +(?:<[^\n]*?>: )?(.*)/ms;

export interface FailedSpec {
  name: string;
  /** False for a suite's set-up. */
  isSpec: boolean;
  problem: Problem;
}

export function failedSpecs(output: string): FailedSpec[] {
  if (!STATE.test(output)) return [];
  return output.split(RULE).flatMap((block) => {
    const [, below] = block.split(HEADING);
    // The timeline has the same mark, as `[FAILED] in [It] - PLACE`.
    const [, state, printed = "", path = "", line] = FAILURE.exec(block.replace(/^ {2}\[\w+\] in \[.*\n/gm, "")) ?? [];
    if (!state || below === undefined) return [];
    const titles = below.split("\n");
    const above = titles.slice(0, Math.max(0, titles.indexOf("")));
    const words = above
      .filter((it) => !PLACE.test(it))
      .map((it) => it.trim())
      .join(" ");
    const name = words
      .replace(NODE_KIND, "")
      .replace(/ \[[^\]]*\]$/, "")
      .trim();
    const isPanic = state === "[PANICKED]";
    const text = (isPanic ? (/\n {2}In \[.*\n\n {2}(.*)/.exec(block)?.[1] ?? printed) : printed)
      .replace(/^ {2}/gm, "")
      .trim();
    const [, left, right] = COMPARISON.exec(text) ?? [];
    const problem: Problem = {
      kind: isPanic ? "error" : state === "[FAILED]" ? "failure" : "timeout",
      message: text,
      assertion: left && right ? { left, right } : parseAssertion(text),
      positions: [{ path, line: Number(line) }, ...framePositions(block)],
      trace: block.trim(),
    };
    const isSpec = name !== "" && !/^\[\w*Suite\b/.test(words);
    return { name: name || words, isSpec, problem };
  });
}
