// Usage: npm run bench -- [--prmaven BINARY] [--runs N] [workload...]
// Checks each answer, then prints median times. It needs 1.1 GiB in the temporary folder.
import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { writeLog } from "./make-log.js";
import { medianTimes, runOnce } from "./timing.js";

const node = process.execPath;
const script = (name) => join(import.meta.dirname, name);

const reactor = (shape) => (dir) => ({
  planted: JSON.parse(execFileSync(node, [script("make-reactor.js"), dir, shape])),
  flags: [],
});
const log = (mebibytes) => (dir) => {
  const { planted } = reactor("small")(dir);
  const path = join(dir, "..", "build.log");
  writeLog(path, mebibytes);
  return { planted: { ...planted, failures: planted.failures + 1 }, flags: ["--log", path] };
};

// `tenth` names the workload with a tenth of the input. prmaven reads no log, and needs 5 GiB for `noisy`.
const WORKLOADS = {
  small: { make: reactor("small"), prmaven: true, moreRuns: 6 },
  medium: { make: reactor("medium"), prmaven: true },
  large: { make: reactor("large"), prmaven: true, tenth: "medium" },
  noisy: { make: reactor("noisy") },
  storm: { make: reactor("storm"), prmaven: true, groups: 1 },
  varied: { make: reactor("varied"), prmaven: true },
  "log-102": { make: log(102.4) },
  "log-1024": { make: log(1024), tenth: "log-102" },
};

const { values: options, positionals } = parseArgs({
  options: { prmaven: { type: "string" }, runs: { type: "string", default: "5" } },
  allowPositionals: true,
});

function checkAnswer({ summary, findings, groups }, planted, workload) {
  assert.deepStrictEqual(
    { tests: summary.tests.total, findings: findings.length, located: findings.filter((it) => it.location).length },
    { tests: planted.tests, findings: planted.failures, located: planted.failures },
  );
  assert.strictEqual(groups.length, workload.groups ?? 0);
}

function measure(workload, temp) {
  const dir = join(temp, "project");
  mkdirSync(dir);
  const { planted, flags } = workload.make(dir);
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, XDG_CACHE_HOME: join(temp, "cache") };
  const why = ["why", "--project", dir, "--format", "json"];
  const whyfail = [script("../dist/whyfail.cjs"), ...why, ...flags];

  const usage = join(temp, "usage.json");
  const measured = [node, "--require", script("own-usage.cjs"), ...whyfail];
  const { stdout } = runOnce(measured, { env: { ...env, USAGE_FILE: usage } });
  const peak = JSON.parse(readFileSync(usage, "utf8")).peakMiB;
  checkAnswer(JSON.parse(stdout), planted, workload);
  const commands = { whyfail: [node, ...whyfail] };
  if (workload.prmaven && options.prmaven) commands.prmaven = [options.prmaven, ...why];
  return { ...medianTimes(commands, Number(options.runs) * (workload.moreRuns ?? 1), { env }), peak };
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n`);
console.log("| Workload | Time | Peak memory | prmaven takes | × a tenth of it |");
console.log("|---|---|---|---|---|");
const results = {};
for (const name of positionals.length > 0 ? positionals : Object.keys(WORKLOADS)) {
  const workload = WORKLOADS[name] ?? assert.fail(`Choose from ${Object.keys(WORKLOADS).join(", ")}.`);
  const temp = mkdtempSync(join(tmpdir(), "whyfail-bench-"));
  try {
    results[name] = measure(workload, temp);
  } finally {
    rmSync(temp, { recursive: true });
  }
  const { whyfail, prmaven, peak } = results[name];
  const ratios = [prmaven / whyfail, whyfail / results[workload.tenth]?.whyfail];
  const cells = ratios.map((ratio) => (Number.isNaN(ratio) ? "" : `${ratio.toFixed(2)}×`));
  console.log(`| ${[name, `${Math.round(whyfail)} ms`, `${peak} MiB`, ...cells].join(" | ")} |`);
}
