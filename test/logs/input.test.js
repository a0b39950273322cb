import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { renderReport } from "../../src/app/render.js";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { chatter, JOBS, MAVEN_FAILS, MAVEN_PASSES, recorded, reportOf } from "./read.js";

const TEXT = `${JOBS.github([["./deploy", ["fatal: the bucket café is gone"], 1]]).join("\n")}\n`;

test.each([
  ["gzipped", gzipSync(TEXT)],
  ["with a byte order mark and CRLF", `\ufeff${TEXT.replaceAll("\n", "\r\n")}`],
  ["in UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
])("a log reads the same %s", async (_how, log) => {
  expect(renderReport(await reportOf(log), "text")).toBe(renderReport(await reportOf(TEXT), "text"));
});

test("a gzipped log is read from standard input, and a binary file is refused", async () => {
  const why = (input) => whyfail(["why", "--log", "-"], { cwd: folderWith(), input });
  const noise = Buffer.from(Array.from({ length: 4000 }, (_, n) => (n * 37) % 251));
  const [packed, ...refused] = await Promise.all(
    [gzipSync(TEXT), "PK\x03\x04 job.log", noise, gzipSync(noise)].map(why),
  );
  expect([packed.status, packed.stdout]).toEqual([1, expect.stringContaining("the bucket café is gone")]);
  for (const { status, stdout, stderr } of refused)
    expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining("cannot read the log")]);
});

test("a gzipped log that is cut off is no pass", async () => {
  const packed = gzipSync([...MAVEN_PASSES, ...chatter(5000)].join("\n"));
  const { result, diagnostics } = await reportOf(packed.subarray(0, -100));
  expect([result, diagnostics.map(({ code }) => code)]).toEqual([
    "unknown",
    expect.arrayContaining(["unreadable_log"]),
  ]);
});

describe("with no job around it", () => {
  test.each([
    ["each tool's word that it passed", "passed", MAVEN_PASSES],
    ["a tool that failed after one that passed", "failed", [MAVEN_PASSES, recorded("tsc")]],
    ["errors after a tool that passed", "unknown", [MAVEN_PASSES, "fatal: the tag v2 is taken"]],
    ["a wrapper's word that it failed", "failed", [MAVEN_PASSES, "no space", "make: *** [Makefile:2: site] Error 1"]],
    ["no word at all", "unknown", ["starting", "done"]],
    ["nothing", "unknown", ""],
  ])("%s is %s", async (_what, result, log) => {
    expect((await reportOf(log)).result).toBe(result);
  });

  test("an unknown result begins with the most telling line", async () => {
    const { evidence } = await reportOf(["one", "two", "three", "error: the rate table is missing", chatter(99)]);
    expect(evidence[0]).toBe("error: the rate table is missing");
  });

  test("a build that a test starts is that test's output", async () => {
    const test = [
      "=== RUN   TestBuilds",
      MAVEN_FAILS,
      recorded("tsc"),
      "--- PASS: TestBuilds (1.00s)",
      "PASS",
      "ok  \texample.com/tax\t1.0s",
    ];
    expect((await reportOf(test)).result).toBe("passed");
  });
});

test("a very long log is skimmed: a failure in its middle is found, and no test is taken to hang", async () => {
  const passes = (from) =>
    Array.from(
      { length: 40_000 },
      (_, n) =>
        `=== RUN   TestCart${from + n}\n    cart_test.go:9: ${"item ".repeat(15)}\n--- PASS: TestCart${from + n} (0.00s)`,
    ).join("\n");
  const failure = "=== RUN   TestRate\n    tax_test.go:6: got 3, want 4\n--- FAIL: TestRate (0.00s)";
  const report = await reportOf([
    passes(0),
    failure,
    passes(40_000)
      .slice(0, 2_000_000)
      .replace(/=== RUN[^=]*$/, "FAIL"),
    "FAIL\texample.com/tax\t9.0s",
  ]);
  expect(report.findings.map(({ testName, message }) => [testName, message])).toEqual([["TestRate", "got 3, want 4"]]);
  expect(report.diagnostics.map(({ code }) => code)).toContain("long_log");
});
