// The lines of a failed test that show what differs: a diff, a snapshot or a power-assert diagram.

import type { Assertion } from "../model/report.js";
import { oneLine, plural, truncate } from "../text/clean.js";
import { aroundDifference, firstDifference } from "../text/difference.js";
import { unique } from "../text/order.js";

const MOST_LINES = 12;
const WIDTH = 160;
/** Two values with at most this many lines together need no diff. */
const FEW_LINES = 4;
const EXCERPT_WIDTH = 60;
/** How much of each value a message must show, from their first difference on. */
const LEAST_SHOWN = 8;
const LONGEST_MESSAGE = 64 * 1024;
/** `- old`, pytest's `? ^`, and insta's `    3       │-old`. */
const CHANGED = /^(?:[\s\d]{0,20}│)?\s{0,12}(?:[-+](?![-+]{2})|\? )/;
const BORDER = /^[\s─━│┬┴┼═=_~-]*$/;
/** The row of bars under the condition of Spock, Groovy and Kotlin. */
const BARS = /^\s*\|[\s|]*$/;

/** Takes a power-assert diagram out of a message, since it is unreadable on one line. */
export function splitDiagram(message: string): { words: string; diagram?: string[] } {
  if (!message.includes("|")) return { words: message };
  const lines = message.slice(0, LONGEST_MESSAGE).split("\n");
  const bars = lines.findIndex((line, at) => at > 0 && BARS.test(line));
  if (bars < 0 || !lines[bars - 1]?.trim() || /^\s*\d+ \|/.test(lines[bars + 1] ?? "")) return { words: message };
  const blank = lines.findIndex((line, at) => at > bars && line.trim() === "");
  const end = blank < 0 ? lines.length : blank;
  return { words: [...lines.slice(0, bars), ...lines.slice(end)].join("\n"), diagram: lines.slice(bars - 1, end) };
}

/** The lines that differ, where a tool gave two values of many lines and no diff. */
export function differenceOf({ left, right }: Assertion): string[] | undefined {
  const [before, after] = [left.split("\n"), right.split("\n")];
  return left !== right && before.length + after.length > FEW_LINES ? changedLines(before, after) : undefined;
}

/** Adds the first difference of two values to a message that lacks it, as when a tool cut both to the same text. */
export function withFirstDifference(message: string, { left, right }: Assertion): string {
  const at = Math.max(0, firstDifference(left, right) - 2);
  if (left === right || at < LEAST_SHOWN || `${left}\n${right}`.split("\n", FEW_LINES + 1).length > FEW_LINES)
    return message;
  const shown = oneLine(message);
  if ([left, right].every((side) => shown.includes(oneLine(side.slice(at, at + LEAST_SHOWN))))) return message;
  const near = aroundDifference({ left, right }, EXCERPT_WIDTH);
  return `${message}\n\n(they differ: ${near.left} ≠ ${near.right})`;
}

/** A rough diff in linear time, since a build may have thousands of failures. `explain` shows a true diff. */
function changedLines(before: string[], after: string[]): string[] {
  const shorter = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shorter && before[start] === after[start]) start += 1;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end += 1;
  const middle = (lines: string[]): string[] => lines.slice(start, lines.length - end);
  const onlyIn = (own: string[], other: string[], sign: string): string[] => {
    const others = new Set(middle(other));
    const lone = middle(own).filter((line) => !others.has(line));
    return (lone.length > 0 ? lone : middle(own)).map((line) => `${sign} ${line}`);
  };
  const context = before.slice(Math.max(0, start - 1), start).map((line) => `  ${line}`);
  return [...context, ...onlyIn(before, after, "-"), ...onlyIn(after, before, "+")];
}

/** Cuts a diff to a dozen lines. It keeps the changed lines, and in a long line the place where the sides differ. */
export function aroundChange(all: string[]): string[] {
  const lines = all.filter((line) => !BORDER.test(line) || CHANGED.test(line));
  if (lines.length <= MOST_LINES) return narrowed(lines);
  const changed = lines.flatMap((line, at) => (CHANGED.test(line) ? at : []));
  // Take some of each side, since a diff lists all removed lines before all added ones.
  const side = (sign: string): number[] =>
    changed.filter((at) => CHANGED.exec(lines[at] as string)?.[0].includes(sign)).slice(0, MOST_LINES / 2 - 1);
  const near = changed.flatMap((at) => [at - 1, at + 1]).filter((at) => at >= 0 && at < lines.length);
  const wanted =
    changed.length > 0 ? [...side("-"), ...side("+"), ...changed.slice(0, MOST_LINES), ...near] : lines.keys();
  const kept = unique(wanted)
    .slice(0, MOST_LINES)
    .sort((a, b) => a - b);
  return [...narrowed(kept.map((at) => lines[at] as string)), `… ${plural(lines.length - kept.length, "more line")}`];
}

function narrowed(lines: string[]): string[] {
  const split = (line: string): [mark: string, text: string] => {
    const mark = CHANGED.exec(line)?.[0] ?? "";
    return [mark, line.slice(mark.length)];
  };
  return lines.map((line) => {
    if (line.length <= WIDTH) return line;
    const [mark, left] = split(line);
    const others = lines.map(split).filter(([other]) => other && !other.includes("?") && other.at(-1) !== mark.at(-1));
    const [right] = others.map(([, text]) => text).sort((a, b) => firstDifference(left, b) - firstDifference(left, a));
    return mark && right ? mark + aroundDifference({ left, right }, WIDTH).left : truncate(line, WIDTH);
  });
}
