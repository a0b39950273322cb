// Puts today's test, and the tables, helpers and imports that it names, into another revision of its file.
import { type Block, blockAt, DECLARES, indentOf, linesInStrings } from "./blocks.js";

/** `def check(`, `export async function check(`, `class Cart`, `private static String check(` */
const HELPER =
  /^\s*(?:(?:export|async|pub) )*(?:def|class|func|fn|fun|function|type|(?:(?:private|public|protected|static) )+[\w<>[\], ]{1,80}?) (\w+)(?:[(:]| [^=]*$)/;
/** `ROWS = [`, `var rows = []row{`, `const rows: Row[] = [`, `static final int[] ROWS = {` */
const DATA =
  /^\s*(?:(?:export|const|let|var|val) )*(?:(?:private |static |final )+[\w<>[\], ]{1,80}? )?(\w+)(?::[^=]{1,80})? = /;
/** How an import of one name is written, for each form of import that today's file may have. */
const IMPORTS: [statement: RegExp, ofOne: (found: string[], name: string) => string][] = [
  // from shop import (cart, tax)
  [/^(from \S+ import )(\([^)]{0,4000}\)|.*)/gm, ([, start], name) => start + name],
  // import { cart, tax } from "shop", or const { cart } = require("shop")
  [/^((?:import|const) )\{([^}]{0,4000})\}(.*)/gm, ([, start, , end], name) => `${start}{ ${name} }${end}`],
  // import shop, import shop from "shop", import static shop.Cart.total;
  [/^(import )([^{(\n]+)$/gm, ([line = ""]) => line],
  // One line of Go's list of imports
  [/^(\t)"(?:[^"\s]*\/)?(\w+)"$/gm, ([line = ""]) => `import ${line.trim()}`],
];
const IMPORT_LINE = /^(?:import |from \S+ import |package |const .*require\()/;

const namesIn = (text: string): Set<string> => new Set(text.match(/[A-Za-z_]\w*/g));
const nameAt = (line = ""): string | undefined => (HELPER.exec(line) ?? DATA.exec(line))?.[1];

/** `alone` leaves the rest of the old file as it is, since that holds the code under test too. */
export function graft(oldText: string, todaysText: string, test: Block, alone = false): string {
  const today = todaysText.split("\n");
  const blocks = alone ? [test] : withWhatItNames(oldText.split("\n"), today, test);
  const text = blocks.reduce((old, block) => place(old, today, block), oldText.split("\n")).join("\n");
  return alone ? text : withImports(text, oldText, todaysText);
}

/** A table is taken as it is today. A helper is taken only if it is new, since today's may need today's code. */
function withWhatItNames(old: string[], today: string[], test: Block): Block[] {
  const group = outerOf(today, test.head);
  const isInScope = (at: number): boolean =>
    indentOf(today[at]) === 0 || (indentOf(today[at]) === indentOf(today[test.head]) && outerOf(today, at) === group);
  const candidates = new Map<string | undefined, number>();
  for (const [at, line] of today.entries()) {
    if (at !== test.head && nameAt(line) && !linesInStrings(today)[at] && isInScope(at))
      candidates.set(nameAt(line), at);
  }
  const blocks = [test];
  for (const { start, end } of blocks) {
    for (const name of namesIn(today.slice(start, end).join("\n"))) {
      const at = candidates.get(name);
      candidates.delete(name);
      if (at === undefined || IMPORT_LINE.test(today[at] ?? "")) continue;
      const block = blockAt(today, at);
      const isAroundTest = block.start <= test.head && test.head < block.end;
      if (!isAroundTest && (DATA.test(today[at] ?? "") || !findIn(old, today, at))) blocks.push(block);
    }
  }
  return blocks.sort((a, b) => a.head - b.head);
}

/** The line that opens the class or group around a line, or -1. */
function outerOf(lines: string[], at: number): number {
  const indent = indentOf(lines[at]);
  let above = indent === 0 ? -1 : at;
  const inString = linesInStrings(lines);
  while (above >= 0 && (inString[above] || indentOf(lines[above]) >= indent || !/^\s*\w/.test(lines[above] ?? "")))
    above -= 1;
  return above;
}

/** The old form of what today's line `at` declares, in the same class or group. Its signature may have changed. */
function findIn(old: string[], today: string[], at: number): Block | undefined {
  const [line, outer] = [today[at], outerOf(today, at)];
  const around = outer < 0 ? { start: 0, end: old.length } : findIn(old, today, outer);
  if (!around) return undefined;
  const name = nameAt(line);
  const inside = old.slice(around.start, around.end);
  const isNamesake = (it: string): boolean => indentOf(it) === indentOf(line) && nameAt(it) === name;
  const same = inside.indexOf(line ?? "");
  const head = same < 0 && name ? inside.findIndex(isNamesake) : same;
  return head < 0 ? undefined : blockAt(old, around.start + head);
}

/** Puts a block in place of its old form, or else beside a declaration that stands beside it today. */
function place(old: string[], today: string[], block: Block): string[] {
  const lines = today.slice(block.start, block.end);
  const indent = indentOf(today[block.head]);
  const own = findIn(old, today, block.head);
  if (own) return old.toSpliced(own.start, own.end - own.start, ...lines);
  for (const step of [-1, 1]) {
    for (let at = block.head + step; at >= 0 && at < today.length; at += step) {
      if (today[at]?.trim() && indentOf(today[at]) < indent) break;
      const isSibling = indentOf(today[at]) === indent && (nameAt(today[at]) || DECLARES.test(today[at] ?? ""));
      const sibling = isSibling && findIn(old, today, at);
      if (sibling && step < 0) return old.toSpliced(sibling.end, 0, "", ...lines);
      if (sibling) return old.toSpliced(sibling.start, 0, ...lines, "");
    }
  }
  // Its class or group is new too, or has nothing else of today's.
  const outer = outerOf(today, block.head);
  return outer < 0 ? [...old, ...lines, ""] : place(old, today, blockAt(today, outer));
}

/** Adds today's import of each name that the old file never mentioned. */
function withImports(text: string, oldText: string, todaysText: string): string {
  const [known, used] = [namesIn(oldText), namesIn(text)];
  const added = IMPORTS.flatMap(([statement, ofOne]) =>
    [...todaysText.matchAll(statement)].flatMap((found) =>
      (found[2] ?? "")
        .replace(/ from .*|[();]/g, "")
        .split(",")
        .map((it) => it.trim())
        .filter((it) => {
          const bound = it.split(/\W/).at(-1) ?? "";
          return used.has(bound) && !known.has(bound);
        })
        .map((it) => ofOne(found, it)),
    ),
  );
  const lines = text.split("\n");
  // A package clause and Python's `from __future__` must stay first.
  const first = lines.findIndex((line) => IMPORT_LINE.test(line) && !/^package |__future__/.test(line));
  return lines.toSpliced(Math.max(0, first), 0, ...added).join("\n");
}
