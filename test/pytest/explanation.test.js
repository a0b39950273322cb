import { expect, test } from "vitest";
import { briefExplanation, withDiffApart } from "../../src/readers/python/explanation.ts";

test.each([
  [
    "assert 250 == 500\n +  where 250 = <function total at 0x7fdc11236700>([250])\n +    where <function total at 0x7fdc11236700> = cart.total",
    undefined,
    "assert 250 == 500\n +  where 250 = cart.total([250])",
  ],
  [
    "assert 1 == 0\n +  where 1 = <shop.Cart object at 0x7f12>.size",
    undefined,
    "assert 1 == 0\n +  where 1 = <shop.Cart object>.size",
  ],
  [
    "assert '2 USD' == '2 EUR'\n  \n  - 2 EUR\n  ?   - ^\n  + 2 USD\n  ?    ^^",
    { left: "'2 USD'", right: "'2 EUR'" },
    "assert '2 USD' == '2 EUR'",
  ],
  [
    "assert [1, 2] == [1, 3]\n  \n  At index 1 diff: 2 != 3\n  Use -v to get more diff",
    { left: "[1, 2]", right: "[1, 3]" },
    "assert [1, 2] == [1, 3]\n  At index 1 diff: 2 != 3",
  ],
])("an explanation keeps its facts: %#", (message, assertion, brief) => {
  expect(briefExplanation(message, assertion)).toBe(brief);
});

test.each([
  ["assert a == b\n  Skipping 70 identical leading characters in diff\n    d\n  - f\n  + e", "assert a == b"],
  ["Lists differ: a != b\n\n    d\n  - f\n  + e\n : rows", "Lists differ: a != b\n\n : rows"],
])("a diff keeps its lines, apart from the message: %#", (message, brief) => {
  expect(withDiffApart({ message }, false)).toEqual({
    message: brief,
    evidence: ["  d", "- f", "+ e"],
    trace: message,
  });
});

test("two objects that differ only in their address still differ", () => {
  const message = "assert <A object at 0x1> == <A object at 0x2>";
  expect(briefExplanation(message)).toBe(message);
});
