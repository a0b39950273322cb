// Secrets on a command line: in its options, its variables, and the script of `sh -c`.
import type { Command } from "../model/command.js";
import { hideSpans, SECRET, type Span } from "./placeholders.js";
import { isSecretName, isSecretSetting, secretOfWord, secretProperties } from "./secrets.js";
import { findShapes } from "./shapes.js";
import { isOperand } from "./values.js";

/** `sh -c`, `bash -ec`, `npx --call`, `cmd /c` and `pwsh -Command`. */
const TAKES_SCRIPT = /^(?:-[a-z]{0,5}c[a-z]{0,3}|--call|\/[ck]|-command)$/i;
/** Programs that take a script as an operand. */
const RUNS_SCRIPT = /^(?:ssh|eval|watch|concurrently|cross-env-shell)$/;
// A word of a script. No sh parser is used, since the script may be for cmd or PowerShell.
const SCRIPT_WORD = /(?:<SECRET(?:-\d+)?>|"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\s;&|()<>"'\\])+/gs;
const QUOTED = /"((?:[^"\\]|\\.)*)"|'([^']*)'|\\(.)/gs;
/** `$TOKEN`, `"${TOKEN}"`, `$(cat file)` and `%TOKEN%` hold no secret, and the script needs them. */
const REFERENCE = /^"?(?:\$|`|%\w+%"?$)/;
const DEEPEST_SCRIPT = 4;

interface Found {
  value: string;
  /** The value's position within its word. */
  span: Span;
}

export function secretsOfCommand({ argv, env = {} }: Command): string[] {
  const inWords = argv.flatMap((word, at) => [
    ...secretsOfWord(argv, at).map(({ value }) => value),
    ...secretProperties(word),
  ]);
  return [...inWords, ...secretsOfEnvironment(env)];
}

/** Any variable may hold `-D` options, or a URL with a password. */
export function secretsOfEnvironment(env: Record<string, string | undefined>): string[] {
  return Object.entries(env).flatMap(([name, value = ""]) =>
    isSecretName(name) ? value : [...secretProperties(value), ...passwordOfUrl(value)],
  );
}

function passwordOfUrl(value: string): string[] {
  return /^(?:[\w.-]+=)?[\w+:]+\/\/[^\s/:@]*:([^\s/]+)@/.exec(value)?.slice(1) ?? [];
}

/** On a command line, a secret is known by its name however short it is. */
export function redactCommand(command: Command, redact: { word(word: string): string }): Command {
  const { argv, cwd, env } = command;
  const variables = Object.entries(env ?? {}).map(([name, value]) => [
    name,
    isSecretSetting(name, value) ? SECRET : redact.word(value),
  ]);
  // Some patterns span several words, as `curl -u ann:…` does.
  const inLine = findShapes(argv.join(" "));
  let next = 0;
  const words = argv.map((word, at) => {
    const start = next;
    next += word.length + 1;
    const named = secretsOfWord(argv, at).map(({ span }) => span);
    const own = redact.word(hideSpans(word, named));
    if (own !== word) return own;
    const spans = inLine.filter(([from, to]) => from >= start && to < next);
    return hideSpans(
      word,
      spans.map(([from, to]) => [from - start, to - start]),
    );
  });
  return { ...command, argv: words, cwd: cwd && redact.word(cwd), env: env && Object.fromEntries(variables) };
}

function secretsOfWord(words: string[], at: number, depth = 0): Found[] {
  const [option = "", word = ""] = [words[at - 1] === "--" ? words[at - 2] : words[at - 1], words[at]];
  if (words[at - 1] === option && /^--[\w-]+$/.test(option) && isSecretSetting(option, word) && !isOperand(word))
    return [{ value: word, span: [0, word.length] }];
  const hasWords = depth < DEEPEST_SCRIPT && /[\s;&]/.test(word);
  const isScript =
    hasWords && (TAKES_SCRIPT.test(option) || words.slice(Math.max(0, at - 12), at).some((it) => RUNS_SCRIPT.test(it)));
  const value = isScript ? undefined : secretOfWord(word);
  if (value) return [{ value, span: [word.length - value.length, word.length] }];
  if (hasWords) return secretsOfScript(word, depth + 1);
  return passwordOfUrl(word).map((password) => ({ value: password, span: spanOf(word, `${password}@`, -1) }));
}

function secretsOfScript(script: string, depth: number): Found[] {
  const written = [...script.matchAll(SCRIPT_WORD)];
  const words = written.map(([word]) => unquote(word).replace(/^\$env:/i, ""));
  return written.flatMap(({ 0: word, index }, at) =>
    secretsOfWord(words, at, depth).flatMap(({ value, span }): Found[] => {
      // A value with escapes does not appear literally in the word. In that case everything after its name is hidden.
      const afterName = span[0] > 0 ? word.indexOf("=") + 1 : 0;
      const [from, to] = word.includes(value) ? spanOf(word, value) : [afterName, word.length];
      const isReference = REFERENCE.test(word.slice(from)) && word[from - 1] !== "'";
      return isReference ? [] : [{ value, span: [index + from, index + to] }];
    }),
  );
}

function spanOf(word: string, part: string, extra = 0): Span {
  const from = word.lastIndexOf(part);
  return [from, from + part.length + extra];
}

function unquote(word: string): string {
  return word.replace(QUOTED, (_, double?: string, single?: string, escaped?: string) =>
    double === undefined ? (single ?? escaped ?? "") : double.replace(/\\(["\\$`])/g, "$1"),
  );
}
