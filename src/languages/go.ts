import type { Assertion } from "../model/report.js";
import type { Position, PrintedError } from "./printed-error.js";

export interface GoFrame extends Position {
  /** With its package: `example.com/shop/cart.TestStock.func1`. */
  function: string;
}

/** The first line that a crashing program prints: `panic: runtime error: …` */
export const GO_CRASH = /^(panic|fatal error|SIG[A-Z]{3,6}):(?: (.*)|$)/;
const RACE = /^WARNING: DATA RACE$/;
/** `./cart.go:4:9: undefined: cents` */
const COMPILE_ERROR = /^(?:vet: )?((?:[A-Za-z]:)?[^\s:][^:]{0,400}\.go):(\d{1,9}):(\d{1,9}): (.+)/;
/** A frame's second line: `\t/src/cart.go:12 +0x1d` */
const FRAME_PLACE = /^\s+(\S.{0,400}\.(?:go|s)):(\d{1,9})(?: \+0x[\da-f]+)?(?: fp=.*)?$/;
/** `goroutine 7 [running]:` */
const STACK_START = /^(?:goroutine \d+ .{0,200}|runtime stack):$/;
const LIBRARY_PATH = /\/pkg\/mod\/|(?:^|\/)vendor\/|@v\d|^_testmain\.go$/;
const LONGEST_HEADING = 200;

/** Panics, fatal errors, data races and the compiler's complaints. */
export function goErrors(text: string): PrintedError[] {
  if (!text.includes(".go:")) return [];
  const lines = text.split(/\r?\n/);
  const errors: PrintedError[] = [];
  for (let at = 0; at < lines.length; at += 1) {
    const line = lines[at] as string;
    const read = GO_CRASH.test(line) ? readCrash : RACE.test(line) ? readRace : readCompileError;
    const found = read(lines, at);
    if (!found) continue;
    errors.push({ ...found.error, text: lines.slice(at, found.end).join("\n").trimEnd() });
    at = found.end - 1;
  }
  return errors;
}

type Found = { error: Omit<PrintedError, "text">; end: number } | undefined;

function readCrash(lines: string[], start: number): Found {
  let stack = start + 1;
  while (!STACK_START.test(lines[stack] ?? "")) {
    if (stack >= lines.length || stack - start > LONGEST_HEADING || GO_CRASH.test(lines[stack] as string)) return;
    stack += 1;
  }
  const isOfStack = (at: number): boolean =>
    /^(?:$|goroutine \d|runtime stack:|\.\.\..*elided|\t)/.test(lines[at] as string) ||
    FRAME_PLACE.test(lines[at + 1] ?? "");
  let end = stack;
  while (end < lines.length && isOfStack(end)) end += 1;
  const [, type, first] = GO_CRASH.exec(lines[start] as string) as string[];
  // `testing` recovers a panic and raises it again, so it is printed twice.
  const message = [first, ...lines.slice(start + 1, stack).filter((it) => !it.startsWith("[signal "))]
    .join("\n")
    .replace(/ \[recovered(?:, repanicked)?\](?:\n\tpanic: .*)?/s, "")
    .trim();
  const stacks = goStacks(lines.slice(stack, end).join("\n"));
  // In a deadlock the first goroutine only waits for the others.
  const culprits = message.includes("deadlock") ? stacks.filter(isInTestCode) : stacks.slice(0, 1);
  return { error: { type, message, positions: ownPositions(culprits.flat()) }, end };
}

function readRace(lines: string[], start: number): Found {
  let end = start + 1;
  while (end < lines.length && !/^={18}$/.test(lines[end] as string) && !RACE.test(lines[end] as string)) end += 1;
  const accesses = lines
    .slice(start + 1, end)
    .join("\n")
    .split("\n\n", 2)
    .map((part) => ({ verb: /^[A-Za-z ]{1,30}?(?= at 0x)/.exec(part)?.[0], own: ownPositions(framesOf(part))[0] }));
  const words = accesses.map(({ verb = "access", own }) =>
    [verb.toLowerCase(), ...(own ? [`${own.path.replace(/.*\//, "")}:${own.line}`] : [])].join(" at "),
  );
  const message = `DATA RACE: ${words.join(", ")}`;
  return { error: { type: "data race", message, positions: accesses.flatMap(({ own }) => own ?? []) }, end };
}

function readCompileError(lines: string[], start: number): Found {
  const [, path, line, column, first] = COMPILE_ERROR.exec(lines[start] as string) ?? [];
  if (!path) return;
  let end = start + 1;
  while (lines[end]?.startsWith("\t")) end += 1;
  const message = [first, ...lines.slice(start + 1, end)].join("\n");
  return { error: { message, positions: [{ path, line: Number(line), column: Number(column) }] }, end };
}

/** Each goroutine's frames, innermost first. The goroutine at fault comes first. */
export function goStacks(trace: string): GoFrame[][] {
  return trace
    .split("\n\n")
    .filter((part) => /^goroutine \d/m.test(part))
    .map(framesOf);
}

/** Whether a goroutine is running test code, and not waiting in `testing` for another. */
export function isInTestCode(stack: GoFrame[]): boolean {
  const innermost = stack.find((frame) => !frame.function.startsWith("runtime."));
  return !/^(?:testing|internal\/synctest)[./]/.test(innermost?.function ?? "");
}

/** The project's frames in any text that holds stacks, such as a report of leaked goroutines. */
export function framePositions(text: string): Position[] {
  return ownPositions(framesOf(text));
}

function framesOf(stack: string): GoFrame[] {
  const lines = stack.split("\n");
  return lines.flatMap((text, at) => {
    const [, path, line] = FRAME_PLACE.exec(text) ?? [];
    if (!path) return [];
    const call = (lines[at - 1] ?? "").trim().replace(/^created by | in goroutine \d+$|\([^()]*\)$/g, "");
    return { function: call, path, line: Number(line) };
  });
}

/** Drops the frames of dependencies and of the standard library, whose packages have no dot and lie in `src`. */
export function ownPositions(frames: GoFrame[]): Position[] {
  const isStandard = ({ function: name, path }: GoFrame): boolean => {
    const owner = /^[\w/]+(?=\.[^/]*$)/.exec(name)?.[0];
    return /(?:^|\/src\/)(?:runtime|testing)\/\w+\.\w+$/.test(path) || path.includes(`/src/${owner}/`);
  };
  return frames
    .filter((it) => !isStandard(it) && !LIBRARY_PATH.test(it.path))
    .map(({ path, line }) => ({ path, line }));
}

/**
 * Go has no assertions, only conventions such as `got 1, want 2`. Each pattern captures both sides in printed order.
 */
const COMPARISONS = [
  /\bgot\b:?\s+(\S.*?)[,;]?\s+(?:but )?(?:want(?:ed)?|expected)\b(?: \(unordered\))?:?\s+(\S.*)/is,
  /\b(?:want(?:ed)?|expected)\b:?\s+(\S.*?)[,;]?\s+(?:but )?got\b:?\s+(\S.*)/is,
  / = (\S.*?)[,;]\s+(?:want|expected):?\s+(\S.*)/s,
];
const LONGEST_COMPARISON = 4000;

export function goComparison(message: string): Assertion | undefined {
  const diff = /\(-\w+,? \+\w+\):?\n(.*)/s.exec(message)?.[1]?.split("\n");
  if (diff) {
    const without = (mark: string): string =>
      diff.flatMap((line) => (line.startsWith(mark) ? [] : line.slice(2))).join("\n");
    return { left: without("+"), right: without("-") };
  }
  if (message.length > LONGEST_COMPARISON) return undefined;
  for (const pattern of COMPARISONS) {
    const [, left, right] = pattern.exec(message) ?? [];
    if (left && right) return { left, right: right.trim() };
  }
  return undefined;
}
