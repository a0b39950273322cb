// Learns the prefix that a CI system, a container or a logger puts before each line of one stream, from one such line.
import { stripColors } from "../../text/clean.js";

export interface LearntPrefix {
  /** Matches the prefix of this stream's lines, whatever their time. */
  own: RegExp;
  /** Matches the same prefix around another name, as of another container or branch. */
  sibling?: RegExp;
  /** The prefix opens a string, as in a log of JSON records. */
  isQuoted: boolean;
}

const CALENDAR = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Mon|Tue|Wed|Thu|Fri|Sat|Sun|AM|PM|am|pm|ms";
const CHANNEL = "stdout|stderr|out|err|error|info|warn|warning";
const NUMBER = String.raw`\d+(?:[.,:]\d+)*(?:[.,]\d+)?`;
const DURATION = `(?:${NUMBER}(?:ms|[hms])){1,3}`;
const PARTS = new RegExp(
  [
    `(?<calendar>(?:${CALENDAR})(?![A-Za-z]))`,
    `(?<channel>(?:${CHANNEL}|${CHANNEL.toUpperCase()})(?![\\w-]))`,
    // The digits in `api-2`, `jdk1.8`, `[JDK 17]` and `#12` tell streams apart. Other digits are times or line numbers.
    String.raw`(?<name>[A-Za-z]{2}(?:\w|[.-](?=\w))*(?: \(?\d{1,2}(?:\.\d{1,2})?(?=[\]),]))?|#\d+)`,
    `(?<duration>${DURATION}(?![A-Za-z]))`,
    `(?<number>${NUMBER})`,
    "(?<flag>[A-Za-z])",
    String.raw`(?<blank>[ \t]+)`,
    ".",
  ].join("|"),
  "gs",
);
const VARYING = {
  calendar: "[A-Za-z]{2,3}",
  channel: "[A-Za-z]{3,7}",
  number: ` {0,8}${NUMBER}`,
  duration: ` {0,8}${DURATION}`,
  flag: "[A-Za-z ]",
  // A column may be padded, or hold a flag on some lines.
  blank: String.raw`(?:[A-Za-z]?[ \t]{1,80}|[A-Za-z])`,
};
/** An arrow that marks some of a stream's lines, where the others have blanks. */
const ARROW = /^=+>(?= \w)/;
const DELIMITER = /[[\]|\t:>]/;
const ANY_NAME = String.raw`[^[\]|\t]{1,120}?`;

const isCount = (kind?: string): boolean => kind === "number" || kind === "duration";

export function learnPrefix(prefix: string): LearntPrefix {
  const body = prefix.trimEnd();
  const gap = prefix.slice(body.length);
  // Only this much of the last gap belongs to the prefix. The rest is the line's own indentation.
  const end = gap && `(?:${gap}|${body ? String.raw`\+|` : ""}$)`;
  const parts = [...body.replace(ARROW, "").trimStart().matchAll(PARTS)].map(({ 0: text, groups = {} }) => {
    const kind = Object.keys(groups).find((key) => groups[key] !== undefined);
    const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    // A line from stderr may have `error` or `stderr` in place of the stream's name.
    const fixed = kind === "name" ? `(?:${literal}|error|stderr)` : literal;
    return { text, kind, pattern: VARYING[kind as keyof typeof VARYING] ?? fixed };
  });
  const start = body ? String.raw`^\ufeff?(?:=+>)?[ \t]{0,80}` : "^";
  const isQuoted = prefix.endsWith('"');
  const own = new RegExp(start + parts.map(({ pattern }) => pattern).join("") + end);
  const first = parts.findIndex(({ kind }) => kind === "name");
  if (first < 0 || !(DELIMITER.test(prefix) || parts.some(({ kind }) => isCount(kind)))) return { own, isQuoted };
  const last = parts.findLastIndex(({ kind }) => kind === "name");
  const closer = parts.findIndex(({ text, kind }, at) => at > last && (DELIMITER.test(text) || isCount(kind)));
  const patternOf = (some: typeof parts): string => some.map(({ pattern }) => pattern).join("");
  // Everything between the first name and the last may differ too, except the delimiters.
  const names = parts.slice(first, last + 1).filter(({ text }) => /[[\]|\t]/.test(text));
  const middle = [ANY_NAME, ...names.map(({ pattern }) => `${pattern}(?:${ANY_NAME})?`)].slice(0, 4).join("");
  const name = parts[first]?.text.startsWith("#") && first === last ? String.raw`#\d+ ` : middle;
  const after = patternOf(parts.slice(closer < 0 ? last + 1 : closer));
  return { own, isQuoted, sibling: new RegExp(start + patternOf(parts.slice(0, first)) + name + after + end) };
}

/** The lines of a JSON string, given the text after its opening quote. */
export function unquote(rest: string): string[] {
  const [body] = /^(?:[^"\\]|\\.)*/.exec(rest) as RegExpExecArray;
  try {
    const text = stripColors(JSON.parse(`"${body}"`)).replace(/\n$/, "");
    return text.split("\n").map((line) => line.trimEnd());
  } catch {
    // Its escapes are not those of JSON.
    return [body];
  }
}
