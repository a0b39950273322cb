// The one parser of other tools' command lines. A runner describes its tool's flags in a table.
import { parseArgs } from "node:util";
import { memoize } from "../text/memoize.js";

/** Names are long ones, without dashes. `test-name` also stands for `testName`. */
export interface FlagTable {
  /** Those that take one value. */
  values: string[];
  /** Those that take every word up to the next flag. */
  lists?: string[];
  /** The long name of each letter that has one. */
  letters?: Record<string, string>;
  /** Long names may have one dash, as in Go, so letters do not cluster. */
  oneDash?: boolean;
}

export interface Flag {
  /** In kebab case. It is empty for a positional argument, and `--` for that separator. */
  name: string;
  /** Its first value. A positional argument is its own value. */
  value?: string;
  /** As they were given. A letter from a cluster gets a dash of its own. */
  words: string[];
}

type Options = Record<string, { type: "string" | "boolean"; short?: string }>;

// Each failed test gets a command, so one command line may be parsed thousands of times.
const parsers = new WeakMap<FlagTable, (wordsAsJson: string) => Flag[]>();

/** A flag that the table lacks takes a value only after `=`. Every word after `--` is positional. */
export function parseFlags(words: string[], table: FlagTable): Flag[] {
  let parser = parsers.get(table);
  if (!parser) {
    const options = optionsOf(table);
    parser = memoize((json) => parse(JSON.parse(json), table, options));
    parsers.set(table, parser);
  }
  return parser(JSON.stringify(words)).map(({ name, value, words }) => ({ name, value, words: [...words] }));
}

function optionsOf({ values, lists = [], letters = {} }: FlagTable): Options {
  const options: Options = Object.create(null);
  for (const name of [...values, ...lists]) options[kebab(name)] = { type: "string" };
  for (const [short, name] of Object.entries(letters))
    options[kebab(name)] = { type: options[kebab(name)]?.type ?? "boolean", short };
  return options;
}

function parse(words: string[], { lists = [], oneDash }: FlagTable, options: Options): Flag[] {
  const args = words.map((word) =>
    word.replace(oneDash ? /^--?(\w[^=]+)/ : /^--(\w[^=]*)/, (_, name: string) => `--${kebab(name)}`),
  );

  const flags: Flag[] = [];
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  for (const [at, token] of tokens.entries()) {
    const word = words[token.index] as string;
    const last = flags.at(-1);
    if (token.kind === "option-terminator") flags.push({ name: "--", words: [word] });
    else if (token.kind === "option") {
      const isClustered = [tokens[at - 1], tokens[at + 1]].some((it) => it?.index === token.index);
      const own = isClustered ? token.rawName + (token.inlineValue ? token.value : "") : word;
      const next = token.inlineValue === false ? words[token.index + 1] : undefined;
      const inline = token.inlineValue && !token.rawName.startsWith("--") ? token.value.replace(/^=/, "") : token.value;
      flags.push({ name: token.name, value: next ?? inline, words: next === undefined ? [own] : [own, next] });
    } else if (last && lists.some((name) => kebab(name) === last.name)) last.words.push(word);
    else flags.push({ name: "", value: word, words: [word] });
  }
  return flags;
}

const kebab = memoize((name: string) => name.replace(/(?<=[a-z])[A-Z]/g, (letter) => `-${letter.toLowerCase()}`));

export function onlyFlags(flags: Flag[], ...names: string[]): Flag[] {
  const wanted = names.map(kebab);
  return flags.filter(({ name }) => wanted.includes(name));
}

export function withoutFlags(flags: Flag[], ...names: string[]): Flag[] {
  const unwanted = names.map(kebab);
  return flags.filter(({ name }) => !unwanted.includes(name));
}

export function hasFlag(flags: Flag[], ...names: string[]): boolean {
  return onlyFlags(flags, ...names).length > 0;
}

/** The name "" gives the positional arguments. */
export function flagValues(flags: Flag[], ...names: string[]): string[] {
  return onlyFlags(flags, ...names).flatMap(({ value }) => value ?? []);
}

export function flagWords(flags: Flag[]): string[] {
  return flags.flatMap(({ words }) => words);
}

/** Joins a flag with the positional argument after it, where `takes` says that the argument is its optional value. */
export function withOptionalValues(flags: Flag[], takes: (flag: Flag, word: string) => boolean): Flag[] {
  const joined: Flag[] = [];
  for (const [at, flag] of flags.entries()) {
    const [before, { name, value = "" }] = [flags[at - 1], flag];
    if (before && name === "" && takes(before, value))
      joined[joined.length - 1] = { ...before, value, words: [...before.words, value] };
    else joined.push(flag);
  }
  return joined;
}
