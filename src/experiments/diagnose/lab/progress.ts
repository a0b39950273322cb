// How far a test got. A test written for a bug often checks new things too, and so passes in no revision. An old
// revision still shows that the failing statement once held, if the test fails there only at a later statement.
import { posix } from "node:path";
import escapeRegExp from "escape-string-regexp";
import type { Finding } from "../../../model/report.js";
import { blockAt, indentOf, lineOfTest } from "./blocks.js";

/** A function may be called long after the statement that declares it: `const check = () => {`, `def check():` */
const FUNCTION = /=>|->|\b(?:function|func|fn|def|lambda)\b|\|[\w, ]*\|/;

/** A failure, and the text of the test's file in the run that had it. */
export interface FailureIn {
  finding: Finding;
  text: string;
}

/** Whether `old` failed in a later statement of the same test than `today` did. `file` declares the test. */
export function failsLater(file: string, today: FailureIn, old: FailureIn): boolean {
  const [now, then] = [placeInTest(file, today), placeInTest(file, old)];
  if (!now || !then || now.lines.join("\n") !== then.lines.join("\n")) return false;
  const { lines, last } = now;
  const indent = indentOf(lines.slice(1).find((line) => line.trim()));
  const statement = lines.findLastIndex(
    (line, at) => at <= last && /^\s*[^\s)\]}]/.test(line) && indentOf(line) <= indent,
  );
  const isInFunction = lines.slice(statement, last).some((line) => FUNCTION.test(line));
  return statement > 0 && !isInFunction && then.first >= blockAt(lines, statement).end;
}

/** The test's lines, and the first and last of them that the failure names. Go goes on after a failed check. */
function placeInTest(file: string, { finding, text }: FailureIn) {
  const { location, testName, detail } = finding;
  const name = escapeRegExp(posix.basename(file));
  // `cart_test.go:12`, or `File "test_cart.py", line 12`
  const mentions = `${location?.file}:${location?.line}\n${detail.trace}\n${detail.message}`.matchAll(
    new RegExp(`(?<![\\w.-])${name}(?::|", line )(\\d+)`, "g"),
  );
  const named = [...mentions].map(([, line]) => Number(line) - 1);
  const declared = lineOfTest(text, testName, named[0]);
  if (declared === undefined) return undefined;
  const all = text.split("\n");
  const { head, end } = blockAt(all, declared - 1);
  const inside = named.filter((it) => it > head && it < end).sort((a, b) => a - b);
  const [first, last] = [inside[0], inside.at(-1)];
  return first && last ? { lines: all.slice(head, end), first: first - head, last: last - head } : undefined;
}
