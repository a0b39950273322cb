// Finds a test, or another declaration, in its file by indentation.
import escapeRegExp from "escape-string-regexp";
import { memoizeLast } from "../../../text/memoize.js";

/** Lines counted from 0: where its decorators and comments begin, its declaration, and the line after its last. */
export interface Block {
  start: number;
  head: number;
  end: number;
}

/** `@pytest.mark.skip`, `#[test]`, `// A comment` */
const PREFIX = /^\s*(?:@|#|\/\/)/;
/** `}`, `});`, `end`, or the `):` that closes a long signature. */
const CLOSER = /^\s*(?:[)\]}]|end\b)/;
/** `pub async fn adds()`, `@Test void adds()`, `it.each(rows)("adds"`, `test "adds" do` */
export const DECLARES =
  /^\s*(?:(?:@?\w+ ){0,5}(?:def|fn|func|fun|void) |(?:await )?(?:\w+\.)?(?:test|it|specify)[ (.])/;

/** Strings and comments. Only the first three kinds can span lines. */
const LITERAL = /`[^`]*`|"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|#.*/g;

/** For each line, whether it begins inside a string. Its indentation then means nothing. */
export const linesInStrings = memoizeLast((lines: string[]): boolean[] =>
  lines
    .join("\n")
    .replace(LITERAL, (literal) => literal.replaceAll("\n", "\n\0"))
    .split("\n")
    .map((line) => line.startsWith("\0")),
);

export const indentOf = (line = ""): number => line.length - line.trimStart().length;

/** The line, from 1, that declares a test. Of several, the one nearest to `near`. */
export function lineOfTest(text: string, name: string, near = 0): number | undefined {
  const lines = text.split("\n");
  // The name may hold its groups, its parameters or a subtest.
  const last = name.split(/ > |::/).at(-1) ?? "";
  for (const stem of [name, last, last.replace(/[[(/].*/s, ""), last.replace(/^test /, "")].filter(Boolean)) {
    const pattern = new RegExp(`(?<!\\w)${escapeRegExp(stem)}(?!\\w)`);
    const found = lines.flatMap((line, at) => (DECLARES.test(line) && pattern.test(line) ? [at + 1] : []));
    if (found.length > 0) return found.sort((a, b) => Math.abs(a - near) - Math.abs(b - near))[0];
  }
  return undefined;
}

export function blockAt(lines: string[], head: number): Block {
  const indent = indentOf(lines[head]);
  const inString = linesInStrings(lines);
  const isInner = (at: number): boolean => inString[at] || lines[at]?.trim() === "" || indentOf(lines[at]) > indent;
  const closes = (at: number): boolean => indentOf(lines[at]) === indent && CLOSER.test(lines[at] ?? "");
  let start = head;
  // A blank line ends the decorators, except among the arguments of one.
  for (let at = head - 1, inArguments = false; at >= 0 && (inArguments || lines[at]?.trim()); at -= 1) {
    if (isInner(at)) continue;
    inArguments = /^\s*\]?\)\s*$/.test(lines[at] ?? "");
    if (PREFIX.test(lines[at] ?? "")) start = at;
    else if (!inArguments) break;
  }
  let end = head + 1;
  for (let at = end; at < lines.length && (isInner(at) || closes(at)); at += 1) if (lines[at]?.trim()) end = at + 1;
  return { start, head, end };
}
