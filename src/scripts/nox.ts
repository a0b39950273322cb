// Reads what a nox command runs. A noxfile is a program, so only literal `session.run(...)` calls can be read.

import { resolve } from "node:path";
import { flagValues, flagWords, onlyFlags, parseFlags, withoutFlags } from "../shell/flags.js";
import { readOrEmpty } from "../system/files.js";
import { argumentsStart } from "./python-launcher.js";
import type { ToxCommand } from "./tox.js";
import type { Template } from "./tox-config.js";

const FLAGS = {
  values: ["noxfile", "keywords", "envdir", "report", "default-venv-backend", "force-venv-backend", "reuse-venv"],
  lists: ["sessions", "session", "tags", "pythons", "python", "force-python", "force-pythons", "extra-pythons"],
  letters: { s: "sessions", e: "session", t: "tags", k: "keywords", p: "pythons", P: "force-python", f: "noxfile" },
};
const SELECTING = ["sessions", "session", "tags", "keywords", "pythons", "python", "report"];
const STRING = /"([^"\n]*)"|'([^'\n]*)'/g;
/** `*session.posargs`, `*args` or `*(session.posargs or ["tests"])` */
const SPREAD = /\*(?:\([^()]*\)|[\w.]*(?:args|files|tests|paths)\b(?: or \[[^\]]*\])?)/;

export function readNox(argv: string[], folder: string): Omit<ToxCommand, "config" | "root"> | undefined {
  const start = argumentsStart(argv, /^nox$/);
  if (start === undefined) return undefined;
  const dashes = argv.includes("--", start) ? argv.indexOf("--", start) : argv.length;
  const own = argv
    .slice(start, dashes)
    .map((it) => ({ "-db": "--default-venv-backend", "-fb": "--force-venv-backend" })[it] ?? it);
  const flags = parseFlags(own, FLAGS);
  return {
    envs: onlyFlags(flags, "sessions", "session").flatMap(({ value = "", words }) => [value, ...words.slice(2)]),
    posargs: argv.slice(dashes + 1),
    wordsFor: (name) => [...argv.slice(0, start), "-s", name, ...flagWords(withoutFlags(flags, ...SELECTING))],
    commandsOf: (name) =>
      commandsOf(readOrEmpty(resolve(folder, flagValues(flags, "noxfile")[0] ?? "noxfile.py")), name),
  };
}

/** `name` is a session, such as `tests-3.12(django='5.2')`. */
function commandsOf(noxfile: string, name: string): Template[] {
  const own = name.replace(/\(.*/s, "").replace(/-(?:pypy-?)?\d[\d.]*t?$/, "");
  const marks = [`def ${own}(`, `name="${own}"`, `name='${own}'`];
  const body = noxfile.split(/^(?=@(?:nox\.)?session\b)/m).find((it) => marks.some((mark) => it.includes(mark))) ?? "";
  const stringsOf = (text: string): string[] => [...text.matchAll(STRING)].map(([, a, b]) => a ?? b ?? "");
  return [...body.matchAll(/\.run\(((?:[^()]|\([^()]*\))*)\)/g)].map(([, all = ""]) => {
    const [positional = ""] = all.split(/,\s*\w+=/, 1);
    const { index = positional.length, 0: spread = "" } = SPREAD.exec(positional) ?? {};
    return {
      before: stringsOf(positional.slice(0, index)),
      defaults: spread && body.includes("posargs") ? stringsOf(spread) : undefined,
      after: stringsOf(positional.slice(index + spread.length)),
    };
  });
}
