import { existsSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { shell, whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { describeWith } from "../support/tools.js";
import { COMMANDS, install, manifest, packageOf, programsOf } from "./projects.js";

const run = async (cwd, ...words) => (await whyfail(["run", "--format", "json", ...words], { cwd })).json;

const PRICES = `describe("price (net)", () => {
  test("it's $5", () => expect(7).toBe(0));
  test("it's $5 twice", () => expect(13).toBe(0));
});`;

/** `mkdirSync` returns the folder only if it had to make it. */
const FLAKY = 'test("door", () => expect(require("fs").mkdirSync("open", { recursive: true })).toBeUndefined());';

const OWN_REPORTER = {
  vitest: { "vitest.config.mjs": 'export default { test: { reporters: ["default", "json"], outputFile: "own" } };' },
  jest: {
    "jest.config.json": '{ "reporters": ["default", "./own.js"] }',
    "own.js": 'module.exports = class { onRunComplete() { require("fs").writeFileSync("own", ""); } };',
  },
};

/** As Vitest's `junit` reporter and jest-junit name the tests. */
const JUNIT_NAMES = {
  vitest: (name) => `classname="a.test.js" name="price (net) &gt; ${name}"`,
  jest: (name) => `classname="price (net) ${name}" name="price (net) ${name}"`,
};

for (const tool of ["vitest", "jest"]) {
  const project = (files, program) => install(tool, folderWith(packageOf(tool, files)), program);

  describeWith(tool, programsOf(tool).length > 0, `${tool}, live`, () => {
    test.each(programsOf(tool))("%s: a command fails just its test, and the user's reporter runs", async (program) => {
      const cwd = project({ "a.test.js": PRICES, ...OWN_REPORTER[tool] }, program);
      const { findings } = await run(cwd, "--", "npm", "test");
      expect(findings.map(({ assertion }) => assertion?.right)).toEqual(["7", "13"]);
      expect(existsSync(join(cwd, "own"))).toBe(true);
      const { status, stdout, stderr } = await shell(findings[0].reproduceCommand, { cwd });
      expect([status, stripVTControlCharacters(stdout + stderr)]).toEqual([
        1,
        expect.stringMatching(/1 failed.{2,3}1 skipped/),
      ]);
    });

    test("a baseline made from a JUnit file knows its failures", async () => {
      const failed = (name) => `<testcase ${JUNIT_NAMES[tool](name)}><failure message="no"/></testcase>`;
      const cwd = project({ "a.test.js": PRICES, "junit.xml": `<testsuite>${failed("it's $5")}</testsuite>` });
      const { stdout } = await whyfail(["why", "--reports", "junit.xml", "--format", "json"], { cwd });
      writeFiles(cwd, { "baseline.json": stdout });
      const { stdout: text } = await whyfail(["run", "--baseline", "baseline.json", "--", "npm", "test"], { cwd });
      expect(text).toContain("1 new, 1 existing, 0 fixed");
    });

    test.runIf(tool === "jest")("deleting the failing row is no fix", async () => {
      const table = (rows) => ({ "a.test.js": `test.each(${rows})("row %#", (it) => expect(it).toBe(1));` });
      const cwd = project(table("[1, 2, 1]"));
      await run(cwd, "--", "npm", "test");
      const outcomeOf = async (rows) =>
        (await whyfail(["repro", "--format", "json"], { cwd: writeFiles(cwd, table(rows)) })).json.outcome;
      expect([await outcomeOf("[1, 1]"), await outcomeOf("[1, 1, 1]")]).toEqual(["not_reached", "fixed"]);
    });

    test("a known failure excuses none of the same name in another file", async () => {
      const cwd = project({ "a.test.js": PRICES });
      await whyfail(["run", "--format", "json", "--output", "base.json", "--", "npm", "test"], { cwd });
      writeFiles(cwd, { "a.test.js": PRICES.replace(/\(\d+\)/g, "(0)"), "b.test.js": PRICES });
      const { baseline } = await run(cwd, "--baseline", "base.json", "--", "npm", "test");
      expect(baseline).toEqual({ new: 2, existing: 0, fixed: 2 });
    });

    test("a test that passes when retried is flaky", async () => {
      const cwd = project({ "a.test.js": FLAKY });
      const { result, summary } = await run(cwd, "--retry", "1", "--", "npm", "test");
      expect([result, summary.tests.flaky]).toEqual(["passed", 1]);
    });

    test("a script that hides the tool's status fails, and one without the tool is any command", async () => {
      const cwd = project({
        ...manifest({ test: "sh test.sh" }, { devDependencies: { [tool]: "*" } }),
        "test.sh": `${COMMANDS[tool].join(" ")}\nexit 0\n`,
        "a.test.js": PRICES,
      });
      expect(await run(cwd, "--", "npm", "test")).toMatchObject({ runner: tool, result: "failed", findings: [{}, {}] });
      expect(await run(cwd, "--", "node", "-e", "")).toMatchObject({ runner: "generic", result: "passed" });
    });
  });
}

const SHARED_STATE = `let coupon;
describe("cart", () => {
  test("takes a coupon", () => { coupon = 5; });
  test("costs (in all) $7", () => expect(7 - (coupon ?? 0)).toBe(7));
  test("is named", () => expect("cart").toBe(require("./name.js")));
});`;

for (const tool of ["mocha", "node-test"]) {
  const project = (files) => install(tool, folderWith(packageOf(tool, files)));

  describeWith(tool, tool === "node-test" || programsOf(tool).length > 0, `${tool}, live`, () => {
    test.runIf(tool === "mocha")("repro follows a title that changes on each run", async () => {
      const source = (length) =>
        `test("takes " + crypto.randomUUID(), () => expect(36).toBe(${length}));\ntest("other", () => {});`;
      const cwd = project({ "a.test.js": source(32) });
      await run(cwd, "--", "npm", "test");
      expect((await whyfail(["repro"], { cwd })).status).toBe(1);
      writeFiles(cwd, packageOf(tool, { "a.test.js": source(36) }));
      expect((await whyfail(["repro"], { cwd })).status).toBe(0);
    });

    test("repro sees a failure and its fix, and diagnose finds a polluter", async () => {
      const cwd = project({ "a.test.js": SHARED_STATE, "name.js": 'module.exports = "basket";' });
      const [polluted, misnamed] = (await run(cwd, "--", "npm", "test")).findings;
      const { stdout } = await shell(misnamed.reproduceCommand, { cwd });
      expect(stdout).toMatch(/1 failing|fail 1/);
      const { json } = await whyfail(["diagnose", polluted.id, "--format", "json"], { cwd });
      expect([json.verdict, JSON.stringify(json.polluters)]).toEqual([
        "order",
        expect.stringContaining("takes a coupon"),
      ]);
      expect((await whyfail(["repro", misnamed.id], { cwd })).status).toBe(1);
      writeFiles(cwd, { "name.js": 'module.exports = "cart";' });
      expect((await whyfail(["repro", misnamed.id], { cwd })).status).toBe(0);
    });

    test("a test that passes when retried is flaky", async () => {
      const cwd = project({ "a.test.js": FLAKY.replace("toBeUndefined()", "toBe(undefined)") });
      const { result, summary } = await run(cwd, "--retry", "1", "--", "npm", "test");
      expect([result, summary.tests.flaky]).toEqual(["passed", 1]);
    });
  });
}

const THROUGH_API = {
  jest: 'import { run } from "jest";\nrun(process.argv.slice(2));',
  vitest: `import { parseCLI, startVitest } from "vitest/node";
const { filter, options } = parseCLI(["vitest", "--run", "--globals", ...process.argv.slice(2)]);
await startVitest("test", filter, options);`,
};

for (const [tool, script] of Object.entries(THROUGH_API)) {
  describeWith(tool, programsOf(tool).length > 0, `${tool} through its API`, () => {
    test("is seen, and its script passes a selection on", async () => {
      const files = { ...manifest({ test: "node check.mjs" }), "check.mjs": script, "a.test.js": PRICES };
      const cwd = install(tool, folderWith(files));
      const { findings } = await run(cwd, "--", "npm", "test");
      expect(findings.map(({ confidence }) => confidence)).toEqual(["high", "high"]);
      const { stdout, stderr } = await shell(findings[0].reproduceCommand, { cwd });
      expect(stripVTControlCharacters(stdout + stderr)).toMatch(/1 failed.{2,3}1 skipped/);
    });
  });
}
