import { cpSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { recordingDir } from "../maven/project.js";
import { whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { suite, testcase } from "../support/reports.js";
import { edit, replayed, scenario, why } from "./projects.js";

/** An environment whose `mvn` plays back a recorded build, changed by `edits`. A live one takes many seconds. */
function playing(name, edits = []) {
  const tape = folderWith();
  cpSync(recordingDir(scenario(name)), tape, { recursive: true });
  for (const [path, from, to] of edits) edit(join(tape, path), from, to);
  const bin = folderWith();
  const script = `#!/bin/sh\ncp -R '${tape}/.' . && cat maven.log && exit $(cat exit-status)\n`;
  writeFileSync(join(bin, "mvn"), script, { mode: 0o755 });
  return { PATH: `${bin}${delimiter}${process.env.PATH}` };
}

describe.concurrent("repro of", () => {
  const checkstyleReport = "api/target/checkstyle-result.xml";
  test.each([
    ["a test that fails again", "reproduced", "unit-sf3", "api", "unit-sf3"],
    ["a test that a green build did not run", "not_reached", "unit-sf3", "api", "green"],
    ["a test behind a compile error", "not_reached", "unit-sf3", "api", "compile-main"],
    ["a test that fails and passes on a retry", "reproduced", "rerun-sf3", "api-carttest-failsonce", "rerun-sf3"],
    ["a @BeforeAll whose class did not run", "not_reached", "junit5-sf3", "api-stocktest", "green"],
    ["a crash whose class did not run", "not_reached", "crash-exit-sf3", "api", "green"],
    ["a fork that never started, once tests run", "fixed", "bad-argline-sf3", "api", "unit-sf3"],
    ["a fork behind a compile error", "not_reached", "bad-argline-sf3", "api", "compile-main"],
    ["a compile error in a green build", "fixed", "compile-main", "api-coupon-java-line-5", "green"],
    ["a compile error behind a new one", "not_reached", "compile-main", "api-coupon-java-line-5", "compile-werror"],
    ["a compile error behind a broken POM", "not_reached", "compile-test", "api", "malformed-pom"],
    [
      "a compile error whose neighbour is left",
      "fixed",
      "compile-main",
      "api-coupon-java-line-5",
      "compile-main",
      [["maven.log", /.*(?:\[5,16\]|symbol: |location: ).*\n/g, ""]],
    ],
    [
      "a compile error that gave way to another on its line",
      "not_reached",
      "compile-main",
      "api-coupon-java-line-5",
      "compile-main",
      [["maven.log", /subtotal/g, "sum"]],
    ],
    ["a dependency, once tests run", "fixed", "missing-dependency", "api", "unit-sf3"],
    [
      "a violation whose neighbours are left",
      "fixed",
      "checkstyle",
      "api-coupon-java-line-3",
      "checkstyle",
      [[checkstyleReport, /<error line="3".*/, ""]],
    ],
    [
      "a violation that only changed its words",
      "reproduced",
      "checkstyle",
      "api-coupon-java-line-3",
      "checkstyle",
      [[checkstyleReport, "java.util.*", "java.io.*"]],
    ],
    ["a violation behind another check", "not_reached", "checkstyle", "api-coupon-java-line-3", "enforcer-36"],
  ])("%s says %s", async (_, outcome, before, id, ...after) => {
    const cwd = replayed(before);
    await why(cwd, "--log", "maven.log");
    const { status, json } = await whyfail(["repro", id, "--format", "json"], { cwd, env: playing(...after) });
    expect([json.outcome, status]).toEqual([outcome, ["fixed", "reproduced", "not_reached"].indexOf(outcome)]);
  });

  test("a violation that is left, but fails no build, does not say fixed", async () => {
    const cwd = replayed("checkstyle-warnings");
    await why(cwd);
    const { status, stdout } = await whyfail(["repro", "api"], { cwd, env: playing("checkstyle-warnings") });
    expect(status).toBe(1);
    expect(stdout).toContain("is still reported, though it does not fail the build");
  });
});

describe("repro with any other command", () => {
  const report = (options) => suite("CartTest", testcase("CartTest", "adds", options));

  test("runs it again and reads its reports", async () => {
    const cwd = folderWith({ "next.txt": report({ message: "wrong" }) });
    await whyfail(["run", "--reports", "*.xml", "--", "cp", "next.txt", "report.xml"], { cwd });
    expect((await whyfail(["repro", "cart"], { cwd })).stdout).toMatch(/^Reproduced: .*\n\nFAILED.*Why: wrong/s);
    writeFiles(cwd, { "next.txt": report() });
    expect(await whyfail(["repro", "cart"], { cwd })).toMatchObject({
      status: 0,
      stdout: "Fixed: carttest-adds-failure is gone.\n",
    });
  });

  test("exits 124 at --max-time", async () => {
    const cwd = folderWith({ "build.sh": "exit 3" });
    await whyfail(["run", "--", "sh", "build.sh"], { cwd });
    writeFiles(cwd, { "build.sh": "sleep 60" });
    const { status, stdout } = await whyfail(["repro", "command", "--max-time", "0.2"], { cwd });
    expect([status, stdout.split(":")[0]]).toEqual([124, "Not reached"]);
  });

  test("says so when no command is known", async () => {
    const cwd = folderWith({ "report.xml": report({ message: "wrong" }) });
    await why(cwd, "--reports", "*.xml");
    const { status, stderr } = await whyfail(["repro", "cart"], { cwd });
    expect(status).toBe(2);
    expect(stderr).toContain("no command is known for carttest-adds-failure");
  });
});
