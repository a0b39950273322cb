import { PLACEHOLDER, type Span } from "./placeholders.js";

/** What follows a name that announces a secret. */
export interface Value {
  /** The start of the value, which is enough to judge it by. */
  text: string;
  isQuoted: boolean;
  /** No words follow the value in its line or field. */
  isLast: boolean;
  /** The value follows a word such as `Basic`, which is not hidden. */
  hasScheme: boolean;
  span(): Span;
}

const JUDGED_LENGTH = 200;
// What languages put around a string: a list, `Some(…)`, `b'…'`, `~c"…"`, `<<"…">>`, Go's `[]string{…}`.
const OPENING =
  /(?:\[\s{0,40}|<<|(?:Some|Optional|Secret\w{0,10})[([]|\[\]string\{|\(string\) (?:\(len=\d+\) )?|[bur]|~[cs]){0,2}("""|\\{0,3}["'`]|&quot;)|(?:Optional)?\[(?=[^\s\]]{1,4000}(?: [^\s\]]{1,4000})?\](?!\w))/y;
const SCHEME = /(?:basic|bearer|token|digest|negotiate|ntlm|api-?key|bot|ssws|oauth)[ \t]{1,20}(?=\S)/iy;
const IN_BRACES = /\{(?:[^}\n]|\}\}){1,200}\}(?=[;\s"']|$)/y;
// A bracket, comma or quote may be part of a password. It ends the value only if a new name or no more text follows.
const BARE_END =
  /\s|\\*["'`](?!\w)|<\/|(?:[&;,]|&amp;|%26|\\n)[A-Za-z_][\w.-]{0,40}(?: [A-Z]\w{1,20}){0,2}(?:=(?!=)|%3D|: )|$/;
const CLOSERS: Record<string, string> = { ")": "(", "]": "[", "}": "{", ">": "<" };

export function readValue(text: string, from: number, isElement: boolean): Value | undefined {
  let start = from;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = start;
    const match = pattern.exec(text);
    if (match) start = pattern.lastIndex;
    return match;
  };
  const quote = isElement ? undefined : take(OPENING)?.[1];
  const hasScheme = take(SCHEME) !== null;
  IN_BRACES.lastIndex = start;
  const braced = text[from - 1] === "=" ? IN_BRACES.exec(text)?.[0] : undefined;
  const lengthIn = (rest: string): number => {
    if (quote) return quotedLength(rest, quote);
    return isElement ? rest.search(/\]\]>|[<\n]|$/) : (braced?.length ?? bareLength(rest));
  };
  const head = text.slice(start, start + JUDGED_LENGTH);
  const length = lengthIn(head);
  if (length === 0) return undefined;
  return {
    text: head.slice(0, length),
    isQuoted: quote !== undefined || isElement,
    isLast: /^(?:[ \t]*(?:\n|$|#)|[,;)\]}>"']|\\n| \w+[:=])/.test(head.slice(length)),
    hasScheme,
    span: () => [start, start + (length < JUDGED_LENGTH / 2 ? length : lengthIn(text.slice(start)))],
  };
}

/** A string that was cut off ends with its line. */
function quotedLength(rest: string, quote: string): number {
  let at = 0;
  while (at < rest.length && rest[at] !== "\n" && !rest.startsWith(quote, at)) at += rest[at] === "\\" ? 2 : 1;
  return Math.min(at, rest.length);
}

/** The length of an unquoted value, without the punctuation of the text around it. */
function bareLength(rest: string): number {
  const word = rest.slice(0, rest.search(BARE_END));
  const closesItself = (at: number): boolean => {
    const opener = word.lastIndexOf(CLOSERS[word[at] as string] ?? " ", at);
    return opener >= 0 && word.indexOf(word[at] as string, opener) === at;
  };
  let end = word.length;
  while (end > 0 && word.length - end < 10 && /[)\]}>,;.:&]/.test(word[end - 1] as string) && !closesItself(end - 1))
    end -= 1;
  return end;
}

const NOTHING =
  /^(?:null|nil|none|undefined|true|false|yes|no|empty|blank|missing|required|invalid|incorrect|expired|unset|hidden|redacted|filtered|masked|protected|string|str|bytes|any)$/i;
const REFERENCE = /^(?:\$\{|\$\(|\{\{|#\{|\$[A-Za-z_]+$|%[A-Z_]+%$|\{[a-z_]*\}$|<[a-z_ -]+>$|%s$|[^\p{L}\p{N}]*$|x+$)/u;
const STARTS_HIDDEN = new RegExp(`^${PLACEHOLDER.source}`);

/** Whether this stands in for a value: nothing, a mask, or the variable that holds it. */
export function isStandIn(value: string, name: string): boolean {
  const word = value.replace(/^[[<*(]{1,10}|[\]>*)]{1,10}$/g, "");
  return value === name || NOTHING.test(word) || REFERENCE.test(value) || STARTS_HIDDEN.test(value);
}

/** A message about a field, as in `"password": "must contain a digit"`, or the code between two strings. */
export function isProse(value: string): boolean {
  if (/^(?:\s*\+\s|[,)]\s)/.test(value)) return true;
  return (
    /^[\p{L}\d ,.'%{}()-]+$/u.test(value) &&
    value.includes(" ") &&
    /\b(?:is|are|be|must|should|not|cannot|can|does|has|too|required|invalid|least)\b/i.test(value)
  );
}

/** Source code: a call, a member, or the start of a structure, whose fields are checked separately. */
export function isCode(value: string, isAssignment: boolean): boolean {
  if (!isAssignment && /^\(?[A-Za-z_]\w*(?:[._]\w+)+[([]|^[a-z]+\[\d+\]/.test(value)) return true;
  if (/^[A-Za-z_]+(?:(?:\.|::)[A-Za-z_]+)*[([{]["']?[A-Za-z_.]*(?:[)\]=:(]|$)/.test(value))
    return !isAssignment || /^[A-Za-z_.:()[\]{}"']+(?:=|$)/.test(value);
  if (/^(?:self|this|os|process|settings|config|conf|cfg|env|user|args|request|req)\.[A-Za-z_.]+$/.test(value))
    return true;
  return (
    !isAssignment &&
    /^[%&]?[\w.]*\{|(?:Error|Exception)$|^(?:passw(?:or)?d|credentials)$|^[a-z][A-Za-z_.]*(?:[A-Z]|[_.][a-z])(?:assword|oken|ecret|ey)$|^[A-Z]+(?:_[A-Z]+)+$/.test(
      value,
    )
  );
}

/** One word or a few, as people write names: `expired`, `LEFT_PAREN`, `orderId`. */
export function isWord(value: string): boolean {
  if (!/^[\p{L}_./ -]+$/u.test(value)) return false;
  const parts = value.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{L}+/gu) ?? [];
  return parts.every((part) => part.length <= 14) && value.length >= 3 * parts.length;
}

/** Not a word, number, time, version, address or place in a file. */
export function looksRandom(value: string, shortest: number): boolean {
  if (value.length < shortest || /\s/.test(value) || isWord(value.replace(/['()?!,:]/g, ""))) return false;
  return !/^(?:[\d.,:TZ+-]{1,30}[a-z]{0,2}|\w+:\/\/.*|[\w./-]+\.[a-z]{1,6}(?::\d+)*|[\w.$]+@[\da-f]{4,8})$/.test(value);
}

/** Whether the word after a possible switch is no value: another option, a file, or a test in a file. */
export function isOperand(word: string): boolean {
  return /^(?:-|\.{1,2}(?:\/|$)|[\w./-]+\.[a-z]{1,4}(?:$|:))/.test(word);
}
