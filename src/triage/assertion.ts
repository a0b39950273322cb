import type { Assertion } from "../model/report.js";

/** How frameworks print the two sides: what opens the first, what stands between them, what closes the second. */
const SHAPES: [opener: string, between: RegExp, closer?: string][] = [
  ["expected: <", /> but was: </, ">"], // JUnit 5
  ["expected:<", /> but was:</, ">"], // JUnit 4
  ["expected [", /\] but found \[/, "]"], // TestNG
  ["Expecting actual:", /\nto be equal to:/], // AssertJ
  ["expected:", /\n {0,8}(?:but was ?|got):/], // AssertJ, Truth, RSpec
  ["Expected:", /\n {0,8}(?:but: was|Received:|Actual:)/], // Hamcrest, Jest, xUnit
  ["left:", /\n {0,20}right:/], // Rust, ExUnit
];

export function parseAssertion(message: string): Assertion | undefined {
  for (const [opener, between, closer] of SHAPES) {
    const start = message.indexOf(opener);
    const rest = start < 0 ? "" : message.slice(start + opener.length);
    const middle = between.exec(rest);
    if (!middle) continue;
    const left = rest.slice(0, middle.index);
    const right = rest.slice(middle.index + middle[0].length);
    if (closer) return { left, right: right.includes(closer) ? right.slice(0, right.lastIndexOf(closer)) : right };
    return { left: left.trim(), right: (right.split(/\n\n|\nbut was not\./, 1)[0] ?? "").trim() };
  }
  return undefined;
}
