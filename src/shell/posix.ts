import type { Command } from "../model/command.js";
import { splitAtCommands } from "../text/ci-commands.js";
import { ASSIGNMENT, parseAssignments } from "./env-prefix.js";

const PLAIN_WORD = /^[\w@%+:,./-][\w@%+=:,./#-]*$/;
// No format prints these characters as they are, so a command must write them as escapes.
export const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/u;
const TO_ESCAPE = new RegExp(`${UNPRINTABLE.source}|[\\\\'!]`, "gu");
const PART = /'([^']*)'|"\$\(printf %b '([^']*)'\)"|\\'/g;
const WORD = new RegExp(`(?:${PART.source}|[^\\s'])+`, "g");

export function quoteWord(word: string): string {
  // Printing puts a space into what a CI system would obey, such as `##[`. Quotes between its parts prevent both.
  const parts = splitAtCommands(word);
  if (parts.length > 1) return parts.map(inQuotes).join("");
  return PLAIN_WORD.test(word) ? word : inQuotes(word);
}

function inQuotes(word: string): string {
  // A command substitution drops the line feeds that close it, so those stay as they are.
  let end = word.length;
  while (word[end - 1] === "\n") end -= 1;
  const body = word.slice(0, end);
  if (!UNPRINTABLE.test(body)) return `'${word.replaceAll("'", `'\\''`)}'`;
  // `printf` is used because dash does not know `$'…'`.
  return `"$(printf %b '${body.replace(TO_ESCAPE, escapeBytes)}')"${end < word.length ? `'${word.slice(end)}'` : ""}`;
}

/** A command line that a POSIX shell runs as exactly this command. `quote` quotes one word. */
export function quoteCommand({ argv, cwd, env = {} }: Command, quote = quoteWord): string {
  // Without quotes, a program named like `A=1` would be taken for a variable.
  const asProgram = (quoted: string): string => (ASSIGNMENT.test(quoted) ? `'${quoted}'` : quoted);
  return [
    ...(cwd && cwd !== "." ? ["cd", quote(cwd.replace(/^-/, "./-")), "&&"] : []),
    ...Object.entries(env).map(([name, value]) => `${name}=${quote(value)}`),
    ...argv.map((word, at) => (at === 0 ? asProgram(quote(word)) : quote(word))),
  ].join(" ");
}

/** The inverse of `quoteCommand`. It knows no other shell syntax, so nothing in the line is ever evaluated. */
export function parseCommand(line: string): Command {
  const words: string[] = line.match(WORD) ?? [];
  const cwd = words[0] === "cd" && words[2] === "&&" ? words.splice(0, 3)[1] : undefined;
  const program = words.findIndex((word) => !ASSIGNMENT.test(word));
  const variables = words.splice(0, Math.max(0, program)).map(unquote);
  return {
    argv: words.map(unquote),
    ...(cwd && { cwd: unquote(cwd) }),
    ...(variables.length > 0 && { env: parseAssignments(variables) }),
  };
}

function unquote(word: string): string {
  return word.replace(PART, (_, quoted?: string, escaped?: string) =>
    escaped === undefined ? (quoted ?? "'") : unescapeBytes(escaped),
  );
}

function escapeBytes(character: string): string {
  if (character === "\n") return "\\n";
  return [...Buffer.from(character)].map((byte) => `\\0${byte.toString(8).padStart(3, "0")}`).join("");
}

function unescapeBytes(text: string): string {
  const toByte = (octal: string): number => Number.parseInt(octal, 8);
  return text.replace(/\\n|(?:\\0[0-7]{3})+/g, (escaped) =>
    escaped === "\\n" ? "\n" : Buffer.from(escaped.split("\\").slice(1).map(toByte)).toString(),
  );
}
