// biome-ignore-all lint/suspicious/noControlCharactersInRegex: removing them is this file's job

const ESCAPE_SEQUENCE = /\x1b(?:\[[0-?]{0,40}[ -/]{0,4}[@-~]|\][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)|[()][0-9A-B])/g;
// Bidirectional overrides are removed too, since they make a terminal or a page show other text than is there.
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/g;

export function stripColors(text: string): string {
  return text.includes("\x1b") ? text.replace(ESCAPE_SEQUENCE, "") : text;
}

/** Text without colour codes and control characters. Tabs and line feeds stay. */
export function cleanText(text: string): string {
  if (text.search(CONTROL) < 0) return text;
  return stripColors(text).replace(/\r\n?/g, "\n").replace(CONTROL, "");
}

export function oneLine(text: string): string {
  return cleanText(text)
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

export function firstLine(text: string): string {
  return (text.trimStart().split("\n", 1)[0] ?? "").trim();
}

/** A part of `text` that splits no surrogate pair. */
export function sliceWhole(text: string, start: number, end: number): string {
  return text.slice(start, end).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
}

/** At most `limit` characters, the last of them an ellipsis if any were cut. */
export function truncate(text: string, limit: number): string {
  return text.length <= limit ? text : `${sliceWhole(text, 0, limit - 1)}…`;
}

/** Copies a text that is to be kept, since a substring keeps alive the whole chunk that it was cut from. */
export function detach(text: string): string {
  return ` ${text}`.slice(1);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Puts a command on one line and keeps every space, since spaces inside quotes matter. */
export function printable(text: string): string {
  return cleanText(text).replace(/[\n\u2028\u2029]/g, " ");
}

export function lastLines(text: string, count = 10): string {
  return text.trim().split("\n").slice(-count).join("\n");
}

/** `a, b and 3 more` */
export function listSome(names: string[], most: number): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}
