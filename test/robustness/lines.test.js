import fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_LINE_LENGTH, splitLines } from "../../src/system/lines.js";
import { check, textOf } from "./fuzz.js";

function split(text, size) {
  const lines = [];
  const splitter = splitLines((line) => lines.push(line));
  for (let at = 0; at < text.length; at += size) splitter.write(text.slice(at, at + size));
  return { cut: splitter.end(), lines };
}

test("chunk borders change no line", () => {
  check(500, fc.tuple(textOf(["\n", "\r", "\r\n", "\x1b[1;31m", " ", "a"], 20), fc.nat(5)), ([text, size]) => {
    expect(split(text, size + 1)).toEqual(split(text, 1000));
  });
});

test.each([1000, 65_536])("in chunks of %d, a long line is cut and counted, but long progress is not", (size) => {
  const long = "x".repeat(5 * MAX_LINE_LENGTH);
  const progress = "Progress: 1 kB\r".repeat(MAX_LINE_LENGTH);
  expect(split(`${long}\r\n${progress}\x1b[31m[ERROR]\x1b[m no\r\nlast`, size)).toEqual({
    cut: 1,
    lines: [long.slice(0, MAX_LINE_LENGTH), "[ERROR] no", "last"],
  });
});
