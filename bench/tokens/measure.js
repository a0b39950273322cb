// Runs one scenario with one runner, and counts what each output costs and keeps.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { countTokens } from "gpt-tokenizer";
import { writeFiles } from "../../test/support/folders.js";
import { runOnce } from "../timing.js";

export const WHYFAIL = [process.execPath, fileURLToPath(new URL("../../dist/whyfail.cjs", import.meta.url))];
/** These would change what a tool prints. */
const AMBIENT = /^(?:CI|GITHUB_ACTIONS|RUST_BACKTRACE|FORCE_COLOR|AI_AGENT)$/;
/** The place of an installed package, which is outside the project only here. */
const PACKAGES = /(?:\.\.\/|\/)[\w./-]*?\/node_modules\//g;

/** The plain tool and whyfail each get a fresh project. An output that `folder` holds already is not made again. */
export function measure(runner, scenario, folder) {
  const counted = (file, side, command, project = () => freshProject(runner, scenario, join(folder, side))) => {
    const path = join(folder, file);
    if (!existsSync(path)) writeFileSync(path, outputOf(command, project(), runner.env?.()));
    return count(asAtHome(readFileSync(path, "utf8"), join(folder, side)), scenario);
  };
  const lastRun = [...WHYFAIL, "why", "--last", "--format", "json"];
  return {
    quiet: counted("quiet.txt", "quiet", runner.quiet.split(" ")),
    text: counted("whyfail.txt", "whyfail", [...WHYFAIL, "run", "--", ...runner.command.split(" ")]),
    json: counted("whyfail.json", "whyfail", lastRun, () => join(folder, "whyfail/shop")),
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
export function outputOf(command, cwd, variables) {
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

export function count(text, { causes }) {
  const holds = (part) => text.toLowerCase().includes(part.toLowerCase());
  return { tokens: countTokens(text), kept: causes.filter((parts) => parts.every(holds)).length };
}
