import type { Assertion } from "../model/report.js";
import { blockEnd } from "../text/order.js";
import type { Position, PrintedError } from "./printed-error.js";

const MAY_HOLD_ONE = /File "[^"\n]{1,1000}", line \d|^E {3}/m;
const HEADING = /Traceback \(most recent call last\):$/;
/** `  File "/src/cart.py", line 12, in total` */
const FRAME = /^[ \t]*File "([^"]+)", line (\d{1,9})/;
/** `shop.errors.PriceError: no price` */
const THROWN = /^((?:[\w<>]{1,100}\.){0,20}[A-Za-z_]\w{0,100})(?::(?: (.*))?)?$/;
const CHAINED = /^(?:(The above exception was the direct cause of)|During handling of the above exception)/;
const FATAL = /^Fatal Python error: (.*)/;
/** What an exception group draws to the left of its tracebacks, and between them. */
const GROUP_MARGIN = /^ {2,80}[|+](?: |$)/;
const GROUP_RULE = /^ {2,80}\+[-+]{8}/;
/** `tests/test_cart.py:12: in test_total`, or `tests/test_cart.py:12: AssertionError` */
const PYTEST_FRAME = /^([^\s:][^:]{0,400}\.py|[A-Za-z]:[^:]{1,400}\.py):(\d{1,9}):(?: (in \S+|[\w.]*))?$/;
const PYTEST_ERROR = /^E(?: {3}|$)/;
/** `____ test_total ____`, `==== FAILURES ====` or `---- Captured stdout call ----` */
const PYTEST_TITLE = /^(?:_+ [^_ ].* _+|={3,} .* ={3,}|-{3,} Captured .*)$/;
const LIBRARY = /(?:^|[\\/])(?:(?:site|dist)-packages|lib(?:64)?[\\/]py(?:thon|py)[\d.]+t?|Python\d*[\\/]Lib)[\\/]|^</;

/** An error, and the lines that it takes up. */
interface Span extends Omit<PrintedError, "text"> {
  start: number;
  end: number;
}

export function pythonErrors(text: string): PrintedError[] {
  const isOwn = ({ path }: Position): boolean => !LIBRARY.test(path);
  return readPythonErrors(text).map((error) => ({ ...error, positions: error.positions.filter(isOwn) }));
}

/** With the frames of libraries, since one of them may be an installed copy of the project. */
export function readPythonErrors(text: string): PrintedError[] {
  if (!MAY_HOLD_ONE.test(text)) return [];
  const printed = text.split(/\r?\n/);
  const lines = printed.map((line) => line.replace(GROUP_MARGIN, "").trimEnd());
  const spans: Span[] = [];
  let link: RegExpExecArray | null = null;
  let unread = 0;
  for (let at = 0; at < lines.length; at += 1) {
    const last = spans.at(-1);
    link ??= CHAINED.exec((lines[at] as string).trimStart());
    if (last?.end === at && GROUP_RULE.test(lines[at] as string)) {
      // A member that was never raised has no frames.
      const [, type, message = ""] = THROWN.exec(lines[at + 1] ?? "") ?? [];
      last.end = at + (type ? 2 : 1);
      if (type) last.rootCause ??= describe({ type, message });
    }
    const span = readFatal(lines, at) ?? readTraceback(lines, at) ?? readPytest(lines, at, unread);
    if (!span) continue;
    unread = span.end;
    at = span.end - 1;
    const isMember = GROUP_MARGIN.test(printed[span.start] as string) && /ExceptionGroup$/.test(last?.type ?? "");
    if (!span.type && !span.message) continue;
    if (last && isMember && GROUP_RULE.test(lines[last.end - 1] as string) !== Boolean(link)) addMember(last, span);
    else if (last && link) spans[spans.length - 1] = wrapping(last, span, Boolean(link[1]));
    else spans.push(span);
    link = null;
  }
  return spans.map(({ start, end, ...error }) => ({
    text: printed.slice(start, end).join("\n"),
    ...error,
    assertion: error.type?.endsWith("AssertionError") ? pythonAssertion(error.message) : undefined,
  }));
}

/** The places in a stack that `faulthandler` wrote, the innermost first. */
export function stackPositions(stack: string): Position[] {
  return positionsIn(stack.split("\n"), FRAME);
}

/** The sides of pytest's `assert 1 == 2` and of unittest's `1 != 2`, where only one reading is possible. */
export function pythonAssertion(message: string): Assertion | undefined {
  const rewritten = /^assert (.*)/m.exec(message)?.[1];
  const compared = rewritten ?? /^(?:\w+ differ: )?(.*)/.exec(message)?.[1]?.split(" : ", 1)[0] ?? "";
  const [left, right, third] = compared.split(rewritten === undefined ? " != " : " == ");
  return left && right && third === undefined ? { left, right } : undefined;
}

function describe({ type, message }: Pick<Span, "type" | "message">): string {
  return [type, message].filter(Boolean).join(": ");
}

/** Joins two chained errors. Python prints the earlier one first, and it is a cause only after `raise … from`. */
function wrapping(earlier: Span, error: Span, isCause: boolean): Span {
  return { ...error, start: earlier.start, rootCause: isCause ? (earlier.rootCause ?? describe(earlier)) : undefined };
}

/** An exception group's own message says nothing, so its first member becomes its cause. */
function addMember(group: Span, member: Span): void {
  group.end = member.end;
  if (group.rootCause || /ExceptionGroup$/.test(member.type ?? "")) return;
  group.rootCause = describe(member);
  group.positions = member.positions.concat(group.positions);
}

function positionsIn(lines: string[], frame: RegExp): Position[] {
  return lines.flatMap((line) => {
    const [, path, number] = frame.exec(line) ?? [];
    return path ? { path, line: Number(number) } : [];
  });
}

/** Indented frames, then the error at the margin. A syntax error has no heading. */
function readTraceback(lines: string[], at: number): Span | undefined {
  const first = lines[at] as string;
  if (!FRAME.test(first)) return undefined;
  const depth = first.search(/\S/);
  const isInside = (line: string): boolean => line.search(/\S/) >= Math.max(1, depth);
  const last = blockEnd(lines, at + 1, isInside);
  const [, type, opening = ""] = THROWN.exec(lines[last]?.trimStart() ?? "") ?? [];
  const start = HEADING.test(lines[at - 1] ?? "") ? at - 1 : at;
  if (!type || (start === at && !/Error$|Exception$/.test(type)))
    return { start, end: last, message: "", positions: [] };
  // Nothing marks a message's end, so only indented lines and a diff count as its continuation. In a diff, an empty
  // line follows each line that begins with `?`.
  const isRest = (line: string, index: number): boolean =>
    (isInside(line) || /^[-+?] /.test(line || (lines[index - 1]?.replace(/^[-+]/, "") ?? ""))) &&
    !GROUP_RULE.test(line) &&
    !FRAME.test(line);
  // unittest names the first difference of two lists before their diff, in a paragraph of its own.
  const hasParagraph =
    lines[last + 1] === "" && /^(?:First differing|(?:First|Second) \w+ contains)/.test(lines[last + 2] ?? "");
  const end = blockEnd(lines, hasParagraph ? blockEnd(lines, last + 2, Boolean) + 1 : last + 1, isRest);
  const message = [opening, ...lines.slice(last + 1, end)].join("\n").trim();
  return { start, end, type, message, positions: positionsIn(lines.slice(at, last), FRAME).reverse() };
}

/** What `faulthandler` prints as the process dies: each thread's frames, the innermost first. */
function readFatal(lines: string[], start: number): Span | undefined {
  const message = FATAL.exec((lines[start] as string).replace(/^[.FEsxX]+(?=Fatal )/, ""))?.[1];
  if (!message) return undefined;
  const end = blockEnd(lines, start + 1, (line) => /^(?:$| {2}\S|Thread |Current thread |Stack )/.test(line));
  const dump = lines.slice(start, end);
  const current = Math.max(
    0,
    dump.findIndex((line) => line.startsWith("Current thread ")),
  );
  const frames = dump.slice(current, blockEnd(dump, current + 2, Boolean));
  return { start, end, type: "Fatal Python error", message, positions: positionsIn(frames, FRAME) };
}

/** pytest marks the error with `E`, and names each frame before its source (`--tb=short`) or after it. */
function readPytest(lines: string[], at: number, earliest: number): Span | undefined {
  if (!(lines[at] as string).startsWith("E   ")) return undefined;
  let start = at;
  while (start > earliest && !PYTEST_TITLE.test(lines[start] as string)) start -= 1;
  const last = blockEnd(lines, at, (line) => PYTEST_ERROR.test(line));
  const closing = blockEnd(lines, last, (line) => /^(?:$|\s|\w+ += )/.test(line));
  const [, , , named] = PYTEST_FRAME.exec(lines[closing] ?? "") ?? [];
  const end = named && !named.startsWith("in ") ? closing + 1 : last;
  const marked = lines.slice(at, last).map((line) => line.slice(1));
  const frames = positionsIn(lines.slice(start, end), PYTEST_FRAME);
  const syntax = readTraceback(marked, 0);
  if (syntax?.type) return { ...syntax, start, end, positions: syntax.positions.concat(frames.reverse()) };
  const margin = (marked[0] as string).search(/\S/);
  const [first = "", ...rest] = marked.map((line) => line.slice(margin));
  const [, type, opening = ""] = THROWN.exec(first) ?? [];
  // Without a frame or a title, a line that starts with `E` may be any tool's.
  if (frames.length === 0 && !PYTEST_TITLE.test(lines[start] as string))
    return { start, end, message: "", positions: [] };
  return {
    start,
    end,
    type: type ?? (first.startsWith("assert ") ? "AssertionError" : undefined),
    message: [type ? opening : first, ...rest].join("\n").trim(),
    positions: frames.reverse(),
  };
}
