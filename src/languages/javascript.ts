import type { Assertion } from "../model/report.js";
import type { Position, PrintedError } from "./printed-error.js";

const MAY_HOLD_ERROR = /:\d+:\d|error TS\d|^Node\.js v/m;
/** `    at total (/src/cart.js:3:9)`, and Vitest's ` ❯ total src/cart.js:3:9`. A JVM frame has no column. */
const FRAME = /^\s*(?:at .*(?::\d+:\d+\)?|<anonymous>\)?|\(index \d+\)|\(native\))(?: \{|,)?|❯ .*:\d+:\d+)$/;
const SKIPPED_FRAMES = /^\s*\.\.\. \d+ lines matching cause/;
const PLACE = /^(.+?)(?:\?[^:]*)?:(\d{1,9})(?::(\d{1,9}))?$/;
/** `TypeError: total is not a function`, perhaps after `[cause]: ` */
const HEADING =
  /^(\s*(?:\[cause\]: |Caused by: ))?\s*(?:Uncaught )?((?:[A-Z][\w$]*)?(?:Error|Exception|Rejection))(?: \[\w+\])?(?:: ?(.*)|)$/;
/** `  ● cart › adds up` */
const JEST_HEADING = /^\s*● (?!Console$)\S/;
/** `  > 3 |   expect(total).toBe(42);` */
const CODE_FRAME = /^\s*(?:> *)?\d* ?\|(?: |$)/;
const CARETS = /^\s*\^+$/;
/** `src/cart.ts(3,9): error TS2322: …`, or `src/cart.ts:3:9 - error TS2322: …` */
const TYPE_ERROR = /^(\S.*?\.[cm]?[jt]sx?|\S.*?\.vue)(?:\((\d+),(\d+)\):|:(\d+):(\d+) -) error (TS\d+): (.*)/;
/** How Babel, and after it Jest, names the place of a syntax error. */
const PARSER_PLACE = /^((?:[A-Za-z]:)?[\\/][^:\n]+): .*\((\d+):(\d+)\)$/m;
/** How Jest names the place of a syntax error that no transformer caught. */
const DETAILS_PLACE = /^\s*Details:\s*\n\s*(\S.*:\d+)$/m;
const LIBRARY = /(?:^|[\\/])(?:node_modules|\.yarn)[\\/]|^(?:node:|internal\/|<anonymous>|\[eval\]|eval at )/;
/** The heading of a diff in Jest and Vitest, in node:assert, and in Mocha. */
const DIFF_HEADING = /^(?:- (?:Expected|Snapshot).*\n\+ Received.*|\+ actual - expected.*|(\+ expected - actual))\n\n/m;
const EXPECTED = /^ *(?:Expected|Snapshot(?! name))[\w ]{0,40}:\s+(.*)/m;
const RECEIVED = /^ *Received[\w ]{0,40}:\s+(.*)/m;
const LONGEST_LINE = 2000;
const LONGEST_MESSAGE = 200;

/** Errors as Node, Jest, Vitest and the TypeScript compiler print them. */
export function javascriptErrors(text: string): PrintedError[] {
  if (!MAY_HOLD_ERROR.test(text)) return [];
  const lines = text.split(/\r?\n/).map((line) => line.slice(0, LONGEST_LINE).trimEnd());
  const errors: PrintedError[] = [];
  let from = 0;
  for (let at = 0; at < lines.length; at += 1) {
    const line = lines[at] ?? "";
    const isThrownValue = line.startsWith("(Use `node --trace-uncaught");
    if (line.includes(" error TS") && TYPE_ERROR.test(line)) errors.push(typeError(line));
    if (!isThrownValue && !FRAME.test(line)) continue;
    const above = lines.slice(Math.max(from, at - LONGEST_MESSAGE), at);
    from = at;
    while (FRAME.test(lines[from] ?? "") || SKIPPED_FRAMES.test(lines[from] ?? "")) from += 1;
    if (isThrownValue) errors.push(...thrownValue(above));
    else addStack(errors, above, lines.slice(at, from));
    at = Math.max(at, from - 1);
  }
  return errors;
}

/** An error's `stack`, or any text of that form. */
export function readStack(stack: string): Omit<PrintedError, "text"> {
  const lines = stack.split(/\r?\n/);
  const isFrame = (line: string): boolean => line.length < LONGEST_LINE && FRAME.test(line);
  const end = lines.findIndex(isFrame);
  const head = end < 0 ? lines : lines.slice(0, end);
  const start = head.findIndex((line) => CARETS.test(line)) === 2 ? head.findIndex((line) => HEADING.test(line)) : 0;
  const [first = "", ...rest] = head.slice(Math.max(0, start));
  const [, , type, opening = ""] = HEADING.exec(first) ?? [];
  const message = [type ? opening : first, ...rest.filter((line) => !CODE_FRAME.test(line))].join("\n").trim();
  const positions = [
    ...(start > 0 ? positionOf(head[0] ?? "") : []),
    ...parserPosition(message),
    ...(message.startsWith("Jest encountered") ? positionOf(DETAILS_PLACE.exec(message)?.[1] ?? "") : []),
    ...lines.filter(isFrame).flatMap(framePosition),
  ];
  return { type, message, positions };
}

/** What was expected and what came, from the lines or the diff in a message. */
export function sidesOf(message: string): Assertion | undefined {
  const heading = DIFF_HEADING.exec(message);
  if (heading) {
    const body = message.slice(heading.index + heading[0].length).split("\n");
    const isMocha = heading[1] !== undefined;
    const side = (mark: string): string =>
      body.flatMap((line) => (line[0] === mark || line[0] === " " ? [line.slice(isMocha ? 1 : 2)] : [])).join("\n");
    return isMocha ? { left: side("+"), right: side("-") } : { left: side("-"), right: side("+") };
  }
  const [left, right] = [EXPECTED, RECEIVED].map((label) => label.exec(message)?.[1]);
  return left === undefined || right === undefined ? undefined : { left, right };
}

/** The lines of a message's diff, from its heading on, unless it only repeats two values of one line each. */
export function diffIn(message: string): string[] | undefined {
  const heading = DIFF_HEADING.exec(message);
  const body = heading
    ? message
        .slice(heading.index + heading[0].length)
        .trimEnd()
        .split("\n")
    : [];
  return heading && body.length > 2 ? [...heading[0].trimEnd().split("\n"), ...body] : undefined;
}

function isLibraryPath(path: string): boolean {
  return LIBRARY.test(path);
}

function addStack(errors: PrintedError[], above: string[], frames: string[]): void {
  // A Jest message may quote another error, so prefer Jest's own heading.
  const ofJest = above.findLastIndex((line) => JEST_HEADING.test(line));
  const heading = ofJest >= 0 ? ofJest : above.findLastIndex((line) => HEADING.test(line));
  if (heading < 0) return;
  // Node shows the line that threw, with carets below it.
  const start = heading >= 4 && CARETS.test(above[heading - 2] ?? "") ? heading - 4 : heading;
  const text = [...above.slice(start), ...frames].join("\n");
  const error = readStack(ofJest < 0 ? text : text.slice(text.indexOf("\n", text.indexOf("●"))).trimStart());
  const outer = HEADING.exec(above[heading] ?? "")?.[1] ? errors.at(-1) : undefined;
  if (!outer) {
    errors.push({ ...error, assertion: sidesOf(error.message), text });
    return;
  }
  outer.rootCause = `${error.type}: ${error.message}`;
  outer.text += `\n${text}`;
}

/** A thrown value that is not an Error has no stack: only its place, its source line, carets and the value. */
function thrownValue(above: string[]): PrintedError[] {
  const carets = above.findLastIndex((line) => CARETS.test(line));
  if (carets < 2) return [];
  const [place = "", , , ...value] = above.slice(carets - 2);
  return [{ message: value.join("\n"), positions: positionOf(place), text: above.slice(carets - 2).join("\n") }];
}

function typeError(text: string): PrintedError {
  const [, path = "", line, column, prettyLine, prettyColumn, type, message = ""] = TYPE_ERROR.exec(text) ?? [];
  const position = { path, line: Number(line ?? prettyLine), column: Number(column ?? prettyColumn) };
  return { type, message, positions: [position], text };
}

function parserPosition(message: string): Position[] {
  const [, path, line, column] = PARSER_PLACE.exec(message.slice(0, LONGEST_LINE)) ?? [];
  return path ? positionOf(`${path}:${line}:${Number(column) + 1}`) : [];
}

function framePosition(frame: string): Position[] {
  const body = frame.trim().replace(/(?: \{|,)$/, "");
  if (body.startsWith("❯")) return positionOf(body.slice(body.lastIndexOf(" ") + 1));
  const hasName = body.endsWith(")");
  return positionOf(hasName ? body.slice(body.indexOf(" (") + 2, -1) : body.replace(/^at (?:async )?/, ""));
}

function positionOf(place: string): Position[] {
  const [, path, line, column] = PLACE.exec(place.trim()) ?? [];
  if (!path || isLibraryPath(path)) return [];
  return [{ path: pathOfUrl(path), line: Number(line), column: column ? Number(column) : undefined }];
}

function pathOfUrl(path: string): string {
  if (!path.startsWith("file://")) return path;
  const decoded = path.replace(/(?:%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());
  return decoded.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, "");
}
