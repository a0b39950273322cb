// Finds a test in its file by indentation, and puts it into another revision of that file.
import escapeRegExp from "escape-string-regexp";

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
const DECLARES = /^\s*(?:(?:@?\w+ ){0,5}(?:def|fn|func|fun|void) |(?:await )?(?:\w+\.)?(?:test|it|specify)[ (.])/;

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
  const isInner = (at: number): boolean => lines[at]?.trim() === "" || indentOf(lines[at]) > indent;
  const closes = (at: number): boolean => indentOf(lines[at]) === indent && CLOSER.test(lines[at] ?? "");
  let start = head;
  for (let at = head - 1; at >= 0 && lines[at]?.trim(); at -= 1) {
    if (!isInner(at) && PREFIX.test(lines[at] ?? "")) start = at;
    else if (!isInner(at) && !(closes(at) && /^\s*\]?\)\s*$/.test(lines[at] ?? ""))) break;
  }
  let end = head + 1;
  for (let at = end; at < lines.length && (isInner(at) || closes(at)); at += 1) if (lines[at]?.trim()) end = at + 1;
  return { start, head, end };
}

/** The old text with today's test in place of its own, or else beside a test that stands beside it today. */
export function graft(oldText: string, todaysText: string, block: Block): string {
  const [old, today] = [oldText.split("\n"), todaysText.split("\n")];
  const test = today.slice(block.start, block.end);
  const indent = indentOf(today[block.head]);
  const inOld = (at: number): Block | undefined => {
    const head = DECLARES.test(today[at] ?? "") ? old.indexOf(today[at] ?? "") : -1;
    return head < 0 ? undefined : blockAt(old, head);
  };
  const own = inOld(block.head);
  if (own) return old.toSpliced(own.start, own.end - own.start, ...test).join("\n");
  for (const step of [-1, 1]) {
    for (let at = block.head + step; at >= 0 && at < today.length; at += step) {
      if (today[at]?.trim() && indentOf(today[at]) < indent) break;
      const sibling = indentOf(today[at]) === indent ? inOld(at) : undefined;
      if (sibling) return old.toSpliced(sibling.end, 0, "", ...test).join("\n");
    }
  }
  // Its class or group is new too.
  const outer = today.findLastIndex((line, at) => at <= block.head && /^[^\s)\]}]/.test(line));
  const { start, end } = blockAt(today, Math.max(0, outer));
  return [...old, ...today.slice(start, end), ""].join("\n");
}
