// Times each feature through the command, the library and MCP, on a real unittest project whose tests all fail.
// Usage: node bench/features.js [--runs N] [FAILURES...]
import assert from "node:assert";
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { render, run, why } from "../dist/index.js";
import { writeFiles } from "../test/support/folders.js";
import unittest from "./runners/unittest.js";
import { median } from "./timing.js";

const BIN = join(import.meta.dirname, "../dist/whyfail.cjs");
const { values, positionals } = parseArgs({
  options: { runs: { type: "string", default: "3" } },
  allowPositionals: true,
});
const sizes = positionals.length > 0 ? positionals.map(Number) : [10, 1000, 10_000];

/** Each gives its answer, which must name a failure or its verdict. */
function features({ project, log, link, saved, report, id }, cli, mcp) {
  return {
    "the plain tool": { plain: () => String(spawnSync("python3", ["-m", "unittest"], big(project)).stderr) },
    run: {
      command: () => cli("run", "--", ...unittest.command),
      library: async () => render(await run({ project, command: unittest.command }), "text"),
      MCP: () => mcp("run_tests"),
    },
    "run behind make": { command: () => cli("run", "--", "make", "test") },
    "the last run, in 4,000 tokens": {
      command: () => cli("why", "--last", "--budget", "4000"),
      library: () => render(report, "text", { budget: 4000 }),
      MCP: () => mcp("read_build"),
    },
    Markdown: {
      command: () => cli("why", "--last", "--format", "markdown"),
      library: () => render(report, "markdown"),
    },
    SARIF: { command: () => cli("why", "--last", "--format", "sarif"), library: () => render(report, "sarif") },
    explain: { command: () => cli("explain", id), MCP: () => mcp("explain_finding", { id }) },
    repro: { command: () => cli("repro", id), MCP: () => mcp("reproduce_finding", { id }) },
    diagnose: { command: () => cli("diagnose", id), MCP: () => mcp("diagnose_finding", { id }) },
    "a log": {
      command: () => cli("why", "--log", log),
      library: async () => render(await why({ project, log }), "text"),
    },
    "a log against a baseline": { command: () => cli("why", "--log", log, "--baseline", saved) },
    merge: { command: () => cli("merge", saved, saved, "--format", "text") },
    "a CI link": { command: () => cli("why", link), MCP: () => mcp("read_ci_run", { link }) },
  };
}

const big = (cwd) => ({ cwd, maxBuffer: 1 << 30 });

/** GitHub Enterprise Server, with one run of one failed job. */
async function serveRun(log) {
  const failed = { id: 1, name: "test", status: "completed", conclusion: "failure" };
  const replies = {
    "runs/1": failed,
    "runs/1/jobs": { jobs: [failed] },
    runs: { workflow_runs: [] },
    "jobs/1/logs": log,
  };
  const server = createServer(({ url }, response) => {
    const reply = replies[/actions\/([^?]*)/.exec(url)?.[1]];
    response.writeHead(reply ? 200 : 404).end(typeof reply === "string" ? reply : JSON.stringify(reply ?? {}));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `127.0.0.1:${server.address().port}`;
}

async function measure(failing, folder) {
  const files = { ...unittest.files({ passing: 0, failing }), Makefile: `test:\n\t${unittest.command.join(" ")}\n` };
  const project = writeFiles(join(folder, "shop"), { ...files, ".gitignore": "__pycache__\n" });
  const printed = String(spawnSync("python3", ["-m", "unittest"], big(project)).stderr);
  const host = await serveRun(printed);
  const git = (words) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...words.split(" ")], big(project));
  for (const words of ["init -q", "add .", "commit -qm Open", `remote add origin http://${host}/acme/shop`]) git(words);
  delete process.env.NODE_EXTRA_CA_CERTS;
  Object.assign(process.env, { XDG_CACHE_HOME: join(folder, "cache"), GH_HOST: host, GH_ENTERPRISE_TOKEN: "none" });

  const [log, saved] = [join(folder, "job.log"), join(folder, "saved.json")];
  writeFileSync(log, printed);
  const report = await why({ project, log });
  writeFileSync(saved, render(report, "json"));
  const given = { project, log, saved, report, id: "1", link: `http://${host}/acme/shop/actions/runs/1` };
  const cli = (...words) =>
    new Promise((done) => execFile(process.execPath, [BIN, ...words], big(project), (_, out, err) => done(out + err)));
  const client = new Client({ name: "bench", version: "1" });
  const server = { command: process.execPath, args: [BIN, "mcp", "--ci"], cwd: project, env: process.env };
  await client.connect(new StdioClientTransport({ ...server, stderr: "ignore" }));
  const mcp = async (name, input = {}) =>
    (await client.callTool({ name, arguments: input }, { timeout: 600_000 })).content[0].text;

  const times = new Map();
  for (const [feature, ways] of Object.entries(features(given, cli, mcp))) {
    for (const [way, use] of Object.entries(ways)) {
      const all = [];
      for (let round = 0; round < Number(values.runs); round += 1) {
        const started = performance.now();
        const answer = await use();
        all.push(performance.now() - started);
        assert.match(answer, /test.failing.\d|always/, `${feature}, ${way}: ${answer.slice(0, 500)}`);
      }
      times.set(`${feature} | ${way}`, median(all));
    }
  }
  await client.close();
  return times;
}

const results = [];
for (const size of sizes) {
  const folder = mkdtempSync(join(tmpdir(), "whyfail-bench-"));
  results.push(await measure(size, folder).finally(() => rmSync(folder, { recursive: true })));
}
console.log(`| Feature | Through | ${sizes.join(" | ")} |\n|---|---|${"---|".repeat(sizes.length)}`);
for (const row of results[0].keys())
  console.log(`| ${row} | ${results.map((times) => `${Math.round(times.get(row))} ms`).join(" | ")} |`);
