// Finds the lines that belong with a high-scoring one: its heading, and the diff, trace or list below it.
import type { ScoredLine } from "./score.js";

const MOST_FRAMES = 3;
/** How many lines are searched for a block. */
const REACH = 80;
/** How many lines of its paragraph belong to a block, however they are indented. */
const NEIGHBOURS = { above: 2, below: 5 };
/** In a list of tests and their results, a line's neighbours are other tests. */
const RESULT = /^\s*(?:[-✗✕×] .*|\S.* (?:\.\.\.|\*{3})) ?(?:FAIL(?:ED)?|ERROR)\W*$/;
const MOST_ABOVE = 3;

/** The indexes of the block around `seed`, in order. It has at most `size` lines below it. */
export function blockAround(lines: ScoredLine[], seed: number, size: number): number[] {
  const isResult = RESULT.test((lines[seed] as ScoredLine).body);
  return [
    ...above(lines, seed, isResult ? 0 : NEIGHBOURS.above),
    seed,
    ...below(lines, seed, size, isResult ? 0 : NEIGHBOURS.below),
  ];
}

/** A message often follows its subject: a test's name, a file or a line of source. */
function above(lines: ScoredLine[], seed: number, neighbours: number): number[] {
  const own: number[] = [];
  let { indent } = lines[seed] as ScoredLine;
  for (let at = seed - 1; at >= 0 && at >= seed - REACH / 4 && own.length < MOST_ABOVE; at -= 1) {
    const line = lines[at] as ScoredLine;
    if (line.kind === "routine") break;
    if (line.kind === "blank" || line.kind === "frame") continue;
    const isHeading = line.indent < indent;
    const isNext = at === seed - own.length - 1 && own.length < neighbours;
    if (isHeading || isNext) own.unshift(at);
    else if (indent === 0) break;
    indent = Math.min(indent, line.indent);
  }
  return own;
}

function below(lines: ScoredLine[], seed: number, size: number, neighbours: number): number[] {
  const first = lines[seed] as ScoredLine;
  const own: number[] = [];
  let frames = 0;
  let blanks = 0;
  let isFirstParagraph = true;
  for (let at = seed + 1; at < lines.length && at <= seed + REACH + size && own.length < size; at += 1) {
    const line = lines[at] as ScoredLine;
    if (line.kind === "routine") break;
    if (line.kind === "blank") {
      // Carets and a diagram's bars belong to the block. A rule under a heading does not end it.
      if (/^[\s|]*[\^~]|^\s+\|$/.test(line.body)) own.push(at);
      else if (++blanks > 2) break;
      else if (own.length > 0) isFirstParagraph = false;
      continue;
    }
    if (line.kind === "frame") {
      if (++frames <= MOST_FRAMES) own.push(at);
    } else {
      const isPart = line.indent > first.indent || line.weight >= 5 || /^\s*(?:[-+>]|\d+ +\|)/.test(line.body);
      const isInParagraph = isFirstParagraph && frames === 0 && own.length < neighbours;
      if (!isPart && !isInParagraph) break;
      own.push(at);
    }
    blanks = 0;
  }
  return own;
}
