// A formatter's check names the files that it would change, and may show how.
import { blockEnd } from "../../../text/order.js";
import { type Complaint, positionOf, type ReadBlock } from "./complaint.js";

const NAMED: [line: RegExp, tool: string][] = [
  [/^would reformat (.+\.\w+)$/, "black"],
  [/^Would reformat: (.+\.\w+)$/, "ruff"],
  [/^ERROR: (.+\.py) Imports are incorrectly sorted/, "isort"],
  [/^Diff in (.+\.rs)(?::| at line )(\d+):$/, "rustfmt"],
];
const IN_DIFF = /^(?:[-+ \\]|@@ |$)/;
const HUNK = /^@@ -(\d+)/;
const MOST_SHOWN = 12;

function unformatted(tool: string, file: string, line?: string, diff: string[] = []): Complaint {
  const evidence = diff.slice(0, diff.findLastIndex((it) => /^[-+]/.test(it)) + 1);
  return {
    tool,
    kind: "violation",
    severity: "error",
    rule: "format",
    message: `${file} is not formatted`,
    position: positionOf(file, line),
    evidence: evidence.length > MOST_SHOWN ? [...evidence.slice(0, MOST_SHOWN), "…"] : evidence,
  };
}

export const readNamedFile: ReadBlock = (lines, at) => {
  for (const [pattern, tool] of NAMED) {
    const [, file, line] = pattern.exec(lines[at] as string) ?? [];
    if (!file) continue;
    const end = line ? blockEnd(lines, at + 1, (it) => IN_DIFF.test(it)) : at + 1;
    return { complaints: [unformatted(tool, file, line, lines.slice(at + 1, end))], end };
  }
  return undefined;
};

export const readPrettier: ReadBlock = (lines, at) => {
  if (lines[at] !== "Checking formatting...") return undefined;
  const end = blockEnd(lines, at + 1, (line) => line.startsWith("[warn] "));
  const files = lines.slice(at + 1, end).flatMap((line) => /^\[warn\] (?!Code style issues)(.+)/.exec(line)?.[1] ?? []);
  return { complaints: files.map((file) => unformatted("prettier", file)), end };
};

/** A unified diff of a file against itself, as a formatter prints. A test's `Expected` and `Actual` do not count. */
export const readDiff: ReadBlock = (lines, at) => {
  const isHeader = (from: number): boolean =>
    lines[from]?.startsWith("--- ") === true && HUNK.test(lines[from + 2] ?? "");
  if (!isHeader(at)) return undefined;
  const [before, file] = lines.slice(at, at + 2).map(fileOfHeader);
  if (!file || file !== before || !/\.\w+$/.test(file)) return undefined;
  const end = blockEnd(lines, at + 2, (line, next) => IN_DIFF.test(line) && !isHeader(next));
  const diff = lines.slice(at + 3, end);
  const firstChange = Math.max(
    0,
    diff.findIndex((line) => /^[-+]/.test(line)),
  );
  const line = Number(HUNK.exec(lines[at + 2] as string)?.[1]) + firstChange;
  const complaint = unformatted("diff", file, String(line), diff.slice(Math.max(0, firstChange - 1)));
  // A script may print a diff only to show what it changed.
  return { complaints: [{ ...complaint, severity: "unstated", message: `${file} is not as the check wants it` }], end };
};

function fileOfHeader(header: string): string {
  return header
    .slice("--- ".length)
    .replace(/(?:\t| \().*/, "")
    .replace(/^(?:[ab]|old|new|original|fixed)\/|(?:\.orig|:before|:after)$/g, "");
}
