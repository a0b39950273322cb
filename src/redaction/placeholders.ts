/** A part of a text that is to be hidden. */
export type Span = [start: number, end: number];

export const SECRET = "<SECRET>";
export const PLACEHOLDER = /<(?:SECRET|EMAIL|PATH)(?:-\d{1,9})?>/;

const COMPARES = /expect|assert|actual|equal|match|differ|want|instead|\b(?:got|but|not|left|vs)\b|[=!]=|≠|^[-+] /im;

export function compares(text: string): boolean {
  return COMPARES.test(text);
}

/**
 * Makes the placeholders for one text. If the text compares things, different values must not read the same, so the
 * second is `<SECRET-2>`. The number is the order of appearance, and reveals nothing about the value.
 */
export function createLabeller(text: string, kind: "SECRET" | "EMAIL" | "PATH"): (value: string) => string {
  if (!compares(text)) return () => `<${kind}>`;
  // A saved report may already hold placeholders, so numbering goes on after those.
  let last = 0;
  for (const [, number = 1] of text.matchAll(new RegExp(`<${kind}(?:-(\\d{1,9}))?>`, "g")))
    last = Math.max(last, Number(number));
  const numbers = new Map<string, number>();
  return (value) => {
    const number = numbers.get(value) ?? ++last;
    numbers.set(value, number);
    return number === 1 ? `<${kind}>` : `<${kind}-${number}>`;
  };
}

/** Spans that touch or overlap are one secret. With `keepsLines`, each of its lines gets a placeholder. */
export function hideSpans(text: string, spans: Span[], { keepsLines = false } = {}): string {
  if (spans.length === 0) return text;
  const joined: Span[] = [];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    const previous = joined.at(-1);
    if (previous && start <= previous[1]) previous[1] = Math.max(previous[1], end);
    else joined.push([start, end]);
  }
  const label = createLabeller(text, "SECRET");
  let result = "";
  let copied = 0;
  for (const [start, end] of joined) {
    const value = text.slice(start, end);
    const placeholder = PLACEHOLDER.exec(value)?.[0] === value ? value : label(value);
    result += text.slice(copied, start) + (keepsLines ? value.replace(/[^\n]+/g, placeholder) : placeholder);
    copied = end;
  }
  return result + text.slice(copied);
}
