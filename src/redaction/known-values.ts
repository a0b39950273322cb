// Finds the values that are known to be secret, in any of their usual encodings.

import escapeStringRegexp from "escape-string-regexp";
import { cleanText } from "../text/clean.js";
import { unique } from "../text/order.js";
import { createPieceFinder } from "./pieces.js";
import type { Span } from "./placeholders.js";
import { GRAM, roll, SLOTS, slot } from "./rolling-hash.js";

/** A shorter value would match ordinary words. */
export const SHORTEST_SECRET = GRAM;
/** A longer value is searched for in parts, which limits the work at each position of a text. */
const LONGEST_PART = 64;

// Hiding these common words would make messages unreadable, and would also reveal that they are the secret.
const NO_SECRET = /^(?:password|passphrase|undefined|disabled|required|optional|<SECRET(?:-\d+)?>)$/i;
/** A word such as `postgres`, which is the password in many CI jobs, and also a package, a folder and a profile. */
const PLAIN_WORD = /^(?=.{0,14}$)[A-Za-z][a-z]+(?:[-_][a-z]+)?$/;
/** A name such as `postgres16` or `order-service`. */
const NAME = /^(?=.{0,24}$)[A-Za-z][a-z]{1,13}(?:(?:[-_][a-z]|[A-Z])[a-z]{1,13}){0,2}[-_]?\d{0,4}$/;
/** A path such as `/home/ci/keys/deploy.json`, whose folders also appear in other paths. */
const PATH = /^(?:~|\.{1,2}|[A-Z]:|\/(?:[a-z_]{2,12}|Users))[\\/]/;
const ENDS_IN_ESCAPE = /(?:\\[nrt]|%[\dA-F]{2}|\\u[\da-f]{4})$/i;

/** The kind of text. A redacted command must still run, and a redacted name must still lead to its file or class. */
export type TextKind = "prose" | "command" | "name";

/** The values that are not hidden in each kind of text. */
const STAYS: Record<TextKind, RegExp | undefined> = { prose: undefined, command: PLAIN_WORD, name: NAME };

/** Finds these values in a text, in a time that does not depend on how many there are. */
export function createValueFinder(secrets: string[]): (text: string, kind: TextKind) => Span[] {
  const values = unique(secrets)
    .map((secret) => cleanText(secret).trim())
    .filter(isWorthHiding);
  if (values.length === 0) return () => [];
  const findExact = createExactFinder(values.flatMap(spellings));
  const unlikeNames = values.filter((it) => !NAME.test(it) && !PATH.test(it));
  // In a finding's ID, a run of punctuation becomes one dash.
  const findPieces = createPieceFinder(
    unlikeNames.flatMap((it) => [...spellings(it), it.replace(/[^\w./-]+|[./]/g, "-")]),
  );
  return (text, kind) => {
    if (text.length < SHORTEST_SECRET) return [];
    const isSecret = (span: Span): boolean => !STAYS[kind]?.test(text.slice(...span)) && !isPartOfName(text, ...span);
    return findExact(text)
      .filter(isSecret)
      .concat(findPieces(text, kind === "prose"));
  };
}

function createExactFinder(spelled: string[]): (text: string) => Span[] {
  const values = new Set(spelled.flatMap(partsOf));
  const lengthsByEnd = new Map<number, Set<number>>();
  const filter = new Uint8Array(SLOTS);
  for (const value of values) {
    let hash = 0;
    for (let at = value.length - GRAM; at < value.length; at++) hash = roll(hash, value.charCodeAt(at));
    lengthsByEnd.set(hash, (lengthsByEnd.get(hash) ?? new Set<number>()).add(value.length));
    filter[slot(hash)] = 1;
  }
  return (text) => {
    const spans: Span[] = [];
    for (let end = 1, hash = 0; end <= text.length; end++) {
      hash = roll(hash, text.charCodeAt(end - 1));
      if (filter[slot(hash)] === 0) continue;
      for (const length of lengthsByEnd.get(hash) ?? [])
        if (length <= end && values.has(text.slice(end - length, end))) spans.push([end - length, end]);
    }
    return spans;
  };
}

function isWorthHiding(value: string): boolean {
  return value.length >= SHORTEST_SECRET && !NO_SECRET.test(value);
}

/** A value as it is, line by line, and encoded for a URL, a form, a quoted string, XML, Base64 and a pattern. */
function spellings(value: string): string[] {
  const all = [
    value,
    ...value.split("\n").map((line) => line.trim()),
    encodeURIComponent(value.toWellFormed()),
    new URLSearchParams({ v: value }).toString().slice("v=".length),
    JSON.stringify(value).slice(1, -1),
    ...[value, Buffer.from(value).toString("latin1")].map((it) => it.replace(/[\x80-\uffff]/g, pythonEscape)),
    value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
    Buffer.from(value).toString("base64").replace(/=+$/, ""),
    ...(PLAIN_WORD.test(value) ? [] : [escapeStringRegexp(value), value.replaceAll("-", "\\-")]),
  ];
  return unique(all).filter(isWorthHiding);
}

/** Escapes as pytest does in the name of a test with parameters, and as Python does in bytes. */
function pythonEscape(character: string): string {
  const digits = character.charCodeAt(0).toString(16);
  return digits.length === 2 ? `\\x${digits}` : `\\u${digits.padStart(4, "0")}`;
}

function partsOf(value: string): string[] {
  const count = Math.ceil(value.length / LONGEST_PART);
  return Array.from({ length: count }, (_, at) =>
    at === count - 1 ? value.slice(-LONGEST_PART) : value.slice(at * LONGEST_PART, (at + 1) * LONGEST_PART),
  );
}

/** Whether a value that looks like a name is only part of a longer word, a class name or a path, and so no secret. */
function isPartOfName(text: string, start: number, end: number): boolean {
  const value = text.slice(start, end);
  if (!NAME.test(value)) return false;
  const before = text.slice(Math.max(0, start - 40), start).replace(ENDS_IN_ESCAPE, " ");
  const after = text.slice(end, end + 4);
  if (PLAIN_WORD.test(value) && (/[\p{L}\p{N}][_-]?$/u.test(before) || /^[_-]?[\p{L}\p{N}]/u.test(after))) return true;
  // `app/postgres` and `app:postgres` do not count, since they may be a user and a password.
  return (
    /^(?:(?:[./]|::)[\p{L}_]|\/[.\d*]|:\/\/|:\d)/u.test(after) ||
    /(?:\p{L}\.|::|(?:\.|\/[\w.-]+)\/|\\[\w.-]+\\)$/u.test(before) ||
    (/(?:^|\s):(?:[\w-]+:)*$/.test(before) && /^:\p{L}/u.test(after))
  );
}
