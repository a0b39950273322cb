import type { Position, PrintedError } from "./printed-error.js";

const MAY_HOLD_ONE = /\*\* \(|\.(?:exs?|[hl]?eex):\d/;
/** `** (ArgumentError) argument error` */
const RAISED = /^ {0,40}\*\* \(((?:[A-Z:]|exit|throw)[^)]{0,200})\) ?(.*)$/;
/** `    error: undefined variable "total"` */
const DIAGNOSTIC = /^ {0,8}(error|warning): (.+)$/;
/** `  1) test adds up (Shop.CartTest)` */
const FAILED_TEST = /^ {0,3}\d{1,9}\) (?:(?:\w+ ).* \([A-Z][\w.]*\)|[A-Z][\w.]*: failure on setup_all .*)$/;
/** `    (shop 0.1.0) lib/cart.ex:12: Shop.Cart.total/1`, or `└─ lib/cart.ex:12:5` */
const PLACE =
  /(?:^|└─ |found on |missing on |^ +(?:\([^()]{1,80}\) )?)([^\s:│└][^:│└]{0,300}\.(?:exs?|[hl]?eex|erl)):(\d{1,9})(?::(\d{1,9}))?/;
/** `    (elixir 1.18.0) lib/enum.ex:1714: Enum.map/2` */
const LIBRARY_FRAME = /^ +\((?:elixir|ex_unit|mix|logger|eex|stdlib|kernel|erts|compiler) \d/;
/** The first line after a message: a marked source line, or a step of a macro's expansion. */
const AFTER_MESSAGE = /^ +(?:[|│]|stacktrace:$|(?:\([^()]{1,80}\) )?expanding (?:macro|struct): )/;
/** `     left:  41` */
const TEST_FIELD = /^ {5}(code|left|right): +(.*)$/;
const MOST_LINES = 60;

/** Exceptions, the compiler's errors, and failures as ExUnit prints them. */
export function elixirErrors(text: string): PrintedError[] {
  if (!MAY_HOLD_ONE.test(text)) return [];
  const lines = text.split(/\r?\n/);
  const errors: PrintedError[] = [];
  for (let at = 0; at < lines.length; at += 1) {
    const error = failedTestAt(lines, at) ?? indentedRaisedAt(lines, at) ?? diagnosticAt(lines, at, "error");
    if (!error) continue;
    // Skip an exception that only says that errors were printed before it.
    if (!onlyRefersBack(error) || errors.length === 0) errors.push(error);
    at += error.text.split("\n").length - 1;
  }
  return errors;
}

export function onlyRefersBack({ message }: PrintedError): boolean {
  return message.includes("(errors have been logged)");
}

export function isRaised(line: string): boolean {
  return RAISED.test(line);
}

/** `** (Type) message` and its stack, up to the line that `ends` it. */
export function raisedAt(lines: string[], at: number, ends: (line: string) => boolean): PrintedError | undefined {
  const [, type, heading = ""] = RAISED.exec(lines[at] ?? "") ?? [];
  if (!type) return undefined;
  const block = blockAt(lines, at, ends);
  const rest = block.slice(1);
  // From Elixir 1.16, the heading of a syntax error has only its place, and a diagnostic follows.
  const wording =
    diagnosticAt(block, 1, "error")?.message ??
    [heading.replace(/^[^\s:]{1,300}:\d+(?::\d+)?: /, ""), ...messageLines(rest)].join("\n");
  // An exit quotes the exception that caused it.
  const [, innerType, inner] = rest.map((line) => RAISED.exec(line)).findLast((it) => it && it[1] !== "EXIT") ?? [];
  return {
    type,
    message: wording.trim(),
    rootCause: innerType && `${innerType}: ${inner}`,
    positions: positionsIn([heading, ...rest]),
    text: block.join("\n"),
  };
}

/** A compiler's error or warning. Other tools also print `error:`, so it must name an Elixir file. */
export function diagnosticAt(lines: string[], at: number, severity: "error" | "warning"): PrintedError | undefined {
  const [, itsSeverity, heading = ""] = DIAGNOSTIC.exec(lines[at] ?? "") ?? [];
  if (itsSeverity !== severity) return undefined;
  const block = blockAt(lines, at, (next) => DIAGNOSTIC.test(next) || /^(?:==|\*\*|\S.* due to warnings)/.test(next));
  const end = block.findLastIndex((line) => /^\s/.test(line) && PLACE.test(line));
  const positions = positionsIn(block.slice(1, end + 1));
  if (positions.length === 0) return undefined;
  const wording = [heading, ...messageLines(block.slice(1, end)), ...unclosedIn(block)].map((line) => line.trim());
  return { message: wording.filter(Boolean).join("\n"), positions, text: block.slice(0, end + 1).join("\n") };
}

/** Names the line of an unclosed delimiter, since the error's own place is where the compiler gave up. */
function unclosedIn(block: string[]): string[] {
  const mark = block.findIndex((line) => line.endsWith("└ unclosed delimiter"));
  const lines = block.slice(0, Math.max(0, mark)).flatMap((line) => /^ *(\d+) │/.exec(line)?.[1] ?? []);
  return lines.slice(-1).map((line) => `(unclosed delimiter on line ${line})`);
}

/** Among other text, only indentation shows where an exception ends. */
function indentedRaisedAt(lines: string[], at: number): PrintedError | undefined {
  return raisedAt(lines, at, isOutside((lines[at] as string).search(/\S/)));
}

function failedTestAt(lines: string[], at: number): PrintedError | undefined {
  if (!FAILED_TEST.test(lines[at] as string)) return undefined;
  const block = blockAt(lines, at, isOutside(4));
  const own = positionsIn(block.slice(1, 3).filter((line) => /:\d+$/.test(line))).slice(0, 1);
  const body = block.slice(1 + own.length).filter((line) => !line.startsWith("     Parameters: "));
  const raised = raisedAt(body, 0, () => false);
  if (!raised && own.length === 0) return undefined;
  const fields = Object.fromEntries(body.map((line) => TEST_FIELD.exec(line)?.slice(1) ?? []));
  const { code: expr, left, right } = fields;
  const wording = raised?.message ?? messageLines(body).join("\n");
  return {
    type: raised?.type ?? "ExUnit.AssertionError",
    message: wording.replace(/^ {5}/gm, "").replace(/\ncode: .*$/, ""),
    rootCause: raised?.rootCause,
    // A value that ExUnit wrapped over several lines is not read whole, so it is left out.
    assertion: left && right && !body.some((line) => /^ {12}/.test(line)) ? { left, right, expr } : undefined,
    positions: [...positionsIn(body), ...own],
    text: block.join("\n"),
  };
}

function isOutside(margin: number): (line: string) => boolean {
  return (line) => line.trim() !== "" && line.search(/\S/) <= margin;
}

function blockAt(lines: string[], start: number, ends: (line: string) => boolean): string[] {
  const following = lines.slice(start + 1, start + MOST_LINES);
  const end = following.findIndex(ends);
  const block = [lines[start] ?? "", ...(end < 0 ? following : following.slice(0, end))];
  return block.slice(0, block.findLastIndex((line) => line.trim() !== "") + 1);
}

function messageLines(lines: string[]): string[] {
  const end = lines.findIndex((line) => PLACE.test(line) || AFTER_MESSAGE.test(line));
  return end < 0 ? lines : lines.slice(0, end);
}

function positionsIn(lines: string[]): Position[] {
  return lines.flatMap((text) => {
    const [, path, line, column] = (!LIBRARY_FRAME.test(text) && PLACE.exec(text)) || [];
    if (!path) return [];
    return {
      path: path.replace(/^.* (?:found|missing) on /, ""),
      line: Number(line),
      column: Number(column) || undefined,
    };
  });
}
