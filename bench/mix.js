// What `whyfail mix` adds to plain `mix test`, on a project with one test and warm caches. It uses the mix on PATH.
// Usage: node bench/mix.js [runs]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { shop, writeScenario } from "../test/exunit/scenarios.js";
import { medianTimes, runOnce } from "./timing.js";

const MOST_PERCENT_OVER = 15;
const runs = Number(process.argv[2] ?? 31);
const commands = {
  plain: ["mix", "test"],
  whyfail: [process.execPath, fileURLToPath(new URL("../dist/whyfail.cjs", import.meta.url)), "mix"],
};

const folder = mkdtempSync(join(tmpdir(), "whyfail-bench-"));
try {
  const cwd = writeScenario(join(folder, "shop"), { files: shop });
  const options = { cwd, env: { ...process.env, XDG_CACHE_HOME: join(folder, "cache") } };
  for (const command of Object.values(commands)) {
    const { status, stdout, stderr } = runOnce(command, options);
    if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stdout}${stderr}`);
  }
  const { plain, whyfail } = medianTimes(commands, runs, options);
  const over = (whyfail / plain - 1) * 100;
  const elixir = runOnce(["elixir", "--short-version"]).stdout.toString().trim();
  console.log(`Elixir ${elixir}, median of ${runs} runs each`);
  console.log(`mix test     ${plain.toFixed(0)} ms`);
  console.log(`whyfail mix  ${whyfail.toFixed(0)} ms, ${over.toFixed(1)}% over (at most ${MOST_PERCENT_OVER}%)`);
  process.exitCode = over > MOST_PERCENT_OVER ? 1 : 0;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
