// Which tests, commits and hunks to try first: those that share rare words with the failing test.

import { join } from "node:path";
import type { Finding, TestResult } from "../../../model/report.js";
import { readOrEmpty } from "../../../system/files.js";
import { memoize } from "../../../text/memoize.js";
import { blockAt } from "./blocks.js";
import { refOf } from "./plan.js";

const LONGEST_TEXT = 20_000;

/** Each name whole, and in its parts. */
function wordsIn(text: string): Set<string> {
  const names = text.slice(0, LONGEST_TEXT).match(/[A-Za-z_]\w+/g) ?? [];
  return new Set(names.flatMap((name) => [name, ...name.split(/_|(?<=[a-z])(?=[A-Z])/)]).map((it) => it.toLowerCase()));
}

/** A weight for each text, from 1 for the one most like `query` down as a power of its rank. Equal ones weigh the same. */
export function weighByWords(query: string, texts: string[], steepness: number): number[] {
  const wanted = wordsIn(query);
  const words = texts.map(wordsIn);
  const shared = words.map((it) => [...it].filter((word) => wanted.has(word)));
  const counts = new Map<string, number>();
  for (const word of shared.flat()) counts.set(word, (counts.get(word) ?? 0) + 1);
  const rarity = (word: string): number => Math.log((texts.length + 1) / (counts.get(word) ?? 1)) ** 2;
  // A long text shares words by chance.
  const scores = shared.map(
    (it, at) => it.reduce((sum, word) => sum + rarity(word), 0) / ((words[at]?.size ?? 0) + 20) ** 0.35,
  );
  const lastRanks = new Map(scores.toSorted((a, b) => b - a).map((score, at) => [score, at + 1]));
  return scores.map((score) => (lastRanks.get(score) ?? 1) ** -steepness);
}

export function openLikelihood(projectRoot: string, finding: Finding) {
  const linesOf = memoize((file: string): string[] => readOrEmpty(join(projectRoot, file)).split("\n"));
  const describe = ({
    file,
    line,
    testClass,
    name,
  }: Pick<TestResult, "file" | "line" | "testClass" | "name">): string => {
    const lines = file && line ? linesOf(file) : [];
    // The line may be that of a decorator.
    const head = lines.findIndex(
      (it, at) =>
        at >= (line ?? 0) - 1 &&
        /^\s*[^\s@#)\]]/.test(it) &&
        /^\s*(?:async |pub )?(?:def|fn|func|test|it|\w.*\{$)/.test(it),
    );
    const { start, end } = head < 0 ? { start: 0, end: 0 } : blockAt(lines, head);
    return [file?.replace(/\W/g, "_"), testClass, name, ...lines.slice(start, end)].join("\n");
  };
  const ref = refOf(finding);
  const place = ref?.file ? ref : { ...finding.location, testClass: finding.testClass, name: finding.testName };
  const query = [describe(place), finding.message, finding.rootCause, finding.detail.trace].join("\n");
  return {
    /** The test's text, and what it printed. */
    query,
    weighTests: (tests: TestResult[]): number[] => weighByWords(query, tests.map(describe), 1.5),
  };
}
