import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

// The `bin`. Compiling the bundle would take longer than reading a small build, so `npm run build` keeps its bytecode.

function bytecode(): Buffer | undefined {
  try {
    return readFileSync(join(__dirname, `cli-${process.version}-${process.arch}.bytecode`));
  } catch {
    // Another Node built it.
    return undefined;
  }
}

const filename = join(__dirname, "cli.js");
const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData: bytecode() });
script.runInThisContext()(require, filename);
