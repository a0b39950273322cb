// Causes that only a real runner shows.
import { execFileSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shell, whyfail } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { describeWith, isOnPath } from "../support/tools.js";
import { contentsOf, shop } from "./shop.js";

const IGNORED = { ".gitignore": "__pycache__/\n.pytest_cache/\nnode_modules\n" };

async function diagnose(cwd, command, { flags = [], env } = {}) {
  const { json: report } = await whyfail(["run", "--format", "json", "--", ...command], { cwd, env });
  return whyfail(["diagnose", report.findings[0].id, "--runs", "1", "--format", "json", ...flags], { cwd, env });
}

describeWith("pytest", isOnPath("pytest"), "with pytest", () => {
  test("a new test is taken along to old code, across a rename", async () => {
    const names = (split) =>
      `def initials(name):\n    words = name.split(${split})\n    return "".join(it[0] for it in words)\n`;
    const { root, git, save } = shop({ ...IGNORED, "name.py": names("") });
    const sha = save("Split at spaces", { "name.py": names('" "') });
    git("mv", "name.py", "names.py");
    const old = 'import names\n\n\ndef test_two():\n    assert names.initials("A K") == "AK"\n';
    save("Rename the module", { "test_names.py": old });
    writeFiles(root, { "test_names.py": `${old}\n\ndef test_tab():\n    assert names.initials("A\\tK") == "AK"\n` });
    const { json, stderr } = await diagnose(root, ["pytest"]);
    expect(json).toMatchObject({ verdict: "change", commit: { sha }, hunks: [{ file: "name.py", line: 2 }] });
    expect(stderr).toContain(`Likely cause: ${sha.slice(0, 7)} Split at spaces.`);
  });

  test("a new test that passes nowhere still finds the commit that broke its first assertion", async () => {
    const fees = (tax, tip) => ({ "fees.py": `TAX = ${tax}\n\n\n${tip}` });
    const { root, save } = shop({ ...IGNORED, ...fees(10, "") });
    const sha = save("Raise the tax", fees(11, ""));
    save("Add tips", fees(11, "TIP = 1\n"));
    const text = "import fees\n\ndef test_fees():\n    assert fees.TAX == 10\n    assert fees.TIP == 1\n";
    writeFiles(root, { "test_fees.py": text });
    const { json } = await diagnose(root, ["pytest"]);
    expect(json).toMatchObject({ commit: { sha }, notes: [expect.stringContaining("fails further down")] });
  });

  test("a polluter that leaves a file is named, and so is a test that another needs", async () => {
    const tests = {
      first: "pass",
      writes: 'open("theme", "x").close()',
      lacks: 'assert not os.path.exists("theme")',
      has: 'assert os.path.exists("theme")',
    };
    const text = Object.entries(tests).map(([name, body]) => `def test_${name}():\n    ${body}\n`);
    // With a path in `addopts`, pytest collects a test that is also named twice.
    const config = { "pytest.ini": "[pytest]\naddopts = .\n" };
    const { root } = shop({ ...IGNORED, ...config, "test_theme.py": `import os\n${text.join("")}` });
    const writer = [{ testName: "test_writes" }];
    expect((await diagnose(root, ["pytest"])).json).toMatchObject({ verdict: "order", polluters: writer });
    rmSync(join(root, "theme"));
    expect((await diagnose(root, ["pytest", "-k", "test_has"])).json).toMatchObject({
      verdict: "order",
      needs: writer,
    });
    expect(existsSync(join(root, "theme"))).toBe(false);
  });
});

describeWith("Go", isOnPath("go"), "with Go", () => {
  const NEEDING =
    "var n int\nfunc TestSets(*testing.T) { n = 1 }\nfunc TestReads(t *testing.T) { if n != 1 { t.Fail() } }\n";

  // The tests have a cache folder of their own, where go would compile its standard library again.
  const goCache = () => ({ GOCACHE: execFileSync("go", ["env", "GOCACHE"], { encoding: "utf8" }).trim() });

  async function diagnoseGo(tests, ...args) {
    const { root } = shop({ "go.mod": "module shop\n", "shop_test.go": `package shop\nimport "testing"\n${tests}` });
    return (await diagnose(root, ["go", "test", ...args], { env: goCache() })).json;
  }

  test("a new test gets its new helper from another test file", async () => {
    const code = (rate) => ({ "shop.go": `package shop\nfunc Tax() int { return ${rate} }\n` });
    const file = (...lines) => `package shop\nimport "testing"\n${lines.join("\n")}\n`;
    const [cart, tip] = ["func TestCart(*testing.T) {}", "func TestTip(*testing.T) {}"];
    const { root, save } = shop({
      ...{ "go.mod": "module shop\n", "tax_test.go": file(cart, "func TestOld(*testing.T) {}") },
      ...{ "tip_test.go": file(tip), ...code(10) },
    });
    const sha = save("Lower the tax", code(7));
    writeFiles(root, {
      "tax_test.go": file(cart, "func TestTax(t *testing.T) { same(t, Tax(), 10) }"),
      "tip_test.go": file(tip, "func same(t *testing.T, a, b int) { if a != b { t.Fail() } }"),
    });
    const { json } = await diagnose(root, ["go", "test"], { env: goCache() });
    expect(json).toMatchObject({ verdict: "change", commit: { sha } });
  });

  test("a test that -run cut off from the one it needs is not called `always`", async () => {
    const json = await diagnoseGo(NEEDING, "-run", "TestReads");
    expect(json).toMatchObject({ verdict: "order", needs: [{ testName: "TestSets" }] });
  });

  test("nor is one that -shuffle put before it", async () => {
    expect(await diagnoseGo(NEEDING, "-shuffle=2")).toMatchObject({
      verdict: "order",
      needs: [{ testName: "TestSets" }],
    });
  });

  test("nor is one that fails only in some rounds of -count", async () => {
    const tests = "var n int\nfunc TestTwice(t *testing.T) { if n++; n > 1 { t.Fail() } }\n";
    const json = await diagnoseGo(tests, "-count=2");
    expect(json).toMatchObject({ verdict: "inconclusive", summary: expect.stringContaining("Passes alone") });
  });
});

test("a variable that only the failing run had is named, and the command sets it", async () => {
  const { root } = shop({ "tax.sh": 'TAX=10; [ "$REGION" != us ] || TAX=7\n' });
  await whyfail(["run", "--reports", "junit.xml", "--", "sh", "test.sh"], { cwd: root, env: { REGION: "us" } });
  const { json } = await whyfail(["diagnose", "--runs", "1", "--format", "json"], { cwd: root });
  expect(json).toMatchObject({ verdict: "environment", conditions: [{ name: "REGION", fails: "us", passes: null }] });
  expect((await shell(json.command, { cwd: root })).status).toBe(1);
});

test("the command leaves out variables that have no part in the failure, unless they may protect something", async () => {
  const { root } = shop({ "tax.sh": 'TAX=10; [ "$REGION" != us ] || TAX=7\n' });
  const env = { REGION: "us", COLOUR: "red", DRY_RUN: "1", PATH: `${root}:${process.env.PATH}` };
  await whyfail(["run", "--reports", "junit.xml", "--", "sh", "test.sh"], { cwd: root, env });
  const { json } = await whyfail(["diagnose", "--runs", "1", "--format", "json"], { cwd: root, env: { SIZE: "9" } });
  expect(json.command).toBe("DRY_RUN=1 REGION=us sh test.sh");
});

test.each([
  ['exports.tax = () => { throw new RangeError("too deep"); };', "inconclusive"],
  // This code only lacks what the test calls, so it shows no older bug.
  ["exports.tip = 1;", "change"],
])("an uncommitted assertion that nothing passes, after `%s`, is %s", async (old, verdict) => {
  const check = (more) => `const { test } = require("node:test");
const assert = require("node:assert");
const shop = require("./shop");
test("taxes", () => {
  assert.equal(shop.tax(), 10);
${more}});
`;
  const { root, save } = shop({ "package.json": "{}", "shop.js": old });
  save("Add the tax", { "shop.js": "exports.tax = () => 10;", "shop.test.js": check("") });
  writeFiles(root, { "shop.test.js": check("  assert.equal(shop.tax(0), 0);\n") });
  const summary = expect.stringContaining("passes in no revision");
  expect((await diagnose(root, ["node", "--test"])).json).toMatchObject({ verdict, summary });
});

test("an upgrade blames no innocent commit, and --install names it", async () => {
  const { root, save } = shop({ ...IGNORED, "package.json": "{}", "size.js": 'module.exports = "2kB";' });
  const install = (version, text) => {
    writeFiles(root, { "package/package.json": JSON.stringify({ name: "bytes", version }), "package/index.js": text });
    execFileSync(
      "sh",
      ["-c", `tar czf ${version}.tgz package; rm -r package; npm i --offline --no-audit ./${version}.tgz`],
      { cwd: root },
    );
  };
  const check = 'require("node:test")("labels", () => require("node:assert").equal(require("./size"), "2kB"));';
  save("Test the label", { "size.test.js": check });
  install("1.0.0", 'module.exports = "2kB";');
  save("Use a library", { "size.js": 'module.exports = require("bytes");' });
  install("2.0.0", 'module.exports = "2KB";');
  const sha = save("Upgrade it", {});
  const before = contentsOf(join(root, "node_modules"));
  const unsure = (await diagnose(root, ["node", "--test"])).json;
  expect(unsure).toMatchObject({
    verdict: "inconclusive",
    summary: expect.stringContaining("another version of bytes"),
  });
  expect(unsure.suspects.map(({ subject }) => subject)).toEqual(["Use a library", "Upgrade it"]);
  expect((await diagnose(root, ["node", "--test"], { flags: ["--install"] })).json).toMatchObject({
    verdict: "change",
    commit: { sha },
  });
  expect(contentsOf(join(root, "node_modules"))).toEqual(before);
});
