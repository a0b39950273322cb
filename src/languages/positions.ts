// Finds the `file:line` places in a trace of any language.
import { framePath, javaFrames } from "./jvm.js";
import type { Position } from "./printed-error.js";

const PYTHON_FRAME = /^[ \t]*File "([^"\n]+)", line (\d{1,9})/gm;
const PYTEST_FRAME = /^([^\s:][^:\n]{0,400}\.py):(\d{1,9}):/gm;
// `file:line[:column]` closes a frame in JavaScript, Go, Ruby, Rust, PHP, Elixir and C.
const LINE_SUFFIX = /\.[A-Za-z]{1,6}:(\d{1,9})(?::(\d{1,9}))?/g;
const PATH_STARTS = ["(", "at ", "from ", "# ", "'", '"', "`", "\t", "  "];
const LONGEST_PATH = 400;
const THIRD_PARTY =
  /(?:^|[\\/])(?:node_modules|site-packages|dist-packages|vendor|gems|\.cargo|rustc|lib[\\/]python[\d.]*|pkg[\\/]mod|go[\\/]src[\\/](?:runtime|testing))[\\/]|^node:/;

/** Nearest to the failure first. Some are guesses, so check that the files exist. */
export function* tracePositions(trace: string): Generator<Position> {
  for (const position of candidates(trace)) if (!THIRD_PARTY.test(position.path)) yield position;
}

function* candidates(trace: string): Generator<Position> {
  let isJava = false;
  for (const frame of javaFrames(trace)) {
    isJava ||= /\.(?:java|kt|groovy|scala)$/.test(frame.fileName);
    if (isJava) yield { path: framePath(frame), line: frame.line };
  }
  if (isJava) return;
  // Python prints the innermost frame last.
  for (const pattern of [PYTHON_FRAME, PYTEST_FRAME]) {
    for (const [, path = "", line] of [...trace.matchAll(pattern)].reverse()) yield { path, line: Number(line) };
  }
  for (const { 0: suffix, 1: line, 2: column, index } of trace.matchAll(LINE_SUFFIX)) {
    const before = trace.slice(Math.max(0, index - LONGEST_PATH), index + suffix.indexOf(":"));
    for (const path of pathsEnding(before.slice(before.lastIndexOf("\n") + 1))) {
      yield { path, line: Number(line), column: column ? Number(column) : undefined };
    }
  }
}

/** The path that ends a text: first as one that may hold spaces, then as the last word. */
function pathsEnding(text: string): string[] {
  const start = Math.max(
    0,
    ...PATH_STARTS.map((mark) => (text.includes(mark) ? text.lastIndexOf(mark) + mark.length : 0)),
  );
  const whole = text.slice(start).trim();
  return whole.includes(" ") && !THIRD_PARTY.test(whole) ? [whole, whole.slice(whole.lastIndexOf(" ") + 1)] : [whole];
}
