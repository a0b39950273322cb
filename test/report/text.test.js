import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { pom, surefireReport } from "../support/reports.js";

const runNode = (cwd) => whyfail(["run", "--", "node", "--test"], { cwd });
const nodeProject = (source) =>
  folderWith({ "package.json": "{}", "cart.test.js": `const { it } = require("node:test");\n${source}\n` });

test("a name that the command has, and a line that only throws the message, are left to explain", async () => {
  const cwd = nodeProject('it("adds up", () => {\n  throw new Error("no rate");\n});');
  const { stdout } = await runNode(cwd);
  expect(stdout).toMatch(/-error\n {3}Why: Error: no rate\n {3}At: cart.test.js:3:9\n {3}Reproduce: .*adds up/);
  const explained = (await whyfail(["explain"], { cwd })).stdout;
  expect(explained).toContain("Test: cart.test.js#adds up");
  expect(explained).toContain('throw new Error("no rate")');
});

test("Node's account of a file that does not load is not told twice, and what the file printed stays", async () => {
  const { stdout } = await runNode(nodeProject('console.error("opening");\nrequire("./ledger.js");'));
  expect(stdout).toContain("Cannot find module './ledger.js'");
  expect(stdout).toMatch(/Output: opening\n$/);
});

test("a test that the command does not name keeps its line, and a repeated reason is told once", async () => {
  const tests = Array.from({ length: 10 }, (_, at) => [`taxes${at}`, { message: "the rate is wrong" }]);
  const cwd = folderWith({ "pom.xml": pom("shop"), ...surefireReport("shop.TaxTest", Object.fromEntries(tests)) });
  const { stdout } = await whyfail(["why"], { cwd });
  expect(stdout).toContain("Test: shop.TaxTest#taxes0");
  expect(stdout.match(/(?<=Why: ).*/g)).toEqual(["the rate is wrong", ...Array(9).fill("as above")]);
});

test("logs are numbered, runs at once each have their own, and the last five stay", async () => {
  const cwd = folderWith();
  const logOf = async (word) =>
    /^Full log: (.+)$/m.exec((await whyfail(["run", "--", "echo", word], { cwd })).stderr)[1];
  const first = await Promise.all(["a", "b"].map(logOf));
  expect(first.map((path) => readFileSync(path, "utf8"))).toEqual(["a\n", "b\n"]);
  for (const word of "cdefghijk") await logOf(word);
  expect(readdirSync(dirname(first[0])).sort()).toEqual(["10.log", "11.log", "7.log", "8.log", "9.log"]);
});

test("a diff past the third cause keeps its changed lines and their legend", async () => {
  const throwing = [..."abc"].map((name) => `it("${name}", () => { throw new Error("no ${name}"); });`);
  const diff = 'it("z", () => require("node:assert/strict").deepEqual(["egg", "tea"], ["egg", "jam"]));';
  const { stdout } = await runNode(nodeProject([...throwing, diff].join("\n")));
  expect(stdout).toMatch(
    /\n4\. .*\n {3}Why: [^+\n]*\n {3}Evidence:\n.*\+ actual - expected\n.*\+ +'tea'\n.*- +'jam'\n\n/,
  );
});

test("the commands are called untried only while one is shown", async () => {
  const cwd = nodeProject('it("passes", () => {});\nit("adds up", () => {\n  throw new Error("no rate");\n});');
  expect((await runNode(cwd)).stdout).toContain("Commands not yet tried");
  expect((await whyfail(["why", "--last", "--filter-out", "no rate"], { cwd })).stdout).not.toContain("not yet tried");
});
