// The calls of a tox command.

import { dirname, join, resolve } from "node:path";
import type { Call } from "../model/script.js";
import { flagValues, flagWords, hasFlag, parseFlags, withoutFlags } from "../shell/flags.js";
import { foldersUp } from "../system/files.js";
import { argumentsStart } from "./python-launcher.js";
import { asPart, callIn, folderOf, inFolder, inSequence, marked, type Scope, unreadable } from "./scope.js";
import { expandNames, readToxConfig, type Template, type ToxConfig, templateOf } from "./tox-config.js";

const CONFIGS = ["tox.ini", "setup.cfg", "pyproject.toml", "tox.toml"];
const FLAGS = {
  values: [
    "env",
    "conf",
    "override",
    "workdir",
    "root",
    "result-json",
    "installpkg",
    "hashseed",
    "skip-env",
    "colored",
  ],
  lists: ["labels", "factors", "parallel", "discover", "skip-missing-interpreters"],
  letters: { e: "env", c: "conf", x: "override", m: "labels", f: "factors", p: "parallel", r: "recreate" },
};
/** Flags to drop when one environment is run again. */
const NOT_REPEATED = [
  "env",
  "labels",
  "factors",
  "skip-env",
  "parallel",
  "parallel-live",
  "parallel-no-spinner",
  "recreate",
  "result-json",
  "o",
  "",
];
const RUNS = /^(?:run|r|run-parallel|p|legacy|le)$/;

export interface ToxCommand {
  config: ToxConfig;
  /** The folder of its configuration. */
  root: string;
  /** Empty if the environments cannot be worked out. */
  envs: string[];
  /** The words after `--`. */
  posargs: string[];
  /** The command for one environment, without `posargs`. */
  wordsFor(env: string): string[];
  commandsOf(env: string): Template[];
}

export function readTox(argv: string[], folder: string): ToxCommand | undefined {
  const start = argumentsStart(argv, /^tox$/);
  if (start === undefined) return undefined;
  const dashes = argv.includes("--", start) ? argv.indexOf("--", start) : argv.length;
  const flags = parseFlags(argv.slice(start, dashes), FLAGS);
  const runsNothing = hasFlag(flags, "notest", "version", "help", "h", "l", "a", "showconfig", "devenv");
  if (runsNothing || !flagValues(flags, "").every((word) => RUNS.test(word))) return undefined;

  const named = flagValues(flags, "conf").map((it) => resolve(folder, it));
  const paths = (named.length > 0 ? named : foldersUp(folder)).flatMap((it) =>
    /\.(?:ini|cfg|toml)$/.test(it) ? it : CONFIGS.map((name) => join(it, name)),
  );
  for (const path of paths) {
    const config = readToxConfig(path);
    if (!config) continue;
    const chosen = expandNames(flagValues(flags, "env").join() || (process.env.TOXENV ?? ""));
    const isKnown = !hasFlag(flags, "labels", "factors", "skip-env") && !chosen.includes("ALL");
    const overrideOf = (env: string): string | undefined =>
      flagValues(flags, "override").findLast((it) => it.startsWith(`${config.sectionOf(env)}.commands=`));
    return {
      config,
      root: dirname(path),
      envs: isKnown ? (chosen.length > 0 ? chosen : config.envs) : [],
      posargs: argv.slice(dashes + 1),
      wordsFor: (env) => [...argv.slice(0, start), "-e", env, ...flagWords(withoutFlags(flags, ...NOT_REPEATED))],
      commandsOf: (env) =>
        overrideOf(env)
          ?.replace(/^[^=]*=/, "")
          .split("\n")
          .map(templateOf) ?? config.commandsOf(env, "commands"),
    };
  }
  return undefined;
}

export function filled({ before, defaults, after }: Template, args: string[]): string[] {
  return [...before, ...(defaults && args.length > 0 ? args : (defaults ?? [])), ...after];
}

export function toxCalls(argv: string[], outer: Scope): Call[] | undefined {
  const tox = readTox(argv, folderOf(outer));
  if (!tox) return undefined;
  const { config, posargs } = tox;
  if (tox.envs.length === 0) return [callIn(outer, argv), unreadable(outer)];
  // tox goes on with the next environment after a failure.
  return tox.envs.flatMap((env) => {
    const scope = { ...inFolder(inFolder(outer, tox.root), config.folderOf(env)), isExact: false };
    const read = (template: Template): Call[] => {
      const words = filled(template, posargs);
      if (words.length === 0) return [unreadable(scope)];
      // tox ignores the exit status of a command that starts with a dash.
      if (!words[0]?.startsWith("-")) return scope.read(words, scope);
      return marked(scope.read([words[0].slice(1) || [], words.slice(1)].flat(), scope), { canFailCommand: false });
    };
    const main = inSequence([...config.commandsOf(env, "commands_pre"), ...tox.commandsOf(env)].map(read));
    const calls = [...main, ...inSequence(config.commandsOf(env, "commands_post").map(read))];
    const own = [...tox.wordsFor(env), ...(posargs.length > 0 ? ["--", ...posargs] : [])];
    const failureLine = { printer: ": FAIL ", text: ` ${env}: FAIL ` };
    // An environment is skipped where its Python or platform is missing.
    const all = marked(calls.length > 0 ? calls : [unreadable(scope)], { isSure: false });
    return asPart(all, outer, env, own, { failureLine, preparesItself: true });
  });
}
