import { expect, test } from "vitest";
import { aroundChange, differenceOf, splitDiagram, withFirstDifference } from "../../src/triage/difference.js";

const numbered = (count, prefix) => Array.from({ length: count }, (_, at) => `${prefix}row ${at}`);

test("a power-assert diagram keeps its lines, and leaves the one-line message", () => {
  const diagram = ["Math.max(a, b) == c", "     |   |  |  |  |", "     5   5  3  |  4", "               false"];
  const { words, diagram: found } = splitDiagram(["Condition not satisfied:", "", ...diagram].join("\n"));
  expect(words).toBe("Condition not satisfied:\n\nMath.max(a, b) == c");
  expect(aroundChange(found)).toEqual(diagram);
});

test("a compiler's listing is no diagram", () => {
  expect(splitDiagram(" --> src/lib.rs:4:5\n  |\n4 |     total\n  |     ^^^^^").diagram).toBeUndefined();
});

test("a long diff is cut around its change, loses its borders, and says so", () => {
  const diff = [
    "────────┬───",
    ...numbered(40, "  1  1 │ "),
    "  2    │-price: 41",
    "     2 │+price: 42",
    ...numbered(40, "  3  3 │ "),
  ];
  expect(aroundChange(diff)).toEqual([
    "  1  1 │ row 39",
    "  2    │-price: 41",
    "     2 │+price: 42",
    "  3  3 │ row 0",
    "… 78 more lines",
  ]);
});

test("a diff that removes much still shows what it adds", () => {
  const shown = aroundChange([...numbered(50, "- old "), ...numbered(50, "+ new ")]);
  expect(shown).toEqual(expect.arrayContaining(["- old row 0", "+ new row 0", "… 88 more lines"]));
});

test("long strings that read the same show where they part", () => {
  const [left, right] = ["41", "42"].map((it) => `${"lorem ipsum ".repeat(40)}costs ${it} cents`);
  expect(withFirstDifference("expected 'lorem…' to be 'lorem…'", { left, right })).toMatch(
    /differ: ….{1,30} 41 cents ≠ ….{1,30} 42 cents\)$/,
  );
  expect(withFirstDifference("expected 41 to be 42", { left: "41", right: "42" })).toBe("expected 41 to be 42");
  const shown = aroundChange([`- ${left}`, `+ ${right}`]);
  expect(shown.map((line) => [line[0], /costs (\d+)/.exec(line)[1], line.length < 170])).toEqual([
    ["-", "41", true],
    ["+", "42", true],
  ]);
});

test("values of many lines show only the lines that differ", () => {
  const [left, right] = ["41", "42"].map((it) => [...numbered(9, ""), it, ...numbered(9, "last ")].join("\n"));
  expect(differenceOf({ left, right })).toEqual(["  row 8", "- 41", "+ 42"]);
});
