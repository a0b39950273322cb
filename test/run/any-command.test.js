import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { shell, whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { suite, testcase } from "../support/reports.js";
import { expectValidReport } from "../support/schema.js";

const run = (script, { flags = [], files, env } = {}) =>
  whyfail(["run", "--format", "json", ...flags, "--", "sh", "-c", script], { cwd: folderWith(files), env });

test("a command that passes has passed, and its output stays off stdout", async () => {
  const { json, status } = await run("echo fine");
  expect(expectValidReport(json)).toMatchObject({ result: "passed", run: { exitStatus: 0 }, findings: [] });
  expect(status).toBe(0);
});

test("a failure that nothing explains keeps its status and its most telling lines", async () => {
  const { json, status } = await run("seq 100; echo 'fatal: no space left' >&2; seq 100; exit 7");
  expect(status).toBe(7);
  expect(expectValidReport(json).findings).toMatchObject([
    { failureKind: "build", confidence: "low", message: expect.stringContaining("fatal: no space left") },
  ]);
  expect((await shell(json.findings[0].reproduceCommand)).status).toBe(7);
});

test("a real test runner's report gives the test and its line", async () => {
  const cwd = folderWith({
    "cart.test.mjs": `import { test } from "node:test";
      import assert from "node:assert";
      test("adds", () => assert.strictEqual(1 + 1, 3));`,
  });
  const command = [process.execPath, "--test", "--test-reporter=junit", "--test-reporter-destination=junit.xml"];
  const { json, status } = await whyfail(["run", "--reports", "junit.xml", "--format", "json", "--", ...command], {
    cwd,
  });
  expect(status).toBe(1);
  expect(json.findings).toMatchObject([{ testName: "adds", location: { file: "cart.test.mjs", line: 3 } }]);
});

describe("of the reports", () => {
  const files = { "old.xml": suite("S", testcase("S", "t", { message: "no" })) };
  const flags = ["--reports", "*.xml"];

  test("one that the run did not write is left out, and counted", async () => {
    const { json } = await run("echo '<testsuite><testcase/></testsuite>' > new.xml", { files, flags });
    expect(json).toMatchObject({ result: "passed", diagnostics: [{ code: "stale_report" }] });
  });

  test("one that the run wrote again counts, also when the command exits 0", async () => {
    const { json, status } = await run("cp old.xml copy && mv copy old.xml", { files, flags });
    expect([json.result, json.findings.length, status]).toEqual(["failed", 1, 1]);
  });
});

describe("the command's output", () => {
  const script = "echo to-stdout; echo to-stderr >&2";

  test("is kept whole in a log, and stderr says where", async () => {
    const { stderr } = await run(script);
    expect(stderr).not.toContain("to-std");
    const log = readFileSync(/^Full log: (.+)$/m.exec(stderr)[1], "utf8");
    expect(log.split("\n").sort()).toEqual(["", "to-stderr", "to-stdout"]);
  });

  test.each([{ flags: ["--verbose"] }, { env: { CI: "true" } }])("goes on to stderr with %j", async (options) => {
    const { json, stderr } = await run(script, options);
    expect(json.result).toBe("passed");
    expect(stderr).toContain("to-stdout\n");
    expect(stderr).toContain("to-stderr\n");
  });
});

test.each([
  [["--", "no-such-tool"], /cannot find no-such-tool\nInstall/],
  [["--", "make && make check"], /cannot find make && make check\n.*whyfail run -- sh -c/],
  [[], /found no tests of Maven.*\n.*whyfail run -- CMD/],
])("with nothing to start (%j), it exits 2 with a hint", async (words, message) => {
  const { status, stdout, stderr } = await whyfail(["run", ...words], { cwd: folderWith() });
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(message);
});
