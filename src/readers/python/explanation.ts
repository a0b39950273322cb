// Shortens pytest's and unittest's explanations of a failed assertion, and separates their diffs.
import type { Problem } from "../../model/events.js";
import type { Assertion } from "../../model/report.js";

/** difflib's `?` lines point at columns, which mean nothing once the message is one line. */
const GUIDE = /^\s+(?:\? [\s^+-]*|Use -v to get more diff)$/;
/** `+ where <function total at 0x…> = total`: a callable's repr, then its name in the source. */
const CALLABLE = /^\s*\+\s+(?:where|and)\s+(<(?:function|bound method|built-in \w+|class) .{0,500}>) = ([\w.]+)$/;
const EXPLAINS = /^\s*\+\s+(?:where|and)\s/;
const MOST_LINES = 200;

/** pytest's explanation of an `assert`, without what only makes sense in columns or differs in every run. */
export function briefExplanation(message: string, assertion: Assertion | undefined): string {
  const lines = message.split("\n");
  const at = lines.findIndex((line) => line.startsWith("assert "));
  if (at < 0 || lines.length > MOST_LINES) return message;
  const stated = lines.slice(0, at + 1);
  const rest = lines.slice(at + 1).filter((line) => line.trim() && !GUIDE.test(line));
  const callables = rest.map((line) => CALLABLE.exec(line)).filter((match) => match !== null);
  const named = (line: string): string =>
    callables.reduce((text, [, shown = "", name = ""]) => text.split(`${shown}(`).join(`${name}(`), line);
  const isWhole = assertion && stated.at(-1) === `assert ${assertion.left} == ${assertion.right}`;
  const repeatsSide = (line: string): boolean =>
    [`- ${assertion?.right.slice(1, -1)}`, `+ ${assertion?.left.slice(1, -1)}`].includes(line.trim());
  const kept = rest
    .filter((line) => !CALLABLE.test(line) && !(isWhole && repeatsSide(line)))
    .map((line) => (EXPLAINS.test(line) ? named(line).replace(/ at 0x[\da-f]+>/gi, ">") : line));
  return [...stated, ...kept].join("\n");
}

/** A line that difflib marks, but not pytest's ` + where`. */
const CHANGED = /^\s*[-+?] (?!\s*(?:where|and) )/;
const DIFF_HEADING = /^\s*(?:Skipping \d+ identical|Full diff:)/;
/** The tools' notes on what they left out. */
const REMARK =
  /^\s*(?:(?:Skipping|Omitting) \d+ identical|Full diff:|\.\.\.Full output truncated|Diff is \d+ characters long)/;

/**
 * A message is shown on one line, so a diff of more than two lines becomes evidence. It is dropped if both whole sides
 * are known, since they make a better diff.
 */
export function withDiffApart(problem: Problem, hasWholeSides: boolean): Problem {
  const lines = problem.message.split("\n");
  const changed = lines.findIndex((line, at) => at > 0 && (CHANGED.test(line) || DIFF_HEADING.test(line)));
  // unittest's diff begins after an empty line, and pytest's after a heading.
  const start = changed < 0 ? lines.length : lines.slice(0, changed).lastIndexOf("") + 1 || changed;
  const isOfDiff = (line: string, at: number): boolean =>
    at >= start && !EXPLAINS.test(line) && !line.startsWith(" : ");
  const diff = lines.filter((line, at) => isOfDiff(line, at) && line.trim() && !REMARK.test(line));
  const isApart = diff.length > 2;
  const message = lines.filter((line, at) => !REMARK.test(line) && !(isApart && isOfDiff(line, at))).join("\n");
  const margin = diff.find((line) => CHANGED.test(line))?.search(/\S/) ?? 0;
  const marked = diff.map((line) => line.replace(" ".repeat(margin), "")).filter((line) => !line.startsWith("? "));
  const evidence = isApart && !(hasWholeSides && problem.assertion) ? marked : undefined;
  const trace = problem.trace ?? (isApart ? problem.message : undefined);
  return Object.assign({}, problem, { message, evidence, trace });
}
