// Finds the expected and the actual value in an assertion's message.
import type { Assertion } from "../model/report.js";

/** How frameworks print the two sides: the text before the first, between them, and after the second. */
const SHAPES: [opener: RegExp, between: RegExp, closer?: string][] = [
  [/expected: </, /> but was: </, ">"], // JUnit 5
  [/expected:</, /> but was:</, ">"], // JUnit 4
  [/expected \[/, /\] but found \[/, "]"], // TestNG
  [/Expecting(?: actual)?:/, /\nto be equal to:/], // AssertJ
  [/expected:/, /\n[ \t]{0,30}(?:but was ?|got|actual {2}):/], // AssertJ, Truth, RSpec, testify
  [/Expected:(?: is(?= [<"]))?/, /\n {0,8}(?:but: was|But was:|Received:|Actual:)/], // Hamcrest, NUnit, Jest, xUnit
  [/expected (?=['[{])/, / to (?:deeply )?equal /], // Chai
  [/left:/, /\n {0,20}right:/], // Rust, ExUnit
];

/** `assertAll` lists several failures in one message. */
const NEXT_FAILURE = /\n\t[\w.$]{1,200}(?:Error|Exception|Failure): /;

export function parseAssertion(message: string): Assertion | undefined {
  for (const [opener, between, closer] of SHAPES) {
    const start = opener.exec(message);
    const rest = start ? message.slice(start.index + start[0].length) : "";
    const middle = between.exec(rest);
    if (!middle) continue;
    const left = rest.slice(0, middle.index);
    const [right = ""] = rest.slice(middle.index + middle[0].length).split(NEXT_FAILURE, 1);
    if (closer) return { left, right: right.includes(closer) ? right.slice(0, right.lastIndexOf(closer)) : right };
    return { left: left.trim(), right: (right.split(/\n\n|\nbut was not\./, 1)[0] ?? "").trim() };
  }
  return undefined;
}
