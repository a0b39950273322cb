import { existsSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const OWN_PROGRAMS = fileURLToPath(new URL("../../node_modules/.bin", import.meta.url));

/** Each Vitest or Jest on PATH, and the repository's own. */
export function programsOf(tool) {
  const programs = [...process.env.PATH.split(delimiter), OWN_PROGRAMS].map((it) => join(it, tool));
  return [...new Set(programs)].filter((it) => existsSync(it));
}

/** Makes one of them a dependency of the project in `folder`. */
export function install(tool, folder, program = programsOf(tool)[0]) {
  if (tool === "node-test") return folder;
  if (!program) throw new Error(`${tool} is not on PATH`);
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  symlinkSync(realpathSync(program), join(folder, "node_modules/.bin", tool));
  symlinkSync(join(dirname(program), "..", tool), join(folder, "node_modules", tool));
  return folder;
}

export const COMMANDS = {
  vitest: ["vitest", "run", "--globals"],
  jest: ["jest"],
  mocha: ["mocha", "*.test.js"],
  "node-test": ["node", "--test"],
};

export function manifest(scripts, more) {
  return { "package.json": JSON.stringify({ name: "shop", scripts, ...more }) };
}

/** A package whose `npm test` runs the tool. */
export function packageOf(tool, files) {
  const own = Object.entries(files).map(([name, text]) => [
    name,
    name.endsWith(".test.js") ? inWordsOf(tool, text) : text,
  ]);
  return { ...manifest({ test: COMMANDS[tool].join(" ") }), ...Object.fromEntries(own) };
}

/** A test file of Jest as another tool takes it, with each line where it was. */
function inWordsOf(tool, source) {
  if (tool === "jest" || tool === "vitest") return source;
  const imports =
    tool === "mocha"
      ? "const test = it; "
      : 'const { test, describe, before, beforeEach, afterEach } = require("node:test"); ';
  const text = source
    .replaceAll("beforeAll", "before")
    .replace(/expect\((.*)\)\.to(?:Be|Equal)\(/g, 'require("assert").deepStrictEqual($1, ');
  return imports + text;
}
