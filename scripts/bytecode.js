// Saves the bytecode that src/cli/launch.ts loads: that of the functions which the usual commands call. V8 compiles
// any other on its first call, which is quicker than loading all of them on every start.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import module, { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { Script } from "node:vm";

const BUNDLE = resolve("dist/cli.cjs");
const BYTECODE = `dist/cli-${process.version}-${process.arch}.bytecode`;
const USUAL_COMMANDS = [
  ["why", "--project", "examples/shop"],
  ["run", "--project", "examples/shop", "--format", "json", "--", process.execPath, "--version"],
];

export function saveBytecode() {
  // V8 checks bytecode against the source's length alone, so none of an earlier build may stay.
  for (const name of readdirSync("dist")) if (name.endsWith(".bytecode")) rmSync(`dist/${name}`);
  const home = mkdtempSync(join(tmpdir(), "whyfail-build-"));
  try {
    const env = { HOME: home, LOCALAPPDATA: home, PATH: process.env.PATH };
    for (const words of USUAL_COMMANDS)
      execFileSync(process.execPath, [import.meta.filename, ...words], { env, stdio: "ignore" });
  } finally {
    rmSync(home, { recursive: true });
  }
}

/** Runs whyfail with this process's arguments, and adds what that compiled to the bytecode. */
function addToBytecode() {
  const cachedData = existsSync(BYTECODE) ? readFileSync(BYTECODE) : undefined;
  const script = new Script(module.wrap(readFileSync(BUNDLE, "utf8")), { filename: "cli.cjs", cachedData });
  script.runInThisContext()({}, createRequire(BUNDLE), {}, BUNDLE, dirname(BUNDLE));
  process.on("exit", () => {
    writeFileSync(BYTECODE, script.createCachedData());
    process.exitCode = 0;
  });
}

if (process.argv[1] === import.meta.filename) addToBytecode();
