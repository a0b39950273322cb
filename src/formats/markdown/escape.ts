// Keeps text from a build inert in the Markdown of GitHub and GitLab.

import type { ShellName } from "../../model/options.js";
import { oneLine, printable, truncate } from "../../text/clean.js";
import { anyOf } from "../../text/patterns.js";

const LONGEST_TEXT = 1000;

/** Text that GitHub or GitLab would not show literally. */
const MARKUP = anyOf(
  [
    /[`@]/, // code, mentions, e-mail addresses
    /\\[!-/:-@[-`{-~]|\\$/, // escapes
    /<[A-Za-z/!?]/, // HTML and autolinks
    /&[\w#]/, // entities, epics
    /\]\(|\[[\^[+]|\{[+-]|-\]/, // links, footnotes, wiki links, inline diffs
    /:\/\/|www\.|mailto:|xmpp:/, // bare links
    /\*\S.*\*|~\S.*~|\$.*\$/, // emphasis, strikethrough, maths
    /(?<![\p{L}\p{N}])_.*_/u, // emphasis
    /#\d|#$|\bGH-\d|(?<!\w)(?:[!$]\d|%[\d"]|~[\w"])|\w!\d/, // references
    /\b(?=\d{0,40}[a-f])[\da-f]{7,40}\b/, // commits
    /(?<!\w):[a-z\d_+-]+:/, // emoji
  ],
  "iu",
);

export function code(text: string): string {
  const content = truncate(oneLine(text), LONGEST_TEXT) || " ";
  const fence = "`".repeat(longestBacktickRun(content) + 1);
  const padding = content.startsWith("`") || content.endsWith("`") ? " " : "";
  return `${fence}${padding}${content}${padding}${fence}`;
}

/** For the middle of a line: bare when it would be shown unchanged, and otherwise in a code span. */
export function inline(text: string): string {
  const content = truncate(oneLine(text), LONGEST_TEXT);
  return MARKUP.test(content) ? code(content) : content;
}

/** For the start of a list item, where much more is syntax. */
export function itemText(text: string): string {
  return /^\s*\p{L}/u.test(oneLine(text)) ? inline(text) : code(text);
}

export function shellBlock(command: string, shell: ShellName = "sh"): string {
  const line = printable(command);
  const fence = "`".repeat(Math.max(3, longestBacktickRun(line) + 1));
  // GitLab takes a line that starts with a slash for a quick action, so indent it.
  return `${fence}${shell === "sh" ? "bash" : shell}\n${line.startsWith("/") ? " " : ""}${line}\n${fence}`;
}

/** Lines as they were printed. */
export function textBlock(lines: string[]): string {
  // Indent a leading slash, as in `shellBlock`.
  const text = lines.map((line) => truncate(printable(line), LONGEST_TEXT).replace(/^\//, " /")).join("\n");
  const fence = "`".repeat(Math.max(3, longestBacktickRun(text) + 1));
  return `${fence}text\n${text}\n${fence}`;
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
