// Runs one scenario with one runner, and counts what each output costs and keeps.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { countTokens } from "gpt-tokenizer";
import { writeFiles } from "../../test/support/folders.js";
import { runOnce } from "../timing.js";

const WHYFAIL = [process.execPath, fileURLToPath(new URL("../../dist/whyfail.cjs", import.meta.url))];
/** These would change what a tool prints. */
const AMBIENT = /^(?:CI|GITHUB_ACTIONS|RUST_BACKTRACE|FORCE_COLOR|AI_AGENT)$/;
/** The place of an installed package, which is outside the project only here. */
const PACKAGES = /(?:\.\.\/|\/)[\w./-]*?\/node_modules\//g;

/** The plain tool and whyfail each get a fresh project. An output that `folder` holds already is not made again. */
export function measure(runner, scenario, folder) {
  const printed = (name, command) => {
    const file = join(folder, `${name}.txt`);
    if (!existsSync(file))
      writeFileSync(file, outputOf(command, freshProject(runner, scenario, join(folder, name)), runner.env?.()));
    return asAtHome(readFileSync(file, "utf8"), join(folder, name));
  };
  return {
    quiet: count(printed("quiet", runner.quiet.split(" ")), scenario),
    text: count(printed("whyfail", [...WHYFAIL, "run", "--", ...runner.command.split(" ")]), scenario),
  };
}

function freshProject(runner, scenario, folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const project = writeFiles(join(folder, "shop"), runner.files(scenario));
  runner.prepare?.(project);
  return project;
}

/** Both streams, as an agent's shell tool gives them. */
function outputOf(command, cwd, variables) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !AMBIENT.test(name)));
  const cache = command[0] === process.execPath && { XDG_CACHE_HOME: join(cwd, "../cache") };
  const { status, stdout, stderr } = runOnce(command, {
    cwd,
    env: { ...env, ...variables, ...cache },
    encoding: "utf8",
  });
  if (status === 0) throw new Error(`${command.join(" ")} passed in ${cwd}`);
  return stripVTControlCharacters(stdout + stderr);
}

/** A long temporary folder must not cost tokens, so paths are counted as they would be in a user's home. */
function asAtHome(text, folder) {
  return text
    .replace(PACKAGES, "node_modules/")
    .replaceAll(join(folder, "cache"), "/home/me/.cache")
    .replaceAll(folder, "/home/me");
}

function count(text, { causes }) {
  const holds = (part) => text.toLowerCase().includes(part.toLowerCase());
  return { tokens: countTokens(text), kept: causes.filter((parts) => parts.every(holds)).length };
}
