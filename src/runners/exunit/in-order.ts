import type { Command } from "../../model/command.js";

// `mix test` loads its files in parallel and runs each as it is ready. This script runs them one by one, in one VM.
// https://github.com/elixir-lang/elixir/blob/v1.19.0/lib/mix/lib/mix/compilers/test.ex#L88
const EACH_FILE =
  '{files, flags} = Enum.split_while(System.argv(), &(not String.starts_with?(&1, "-"))); ' +
  'for file <- files, do: Mix.Task.rerun("test", [file | flags])';
const WORDS = ["run", "--no-start", "--no-compile", "--no-deps-check", "-e", EACH_FILE, "--"];

/** Turns a `mix test` whose files come before its options into a command that runs them in that order. */
export function fileByFile(command: Command): Command {
  const [mix = "mix", , ...args] = command.argv;
  const env = { MIX_ENV: process.env.MIX_ENV || "test", ...command.env };
  return { ...command, argv: [mix, ...WORDS, ...args], env };
}

/** The inverse of `fileByFile`. */
export function unwrapFileByFile(command: Command): Command | undefined {
  const [mix = "mix", ...words] = command.argv;
  if (!WORDS.every((word, at) => words[at] === word)) return undefined;
  return { ...command, argv: [mix, "test", ...words.slice(WORDS.length)] };
}
