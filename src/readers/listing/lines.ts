// Helpers for splitting up the lines that a tool printed for one failure.
import type { Problem } from "../../model/events.js";

/** Without the margin that all lines share, and without blank lines at either end. */
export function dedent(lines: string[]): string[] {
  const filled = lines.filter((line) => line.trim() !== "");
  const margin = filled.reduce((least, line) => Math.min(least, line.search(/\S/)), Number.POSITIVE_INFINITY);
  const [first, last] = [lines.indexOf(filled[0] as string), lines.lastIndexOf(filled.at(-1) as string)];
  return filled.length === 0 ? [] : lines.slice(first, last + 1).map((line) => line.slice(margin).trimEnd());
}

/** The lines before the first that matches, and the rest. */
export function cutAt(lines: string[], pattern: RegExp): [before: string[], rest: string[]] {
  const at = lines.findIndex((line) => pattern.test(line));
  return at < 0 ? [lines, []] : [lines.slice(0, at), lines.slice(at)];
}

/** Every part but the first begins with a line that matches. */
export function splitAt(lines: string[], pattern: RegExp): [string[], ...string[][]] {
  const parts: [string[], ...string[][]] = [[]];
  for (const line of lines) {
    if (pattern.test(line)) parts.push([]);
    parts.at(-1)?.push(line);
  }
  return parts;
}

const DIFF_START = /^(?:--- (?:expected|Expected|Original)|Diff:|- Expected +- \d|@@ .*@@$)/;
const DIFF_HEADING = /^(?:Diff:|@@.*@@)$/;

/** Separates a message from its diff, which keeps its lines. */
export function messageWithDiff(lines: string[]): Pick<Problem, "message" | "evidence"> {
  const [text, diff] = cutAt(dedent(lines), DIFF_START);
  const message = text.join("\n").trim();
  if (diff.length === 0) return { message };
  return { message: message || "the values differ", evidence: diff.filter((line) => !DIFF_HEADING.test(line)) };
}
