import { SHORTEST_SECRET } from "./known-values.js";
import type { Span } from "./placeholders.js";
import { certaintyOf, isSecretName } from "./secrets.js";
import { isCode, isOperand, isProse, isStandIn, isWord, looksRandom, readValue, type Value } from "./values.js";

const KEYWORD = /secret|token|pass|pwd|credential|key|auth|jwt|[._-]pat\b|sess|cookie|sonar[._]login/gi;
const NAME_CHARACTER = /[\w.-]/;
const LONGEST_NAME = 100;

/** How a name is joined to its value: `name=…`, `name: …`, `--name …`, or loosely, as prose and lists also do. */
type Notation = "assignment" | "field" | "option" | "loose";

const QUOTE = String.raw`(?:\\{0,3}["'\x60]|&quot;)`;
const ASSIGNS = String.raw`${QUOTE}?\]?(?:: ?&?[A-Za-z]{3,10})?[ \t]{0,40}(?:=>|:=|=|:)`;
const NEXT_LINE = String.raw`[ \t]{0,40}\n[ \t]{0,80}`;
const NOTATIONS: [Notation, RegExp][] = [
  // On the next line: a string after `password =`, `password = (` or `password = \`; a string of several lines; YAML
  ["field", new RegExp(String.raw`${ASSIGNS}[ (\[\\]{0,4}${NEXT_LINE}(?=[bur]?${QUOTE})`, "y")],
  ["field", new RegExp(String.raw`${ASSIGNS} ?(?:"""|'''|\x60|<<[~-]?[A-Z]{1,20})\\?${NEXT_LINE}`, "y")],
  ["field", /(?<=^[ \t-]{0,80}[\w.-]{1,200})(?::|[ \t]{0,40}= ?\\)[ \t]{0,40}\n[ \t]{1,80}(?=[^\s:]{1,4000}$)/my],
  ["loose", new RegExp(String.raw`(?:${QUOTE},|\()${NEXT_LINE}(?=${QUOTE})`, "y")],
  ["assignment", /=(?![=>~\s])|%3D/iy],
  // `<password>`, `<entry key="password">`, `name="password" value=`, and the same in JSON and YAML
  ["field", /(?:["']|(?: [\w:]{1,20}="[^"\n]{0,100}"){0,3})>\s{0,40}(?:<!\[CDATA\[|(?=[^<>]{1,8000}<\/))/y],
  [
    "field",
    new RegExp(String.raw`(?:${QUOTE},?|,(?= value=))?\s{1,40}${QUOTE}?value${QUOTE}? ?[:=] ?|",\s?"value":`, "iy"),
  ],
  // A type before the value, and YAML's block
  ["field", /: ?&?[A-Za-z]{3,10} = |: [|>][+-]?\n[ \t]{1,40}/y],
  ["field", new RegExp(String.raw`${QUOTE}?(?:>>|\])?[ \t]{0,40}(?:=>|:=|->|=(?![=~])|:(?!:))[ \t]{0,40}`, "y")],
  [
    "loose",
    new RegExp(String.raw`(?:${QUOTE}?(?:>>)?, ?|\(| [=!]==? )(?=(?:<<|[bu]|~c)?${QUOTE})|(?: is)? {1,40}`, "y"),
  ],
];
const COOKIES = new RegExp(String.raw`(?:${QUOTE}?(?::|=| =>)|${QUOTE},) ?\[?${QUOTE}?(?=[\w.-]{1,100}=)`, "y");
const COOKIE = /(?:; ?)?([\w.-]{1,100})="?([^\s;"'\\<>\]]*)"?/dy;

/** Values that the text itself calls a password, key or token, in the notation of any language. */
export function findLabelled(text: string): Span[] {
  const spans: Span[] = [];
  KEYWORD.lastIndex = 0;
  for (let match = KEYWORD.exec(text); match; match = KEYWORD.exec(text)) {
    let [start, end] = [match.index, KEYWORD.lastIndex];
    while (match.index - start < LONGEST_NAME && NAME_CHARACTER.test(text[start - 1] ?? "")) start -= 1;
    while (NAME_CHARACTER.test(text[end] ?? "")) end += 1;
    KEYWORD.lastIndex = end;
    if (end - start > 2 * LONGEST_NAME) continue;
    if (/cookie$/i.test(text.slice(start, end))) {
      KEYWORD.lastIndex = addCookies(text, end, spans);
      continue;
    }
    const span = secretAfter(text, start, end);
    if (!span) continue;
    spans.push(span);
    KEYWORD.lastIndex = span[1];
  }
  return spans;
}

/** Adds the secret values of a Cookie header, and returns where the header ends. */
function addCookies(text: string, nameEnd: number, spans: Span[]): number {
  COOKIES.lastIndex = nameEnd;
  if (!COOKIES.test(text)) return nameEnd;
  let end = COOKIES.lastIndex;
  COOKIE.lastIndex = end;
  for (let cookie = COOKIE.exec(text); cookie; cookie = COOKIE.exec(text)) {
    const [, name = "", value = ""] = cookie;
    const isAttribute = /^(?:path|domain|expires|max-age|samesite)$/i.test(name);
    if (!isAttribute && value.length >= SHORTEST_SECRET && (isSecretName(name) || !isWord(value)))
      spans.push(cookie.indices?.[2] as Span);
    end = COOKIE.lastIndex;
  }
  return end;
}

function secretAfter(text: string, start: number, end: number): Span | undefined {
  const name = text.slice(start, end).replace(/^-D/, "");
  const certainty = certaintyOf(name);
  if (!certainty && !(text[end] === "=" && isSecretName(name))) return undefined;
  for (const [kind, pattern] of NOTATIONS) {
    pattern.lastIndex = end;
    const link = pattern.exec(text)?.[0];
    if (link === undefined) continue;
    const notation = /^--?[a-z]/.test(name) && kind === "loose" ? "option" : kind;
    const value = readValue(text, pattern.lastIndex, link.includes(">") && !/[=-]>|: >/.test(link));
    const before = text.slice(Math.max(0, start - 20), start);
    if (!value || isStandIn(value.text, name)) return undefined;
    return isSecret(value, { name, isCertain: certainty === "certain", notation, link, before })
      ? value.span()
      : undefined;
  }
  return undefined;
}

interface Label {
  name: string;
  isCertain: boolean;
  notation: Notation;
  /** The characters between name and value. */
  link: string;
  before: string;
}

function isSecret(value: Value, { name, isCertain, notation, link, before }: Label): boolean {
  const { text, isQuoted, isLast, hasScheme } = value;
  if (isProse(text) || (!isQuoted && isCode(text, notation === "assignment"))) return false;
  // `PWD=/…` is the shell's working folder, and `PASS` is a test's verdict.
  if ((name === "PWD" && text.startsWith("/")) || (name === "PASS" && notation !== "assignment")) return false;
  const isLong = text.length >= (isCertain ? 3 : SHORTEST_SECRET);
  if (hasScheme) return !isWord(text) || isLast;
  if (notation === "assignment") return isLong;
  if (notation === "option") return isLong && !isOperand(text) && !/^(?:option|flag|argument|parameter)s?$/.test(text);
  if (notation === "loose" && /^[A-Za-z:]+=[^=]/.test(text)) return false;
  if (notation === "loose")
    return (name === "PASSWORD" && isQuoted) || looksRandom(text, isCertain ? SHORTEST_SECRET : 16);
  if (isQuoted) return isCertain ? isLong : isLong && !isWord(text);
  // `Test.checksPassword:42`, `org.shop:token:1.2` and `src/auth:12` are locations.
  if (link === ":" && (/[:/]$/.test(before) || /^[\d.:]+$|^\w+:/.test(text))) return false;
  // In `self.password = password`, the value is another variable.
  if (/^(?:self|this)\./.test(name)) return false;
  if (looksRandom(text, isCertain ? 5 : SHORTEST_SECRET)) return true;
  // A plain word is a secret in a configuration file, but not in "Invalid password: …" or after the name of a test.
  const isSentence =
    /\b(?:invalid|wrong|bad|missing|incorrect|unknown|no|the|for|of|a) $/i.test(before) || /test/i.test(name);
  return isCertain && isLong && isLast && !isSentence;
}
