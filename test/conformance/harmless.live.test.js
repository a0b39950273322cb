// Each real tool ends the same, counts the same outcomes and leaves the same files, with and without whyfail.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { programsOf } from "../node/projects.js";
import { start, whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { describeWith, isOnPath } from "../support/tools.js";
import { runners } from "./table.js";

/** whyfail only reads their output, and `.ci/run` does not install them. */
const ONLY_RECORDED = ["dotnet", "minitest", "phpunit", "playwright", "rspec"];
/** A second run of these costs many seconds, and their failing case has a passing test too. */
const SLOW = ["gradle", "maven"];

/** How the tools themselves tell outcomes. */
const OUTCOMES = [
  /\d+ (?:passed|passing|failed|failing|skipped|ignored|failures?|tests?)\b/, // 1 failed, 1 passed
  /\b(?:Tests run|Failures|Errors|Skipped): \d+/, // Tests run: 2, Failures: 1
  /^(?:--- FAIL: \w+|ok +\t\S+|FAIL\t\S+)/, // --- FAIL: TestCulprit
  /^(?:#|ℹ) (?:pass|fail|skipped) \d+|^OK\b|\bfailures=\d+/, // # fail 1
  /<(?:testcase name="[^"]*"|failure\b|skipped\b)/, // in a JUnit file
];
const OUTCOME = new RegExp(OUTCOMES.map(({ source }) => source).join("|"), "gm");
/** Below it, the tools name their files by time or by chance. */
const DEEPEST = 3;

const env = {
  NO_COLOR: "1",
  // The tests' own cache folder is empty, and Go would compile its standard library again.
  GOCACHE: isOnPath("go") ? execFileSync("go", ["env", "GOCACHE"], { encoding: "utf8" }).trim() : undefined,
  // One daemon serves both runs, and then leaves.
  GRADLE_OPTS: "-Dorg.gradle.daemon.idletimeout=20000",
};

/** `build` starts the case's command in a new copy of its project. */
async function effectsOf(runner, name, build) {
  const { files, command = runner.command } = runner.cases[name];
  const cwd = join(
    folderWith(Object.fromEntries(Object.entries(files).map(([path, it]) => [`shop/${path}`, it]))),
    "shop",
  );
  await runner.prepare?.(cwd);
  const { status, stdout, output } = await build(command, { cwd, env });
  const paths = listFiles(cwd);
  const read = (path) => readFileSync(join(cwd, path), "utf8");
  const reports = paths.filter((path) => runner.reports?.test(path)).map(read);
  const effects = {
    status,
    outcomes: [output, ...reports].join("\n").match(OUTCOME)?.sort(),
    files: [...new Set(paths.map((path) => path.split("/").slice(0, DEEPEST).join("/")))],
    sources: Object.keys(files).map(read),
  };
  return { effects, stdout };
}

/** Links, as to installed packages, are not followed. */
function listFiles(root, below = "") {
  return readdirSync(join(root, below), { withFileTypes: true })
    .flatMap((it) => (it.isDirectory() ? listFiles(root, `${below}${it.name}/`) : below + it.name))
    .sort();
}

async function plainly([program, ...args], options) {
  const { status, stdout, stderr } = await start(program, args, options).done;
  return { status, output: stdout + stderr };
}

for (const runner of runners.filter(({ name }) => !ONLY_RECORDED.includes(name))) {
  const isPackage = runner.prepare && runner.command[0] === "npm" && runner.name !== "node-test";
  const isThere = isPackage ? programsOf(runner.name).length > 0 : isOnPath(runner.command[0]);

  async function watched(command, options) {
    const args = ["run", "--verbose", "--format", "json", ...(runner.flags ?? []), "--", ...command];
    const { status, stdout, stderr } = await whyfail(args, options);
    return { status, stdout, output: stderr };
  }

  describeWith(runner.name, isThere, `${runner.name} under whyfail`, () => {
    test.each(SLOW.includes(runner.name) ? ["failure"] : ["failure", "pass"])("is as without it: %s", async (name) => {
      const { effects: plain } = await effectsOf(runner, name, plainly);
      const { effects, stdout } = await effectsOf(runner, name, watched);
      expect([plain.status === 0, plain.outcomes]).toEqual([name === "pass", expect.any(Array)]);
      expect(effects).toEqual(plain);
      // Else whyfail might have done no harm by doing nothing.
      expect(JSON.parse(stdout)).toMatchObject({ runner: runner.name, result: name === "pass" ? "passed" : "failed" });
    });
  });
}
