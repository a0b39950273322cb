// Rewrites the arguments for Commander, so that prmaven's command lines work too.
import type { Command } from "commander";
import { isCommand } from "./program.js";

// prmaven takes flags with one dash, before or after the command.

const ONE_DASH = /^-(?:project|format|module|output|help)(?:=|$)/;
/** The flags whose value could be taken for a command, as in `--module run`. */
const TAKES_TEXT =
  /^--?(?:project|format|module|output|log|reports|title|template|baseline|base|provider(?:-context)?|filter-(?:in|out)|group-by|comment-key|good)$/;
const ONLY_VALUE = /^(?:[\d.]+|any|new|sh|powershell|cmd)$/;

/** Moves the command to the front, or fills in the default one. */
export function commandFirst(words: string[]): string[] {
  const [first = "-", topic = "help"] = words;
  if (["--version", "-version", "-V"].includes(first)) return ["version"];
  // An unknown topic is passed on as a command, so that Commander suggests a known one.
  if (first === "help" && !isCommand(topic)) return [topic];
  if (/^https?:\/\//.test(first)) return ["why", ...words];
  if (!first.startsWith("-") || first === "--help" || first === "-h") return words;
  for (let at = 0; at < words.length && words[at] !== "--"; at += 1) {
    const word = words[at] as string;
    if (isCommand(word)) return [word, ...words.toSpliced(at, 1)];
    if (TAKES_TEXT.test(word)) at += 1;
    else if (!word.startsWith("-") && !ONLY_VALUE.test(word)) break;
  }
  return ["why", ...words];
}

/** Gives one-dash flags two dashes. Flags' values, and the command that whyfail is to run, stay as they are. */
export function withTwoDashes(words: string[], program: Command): string[] {
  const command = program.commands.find((it) => [it.name(), it.alias()].includes(words[0] ?? ""));
  const startsChild = command?.registeredArguments[0]?.name() === "command";
  const result = [...words];
  for (let at = 1; at < result.length && result[at] !== "--"; at += 1) {
    const word = result[at] as string;
    if (startsChild && !word.startsWith("-")) break;
    if (ONE_DASH.test(word)) result[at] = `-${word}`;
    if (command?.options.some(({ long, required }) => required && long === result[at])) at += 1;
  }
  return result;
}
