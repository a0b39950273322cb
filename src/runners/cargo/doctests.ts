import { unique } from "../../text/order.js";

/** `src/lib.rs - cart::total (line 12)` */
const NAME = /^(.+?) - (?:(.*) )?\(line (\d+)\)$/;
/** More than this many would make a command that nobody can read. */
const MOST_SKIPS = 5;

export interface Doctest {
  /** From the workspace's root. */
  file: string;
  /** Empty for a crate's own documentation. */
  item: string;
  /** Of the opening fence. */
  line: number;
  /** The name without the line number, which changes with any edit above it. */
  stem: string;
}

export function parseDoctest(name: string): Doctest | undefined {
  const [, file, item = "", line] = NAME.exec(name) ?? [];
  return file ? { file, item, line: Number(line), stem: name.slice(0, name.lastIndexOf("(line ")) } : undefined;
}

/**
 * rustdoc splits a filter at blanks, so one word of the name selects the doctest, and `--skip` drops the others that
 * hold that word.
 */
export function doctestFilter(name: string, all: string[]): string[] {
  const choices = wordsOf(name).map((word) => {
    const others = all.filter((it) => it !== name && it.includes(word));
    // No word can skip line 5 without also skipping line 15 of the same item.
    const words = others.map((other) => wordsOf(other).find((it) => !name.includes(it)));
    return { word, skips: unique(words.filter((it) => it !== undefined)), isExact: !words.includes(undefined) };
  });
  const { word, skips } =
    choices.find((it) => it.isExact && it.skips.length <= MOST_SKIPS) ??
    choices.reduce((best, it) => (it.skips.length < best.skips.length ? it : best));
  return [word, ...skips.flatMap((skip) => ["--skip", skip])];
}

/** The words that can select a doctest. Those that survive an edit come first. */
function wordsOf(name: string): string[] {
  const { file = name, item = "", line } = parseDoctest(name) ?? {};
  const longest = (text: string): string => text.split(/\s+/).reduce((a, b) => (b.length > a.length ? b : a));
  return [longest(item), longest(file), line ? `${line})` : ""].filter((word) => /^[^-]/.test(word));
}
