// Finds a Python tool in a command, behind whatever starts it: `uv run python -m pytest`.
import { baseName } from "../text/paths.js";

const INTERPRETER = /^(?:python[\d.]*t?|pypy[\d.]*|py|coverage[\d.-]*)$/;
/** These start a program on this machine, and hand it the rest of their arguments. */
const PASSES_ON = /^(?:env|uvx|xvfb-run|timeout|time|nice)$/;
const HAS_RUN = /^(?:uv|poetry|pipenv|pdm|hatch|rye|pixi|pipx|conda|(?:micro)?mamba)$/;
const TAKES_NAME = /^(?:-[wne]|--(?:with|from|spec|group|extra|name|env|environment|package))$/;
const SCRIPT = /^[^-].*\.(?:py|sh)$/;

function programOf(word = ""): string {
  return baseName(word).replace(/\.exe$/i, "");
}

/** Where a tool's own arguments begin, if the command starts it. `name` matches its program, script or module. */
export function argumentsStart(argv: string[], name: RegExp): number | undefined {
  const program = programOf(argv[0]);
  if (name.test(program)) return 1;
  const from = HAS_RUN.test(program) ? argv.indexOf("run") : 0;
  const isWrapper = PASSES_ON.test(program) || from > 0;
  if (!isWrapper && !INTERPRETER.test(program)) return undefined;
  const at = argv.findIndex((word, index) => {
    const before = argv[index - 1] ?? "";
    if (index <= from) return false;
    if (/^-[A-Za-z]*m$/.test(before)) return name.test(word);
    if (word.startsWith("-")) return word.startsWith("-m") && name.test(word.slice(2));
    const isProgram = isWrapper || /[\\/]|\.py$/.test(word);
    return isProgram && name.test(programOf(word)) && !word.includes("=") && !TAKES_NAME.test(before);
  });
  // A word after the name of another script or module is only that program's argument.
  const isOther = (word: string, index: number): boolean =>
    SCRIPT.test(word) || (argv[index - 1] === "-m" && word !== "coverage");
  return at < 0 || argv.slice(0, at).some(isOther) ? undefined : at + 1;
}
