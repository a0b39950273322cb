// Finds a known secret that a tool has changed or cut: in another case, escaped for a pattern, or with `...` in it. It
// matches runs of grams, which are substrings of eight characters.
import type { Span } from "./placeholders.js";
import { GRAM, roll, SLOTS, slot } from "./rolling-hash.js";
import { isWord } from "./values.js";

/** What escaping and quoting add, and the brackets of JUnit's diff. */
const SKIPPED = /[\\'"[\]]/g;
const SIGN = /[^\p{L}\p{N}]/u;
/** As `TestPassword` or `TEST_API_PASSWORD`. */
const IDENTIFIER = /^(?:\w{1,15}|(?=.*[-_])[\w-]{1,24})$/;
const ELLIPSIS = /\.\.\.|…/g;
/** A piece shorter than a gram counts only next to an ellipsis. */
const STUB_LENGTHS = [7, 6, 5, 4];

// Flags for each gram. Plain words prove nothing: `test_token` is no piece of the secret `test-token-8f3k2j9d`.
const RANDOM = 1;
const FIRST = 2;
const LAST = 4;
/** The first gram of a value that cannot be a name in code, so that the whole value is a secret in any spelling. */
const FIRST_OF_PHRASE = 8;

/** Converts to lower case, with a dash for each punctuation mark. */
function fold(text: string): string {
  return text
    .replace(SKIPPED, "")
    .replace(/[A-Z]+/g, (letters) => letters.toLowerCase())
    .replace(/[^a-z\d\x80-\uffff]/g, "-");
}

/** 0 for a character that is skipped. */
const FOLDED_CODES = Uint8Array.from({ length: 128 }, (_, code) => fold(String.fromCharCode(code)).charCodeAt(0));

export function createPieceFinder(values: string[]): (text: string, seeksCuts: boolean) => Span[] {
  const grams = gramsOf(values);
  const filter = new Uint8Array(SLOTS);
  for (const gram of grams.keys()) {
    let hash = 0;
    for (let at = 0; at < GRAM; at++) hash = roll(hash, gram.charCodeAt(at));
    filter[slot(hash)] = 1;
  }
  const findStubs = createStubFinder(values);
  const places = new Int32Array(GRAM);
  return (text, seeksCuts) => {
    const spans = seeksCuts ? findStubs(text) : [];
    // A piece is a run of known grams.
    let [start, end, seen] = [-1, 0, 0];
    const close = (): void => {
      const span = withoutSigns(text, start, end);
      if (seen & RANDOM || (seen & FIRST_OF_PHRASE && seen & LAST) || (seeksCuts && isCut(text, span, seen)))
        spans.push(span);
      [start, seen] = [-1, 0];
    };
    for (let at = 0, count = 0, hash = 0; at < text.length; at++) {
      const raw = text.charCodeAt(at);
      const code = raw < 128 ? (FOLDED_CODES[raw] as number) : raw;
      if (code === 0) continue;
      places[count++ % GRAM] = at;
      hash = roll(hash, code);
      const from = places[count % GRAM] as number;
      const known = filter[slot(hash)] && count >= GRAM ? grams.get(fold(text.slice(from, at + 1))) : undefined;
      if (known !== undefined) [start, end, seen] = [start < 0 ? from : start, at + 1, seen | known];
      else if (start >= 0) close();
    }
    if (start >= 0) close();
    return spans;
  };
}

function gramsOf(values: string[]): Map<string, number> {
  const grams = new Map<string, number>();
  for (const value of values) {
    const [folded, random] = [fold(value), withoutWords(value.replace(SKIPPED, ""))];
    for (let at = 0; at + GRAM <= folded.length; at++) {
      const gram = folded.slice(at, at + GRAM);
      let known = grams.get(gram) ?? 0;
      if (!(known & RANDOM) && isRandom(random.slice(at, at + GRAM))) known |= RANDOM;
      if (at === 0) known |= IDENTIFIER.test(value) ? FIRST : FIRST | FIRST_OF_PHRASE;
      if (at + GRAM === folded.length) known |= LAST;
      grams.set(gram, known);
    }
  }
  return grams;
}

/** Replaces punctuation, words and small numbers with spaces, which leaves what looks random. */
function withoutWords(value: string): string {
  const blank = (part: string): string => " ".repeat(part.length);
  const isPlain = (part: string): boolean =>
    /^(?:[a-z]{1,2}|\d{1,5})$/.test(part) || isWord(part.replace(/\d{1,4}$/, ""));
  return value
    .replace(/[\p{L}\p{N}]+/gu, (part) => (isPlain(part) ? blank(part) : part))
    .replace(/(?<![a-z])[a-z]{7,14}(?![a-z])|[^\p{L}\p{N}]+/gu, blank);
}

/** Needs three different characters, so that `00000000` does not count. */
function isRandom(part: string): boolean {
  return new Set(part.replaceAll(" ", "")).size >= 3;
}

function withoutSigns(text: string, start: number, end: number): Span {
  let [from, to] = [start, end];
  while (from < to - 1 && SIGN.test(text[from] as string)) from += 1;
  while (from < to - 1 && SIGN.test(text[to - 1] as string)) to -= 1;
  return [from, to];
}

/** Whether a piece is a value's start before an ellipsis, or its end after one. */
function isCut(text: string, [start, end]: Span, seen: number): boolean {
  if (seen & FIRST && /^[\W_]{0,2}(?:\.\.\.|…)/.test(text.slice(end, end + 5))) return true;
  return (seen & LAST) > 0 && /(?:\.\.\.|…)[\W_]{0,2}$/.test(text.slice(Math.max(0, start - 5), start));
}

function createStubFinder(values: string[]): (text: string) => Span[] {
  const [starts, ends] = [new Set<string>(), new Set<string>()];
  for (const value of values) {
    const random = withoutWords(value);
    for (const length of STUB_LENGTHS) {
      if (isRandom(random.slice(0, length))) starts.add(value.slice(0, length));
      if (isRandom(random.slice(-length))) ends.add(value.slice(-length));
    }
  }
  return (text) => {
    const spans: Span[] = [];
    if (!text.includes("...") && !text.includes("…")) return spans;
    for (const { 0: dots, index } of text.matchAll(ELLIPSIS)) {
      const after = index + dots.length;
      for (const length of STUB_LENGTHS) {
        if (length <= index && starts.has(text.slice(index - length, index))) spans.push([index - length, index]);
        const stub = text.slice(after, after + length);
        if (ends.has(stub)) spans.push([after, after + stub.length]);
      }
    }
    return spans;
  };
}
