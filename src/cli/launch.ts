#!/usr/bin/env node
import { existsSync, readFileSync } from "node:fs";
import module from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";

// The `bin`. Compiling the bundle takes longer than reading a small build, so scripts/bytecode.js saves its bytecode.
// That works only for the Node that built it. Other versions use Node's own compile cache, which Node 20 lacks.
const filename = join(__dirname, "cli.cjs");
const bytecode = join(__dirname, `cli-${process.version}-${process.arch}.bytecode`);

if (existsSync(bytecode)) {
  // The bundle is ASCII, and Latin-1 is the quickest way to read it.
  const source = module.wrap(readFileSync(filename, "latin1"));
  const start = new Script(source, { filename, cachedData: readFileSync(bytecode) }).runInThisContext();
  start({}, require, {}, filename, __dirname);
} else {
  (module as { enableCompileCache?: () => unknown }).enableCompileCache?.();
  require(filename);
}
