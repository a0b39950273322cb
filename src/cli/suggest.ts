import type { Command } from "commander";
import { distance } from "fastest-levenshtein";
import { FORMAT_NAMES } from "../app/render.js";

/** Adds what Commander's own suggestions miss: a flag with one dash, and a format given as a flag. */
export function withFlagSuggestion(message: string, program: Command): string {
  const [unknown, dashes, name = ""] = /^error: unknown option '(--?)([\w-]{3,})[^']*'/.exec(message) ?? [];
  // Only the command that was named has flags.
  const flags = program.commands.flatMap(({ options }) => options.flatMap(({ long }) => long?.slice(2) ?? []));
  const isFormat = flags.includes("format") && FORMAT_NAMES.some((format) => format === name);
  const guess = isFormat ? `format ${name}` : dashes === "-" && closest(name, flags);
  return guess ? `${unknown}\n(Did you mean --${guess}?)` : message;
}

/** The candidate that a word is most likely a typo of. */
export function closest(word: string, candidates: string[]): string | undefined {
  const typed = word.toLowerCase();
  const scored = candidates
    .map((candidate) => ({ candidate, edits: distance(typed, candidate) }))
    .sort((a, b) => a.edits - b.edits);
  const near = scored.find(({ edits }) => edits <= Math.max(1, Math.ceil(typed.length / 3)));
  // `md` is too far from `markdown` to be a typo, so abbreviations are tried too.
  return (
    near?.candidate ?? candidates.find((it) => it[0] === typed[0] && [...typed].every((letter) => it.includes(letter)))
  );
}
