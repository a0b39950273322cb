// Commands through tox and nox, which set up the environment that their tests need.
import { resolve } from "node:path";
import type { Command } from "../../model/command.js";
import type { Call } from "../../model/script.js";
import { readNox } from "../../scripts/nox.js";
import { filled, readTox } from "../../scripts/tox.js";
import { quoteWord } from "../../shell/posix.js";
import type { Started } from "./events.js";

/** How a runner narrows a command that starts its tool directly. */
export interface Narrower {
  /** Where the tool's own arguments begin, if the words start it. */
  start(argv: string[]): number | undefined;
  /** The arguments that say where to look for tests. */
  operands(argv: string[]): string[];
  /** With `keepsOperands`, it keeps the paths and selects among their tests by name. */
  narrow(argv: string[], keepsOperands: boolean): string[];
}

/** The command for the one environment or session that started the tests. */
export function wrapperOf(
  { tool, name }: NonNullable<Started["wrapper"]>,
  calls: Call[],
  root: string,
): { command: Command; takesNoArguments: boolean } | undefined {
  const commands = calls.flatMap((call) => [
    ...(call.isExact ? [call] : []),
    ...call.within.flatMap((it) => it.command ?? []),
  ]);
  for (const { argv, cwd, env } of commands) {
    const wrapper = (tool === "tox" ? readTox : readNox)(argv, resolve(root, cwd ?? "."));
    if (!wrapper) continue;
    const command = { argv: withArguments(wrapper.wordsFor(name), wrapper.posargs), cwd, env };
    // tox always works, since `--override` can replace its command.
    return { command, takesNoArguments: tool === "nox" && !wrapper.commandsOf(name).some((it) => it.defaults) };
  }
  return undefined;
}

/** Narrows a command that starts the tool directly, or through one environment of tox or session of nox. */
export function narrowed(command: Command, root: string, narrower: Narrower): Command {
  const { argv, cwd = "." } = command;
  const tox = readTox(argv, resolve(root, cwd));
  const wrapper = tox ?? readNox(argv, resolve(root, cwd));
  if (!wrapper)
    return narrower.start(argv) === undefined ? command : { ...command, argv: narrower.narrow(argv, false) };

  const [env = ""] = wrapper.envs;
  const templates = wrapper.commandsOf(env);
  const [template, other] = templates.filter((it) => narrower.start(filled(it, wrapper.posargs)) !== undefined);
  // With two test commands, the arguments would reach both.
  if (!template || other || wrapper.envs.length > 1) return command;
  const inner = filled(template, wrapper.posargs);
  const fixed = [...template.before, ...template.after];
  const isFixed = narrower.operands(inner).some((word) => fixed.includes(word));
  const takesAll = template.defaults !== undefined && template.before.length >= Number(narrower.start(inner));
  const words = wrapper.wordsFor(env);
  if (takesAll && !(isFixed && tox)) {
    const args = without(narrower.narrow(inner, isFixed), fixed);
    // tox fills in placeholders such as `{envtmpdir}` only in its configuration, and not in arguments.
    if (!tox || !args.some((word) => template.defaults?.includes(word) && word.includes("{")))
      return { ...command, argv: withArguments(words, args) };
  }
  if (!tox) return command;

  // The configured command cannot select one test, so override it with one that can.
  const direct = narrower.narrow(inner, false);
  const configured = [...fixed, ...(template.defaults ?? [])];
  const args = without(direct, configured);
  const earlier = templates.slice(0, templates.indexOf(template)).map((it) => lineOf(filled(it, [])));
  const [start, kept] = [narrower.start(direct), without(direct, args)];
  const line = lineOf([...kept.slice(0, start), "{posargs}", ...kept.slice(start)]);
  const override = `${tox.config.sectionOf(env)}.commands=${[...earlier, line].join("\n")}`;
  return earlier.includes("") ? command : { ...command, argv: withArguments([...words, "-x", override], args) };
}

function lineOf(words: string[]): string {
  return words.map((word) => (/[\s"']/.test(word) ? quoteWord(word) : word)).join(" ");
}

function withArguments(words: string[], args: string[]): string[] {
  return args.length > 0 ? [...words, "--", ...args] : words;
}

/** Removes one occurrence for each word in `others`. */
function without(words: string[], others: string[]): string[] {
  const left = [...others];
  return words.filter((word) => !left.includes(word) || !left.splice(left.indexOf(word), 1));
}
