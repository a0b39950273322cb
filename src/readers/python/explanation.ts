import type { Assertion } from "../../model/report.js";

/** difflib's marks point at columns, which one line no longer has. */
const GUIDE = /^\s+(?:\? [\s^+-]*|Use -v to get more diff)$/;
/** A callable as pytest shows it, and then as the source names it. */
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
