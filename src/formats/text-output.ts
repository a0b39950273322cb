// What a failed test printed, in the few lines that the text report has for it.
import type { Finding } from "../model/report.js";
import { cleanText, oneLine, plural } from "../text/clean.js";
import { bothEnds } from "../text/difference.js";
import type { Colors } from "./colors.js";
import { field, LINE_WIDTH } from "./text-finding.js";

const FIRST_OUTPUT_LINES = 2;
const LAST_OUTPUT_LINES = 3;
const OUTPUT_END = 8000;
/** An indented line of a printed stack, in most languages. */
const FRAME = /^\s+(?:at \S|File ".*", line \d|(?:\([^()]{1,80}\) )?[^\s:]{1,300}:\d+[: ])/;
/** How Elixir's crash report starts the exception that the finding has too. */
const RAISED = /^\*\* \([\w.]{1,200}\) (?=.)/;
/** Node prints an uncaught error's place, its source line, carets, the error, and last its own version. */
const CARETS = /^\s*\^+$/;
const NODE_VERSION = /^Node\.js v\d/;

/** Both ends of what a test printed or logged, without stacks and without what its message says. */
export function outputLines({ detail }: Finding, colors: Colors): string[] {
  // For a failure outside any test, the output is only the passage that its message came from.
  if (!detail.output || (detail.scope === "build" && !detail.ref)) return [];
  const message = oneLine(detail.message.slice(0, OUTPUT_END));
  const lines = withoutNodeCrash(cleanText(detail.output).split("\n"), message)
    .filter((line) => line.trim() !== "" && !FRAME.test(line))
    .map((line) => oneLine(line.slice(0, OUTPUT_END)))
    .filter((line) => !message.includes(line.replace(RAISED, "")));
  const cut = lines.length - FIRST_OUTPUT_LINES - LAST_OUTPUT_LINES;
  if (cut > 1) lines.splice(FIRST_OUTPUT_LINES, cut, `[${plural(cut, "more line")}]`);
  const shown = lines.map((line) => bothEnds(line, LINE_WIDTH));
  if (shown.length < 2) return field("Output", shown[0], colors);
  return [`   ${colors.dim("Output:")}`, ...shown.map((line) => `     ${colors.dim("|")} ${line}`)];
}

/** Drops Node's printout of an uncaught error, if that error is the finding's own. */
function withoutNodeCrash(lines: string[], message: string): string[] {
  const end = lines.findLastIndex((line) => NODE_VERSION.test(line));
  const carets = lines.findLastIndex((line, at) => at < end && CARETS.test(line));
  const error = carets < 2 ? undefined : lines.slice(carets + 1, end).find((line) => line.trim() !== "");
  const isOwnError = error !== undefined && message.includes(oneLine(error.slice(error.indexOf(": ") + 1)));
  return isOwnError ? lines.toSpliced(carets - 2, end - carets + 3) : lines;
}
