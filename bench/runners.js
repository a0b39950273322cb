// What `whyfail run` adds to each plain tool, with warm caches, and how it bears a flood of events.
// Usage: node bench/runners.js [--floods] [--runs N] [RUNNER...]
//
// A file in runners/ describes one tool:
//
//   export default {
//     command: ["tool", "test"],   // it must run the tests each time, and not answer from a cache
//     prepare(folder) {},          // optional: what the tool needs, such as node_modules
//     files({ passing, failing, printedMiB }) {},   // a project of so many quick tests; one fails after printing that much
//   };
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { writeFiles } from "../test/support/folders.js";
import { medianTimes, runOnce } from "./timing.js";

const ALLOWED = { ms: 100, share: 0.05 };
const TESTS = 2000;
const FLOODS = {
  "100,000 tests": { passing: 100_000 },
  "10,000 failures": { failing: 10_000 },
  "1 GiB printed": { printedMiB: 1024 },
};

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const options = { floods: { type: "boolean" }, runs: { type: "string", default: "11" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const names = positionals.length > 0 ? positionals : readdirSync(here("runners")).map((it) => it.replace(".js", ""));
const whyfail = [here("../dist/whyfail.cjs"), "run", "--format", "json", "--budget", "2000", "--"];

for (const name of names) {
  const { default: runner } = await import(`./runners/${name}.js`);
  if (values.floods) {
    for (const [title, size] of Object.entries(FLOODS))
      await inProject(runner, size, (run) => flood(name, title, runner, run));
  } else {
    await overhead(name, runner);
  }
}

async function inProject(runner, size, measure) {
  const folder = mkdtempSync(join(tmpdir(), "whyfail-bench-"));
  try {
    const cwd = writeFiles(join(folder, "shop"), runner.files({ passing: 0, failing: 0, printedMiB: 0, ...size }));
    await runner.prepare?.(cwd);
    return measure({
      cwd,
      env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, XDG_CACHE_HOME: join(folder, "cache") },
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** What is added to one test is the fixed cost. The rest is spread over the other tests. */
async function overhead(name, runner) {
  const timeOf = (passing) => inProject(runner, { passing }, (run) => timeBoth(runner.command, passing, run));
  const [one, many] = [await timeOf(1), await timeOf(TESTS)];
  const isMet = [one, many].every(({ plain, added }) => added <= ALLOWED.ms + ALLOWED.share * plain);
  const show = ({ plain, added }) => `${plain.toFixed(0)} ms + ${added.toFixed(0)} ms`;
  const each = (((many.added - one.added) / TESTS) * 1000).toFixed(0);
  console.log(
    `${name}: 1 test ${show(one)}; ${TESTS} tests ${show(many)}; ${each} µs a test${isMet ? "" : "; MISSED"}`,
  );
  if (!isMet) process.exitCode = 1;
}

function timeBoth(command, passing, run) {
  const commands = { plain: command, watched: [process.execPath, ...whyfail, ...command] };
  const { stdout } = [commands.plain, commands.watched].map((it) => runOnce(it, run))[1];
  if (JSON.parse(stdout).summary.tests.passed !== passing) throw new Error(`${command[0]} did not pass:\n${stdout}`);
  const { plain, watched } = medianTimes(commands, Number(values.runs), run);
  return { plain, added: watched - plain };
}

function flood(name, title, { command }, { cwd, env }) {
  const usage = join(cwd, "../usage.json");
  const measured = [process.execPath, "--require", here("own-usage.cjs"), ...whyfail, ...command];
  const started = performance.now();
  const { stdout } = runOnce(measured, {
    cwd,
    env: { ...env, USAGE_FILE: usage },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  const { cpuSeconds, peakMiB } = JSON.parse(readFileSync(usage, "utf8"));
  const { total, failed } = JSON.parse(stdout).summary.tests;
  console.log(
    `${name}, ${title}: ${total} tests, ${failed} failed, ${seconds} s; whyfail ${cpuSeconds} s of CPU, ${peakMiB} MiB`,
  );
}
