import type { Assertion } from "../model/report.js";
import type { Position, PrintedError } from "./printed-error.js";

export interface RustError extends PrintedError {
  /** The thread that panicked. libtest names it after the test. */
  thread?: string;
}

/** The thread, and then `FILE:LINE:COLUMN:`, or before Rust 1.73 `'MESSAGE', FILE:LINE:COLUMN`. */
export const RUST_PANIC = /thread '(.{1,1000}?)'(?: \(\d+\))? (?:panicked at (.*)|has overflowed its stack)$/;
/** ``error[E0425]: cannot find value `rate` ``, which the short format starts with its place. */
const COMPILE_ERROR = /^(?:(\S.{0,400}\.rs):(\d{1,9}):(\d{1,9}): )?error(?:\[(E\d{4})\])?: (.+)/;
const PLACE = /^(.{1,400}):(\d{1,9}):(\d{1,9}):?$/;
const END_OF_MESSAGE = /^(?:stack backtrace:$|note: (?:run with `RUST_BACKTRACE|panic did not contain))/;
const BACKTRACE_LINE = /^(?:stack backtrace:$| +\d+: | +at |note: (?:run with|Some details))/;
const LIBRARY_PATH =
  /^\/rustc\/|(?:^|\/)library\/(?:core|std|alloc|test)\/|[\\/](?:registry[\\/]src|git[\\/]checkouts)[\\/]/;
/** What may follow a panic in one test's captured output. */
const AFTER_PANIC = /^(?:note: |Error: )/;

/**
 * Panics, stack overflows, and compile errors that name a place. A blank line ends a panic's message, unless the text
 * is the output `ofOneTest`.
 */
export function rustErrors(text: string, ofOneTest = false): RustError[] {
  if (!/\.rs:|Cargo\.toml:|overflowed its stack/.test(text)) return [];
  const lines = text.split(/\r?\n/);
  const starts = lines.flatMap((line, at) => (RUST_PANIC.test(line) ? at : []));
  const errors: RustError[] = [];
  for (let at = 0, next = 0; at < lines.length; ) {
    const isPanic = at === starts[next];
    if (isPanic) next += 1;
    const limit = starts[next] ?? lines.length;
    const [error, length] = isPanic ? readPanic(lines.slice(at, limit), ofOneTest) : readCompileError(lines, at, limit);
    const own = lines.slice(at, at + length);
    if (error) errors.push({ text: own.join("\n").trimEnd(), ...error });
    at += length;
  }
  return errors;
}

type Found = [error: Omit<RustError, "text"> | undefined, lineCount: number];

function readPanic([first = "", ...rest]: string[], ofOneTest: boolean): Found {
  const [, thread, after] = RUST_PANIC.exec(first) ?? [];
  if (after === undefined)
    return [
      { thread, type: "stack overflow", message: `thread '${thread}' has overflowed its stack`, positions: [] },
      1,
    ];
  const marked = rest.findIndex((line) => END_OF_MESSAGE.test(line));
  // Only a process's first panic has a note that marks its end.
  const messageEnd = marked >= 0 ? marked : indexOrEnd(rest, (line) => (ofOneTest ? AFTER_PANIC.test(line) : !line));
  const end = messageEnd + indexOrEnd(rest.slice(messageEnd), (line) => !BACKTRACE_LINE.test(line));
  const printed = rest.slice(0, messageEnd).join("\n");
  const old = after.startsWith("'") ? /^'(.*)', ([^\n]+:\d+:\d+)$/ms.exec(`${after}\n${printed}`) : null;
  const frames = rest.slice(messageEnd, end).flatMap((line) => /^ +at (.+)/.exec(line)?.[1] ?? []);
  const positions = [old?.[2] ?? after, ...frames].flatMap(positionIn).filter(({ path }) => !LIBRARY_PATH.test(path));
  const message = (old?.[1] ?? printed).trim();
  return [{ thread, type: "panic", message, assertion: comparisonIn(message), positions }, 1 + end];
}

function comparisonIn(message: string): Assertion | undefined {
  // As the pretty_assertions crate prints it.
  const diff = /^Diff < left \/ right > :\n(.*)/ms.exec(message)?.[1]?.split("\n");
  const without = (mark: string): string =>
    (diff ?? []).flatMap((line) => (line.startsWith(mark) ? [] : line.slice(1))).join("\n");
  if (diff) return { left: without(">"), right: without("<") };
  const [, left, right] = /^ {2}left: (.*?)\n right: (.*)/ms.exec(message) ?? [];
  const unquoted = (side: string): string => /^`(.*?)`(?:,$|: |$)/s.exec(side)?.[1] ?? side;
  return left === undefined || right === undefined ? undefined : { left: unquoted(left), right: unquoted(right) };
}

function readCompileError(lines: string[], start: number, limit: number): Found {
  const [, path, line, column, type, heading] = COMPILE_ERROR.exec(lines[start] as string) ?? [];
  if (!heading) return [undefined, 1];
  if (path) return [{ type, message: heading, positions: [{ path, line: Number(line), column: Number(column) }] }, 1];
  let end = start + 1;
  while (end < limit && /^(?:\s+\S|\d+ +[|+~-]|\.\.\.|note: |help: )/.test(lines[end] as string)) end += 1;
  const body = lines.slice(start + 1, end);
  const positions = body.flatMap((text) => positionIn(/^ *(?:-->|:::) (.+)/.exec(text)?.[1] ?? ""));
  if (positions.length === 0) return [undefined, end - start];
  const own = body.slice(
    0,
    indexOrEnd(body, (text) => /^(?:note|help): /.test(text)),
  );
  // The label after the carets says what is wrong with that span.
  const label = own.map((text) => /^ *\| [ |_-]*\^+[ -]* (?!help: )([^\s^-].*)/.exec(text)?.[1]).find(Boolean);
  const message = label && !heading.includes(label) ? `${heading}: ${label}` : heading;
  return [{ type, message, positions: positions.filter((it) => !LIBRARY_PATH.test(it.path)) }, end - start];
}

export function positionIn(text: string): Position[] {
  const [, path, line, column] = PLACE.exec(text) ?? [];
  return path ? [{ path, line: Number(line), column: Number(column) }] : [];
}

function indexOrEnd(lines: string[], matches: (line: string) => boolean): number {
  const at = lines.findIndex(matches);
  return at < 0 ? lines.length : at;
}
