// Each thing that a pass, a fix or "no new failures" needs, taken away from a build that has it.
import { existsSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { why } from "../../dist/index.js";
import { bin, start, whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { pom, suite, surefireReport, testcase } from "../support/reports.js";

const PASSES = suite("Cart", testcase("Cart", "adds"));
const FAILS = suite("Cart", testcase("Cart", "adds", { message: "no" }));
const SKIPS = suite("Cart", '<testcase classname="Cart" name="adds"><skipped/></testcase>');
const verdict = ({ result, diagnostics }) => [result, ...diagnostics.map(({ code }) => code)].join(" ");

describe("reports alone", () => {
  test.each([
    ["that pass", { "a.xml": PASSES }, ["*.xml"], "passed"],
    ["of which one pattern finds none", { "a.xml": PASSES }, ["*.xml", "e2e/*.xml"], "unknown no_reports"],
    [
      "of which one is cut off",
      { "a.xml": PASSES, "b.xml": PASSES.slice(0, 80) },
      ["*.xml"],
      "unknown unreadable_report",
    ],
    ["of which one is packed", { "a.xml": PASSES, "b.xml.gz": gzipSync(FAILS) }, ["*"], "unknown unreadable_report"],
    ["without a test", { "a.xml": suite("Cart") }, ["*.xml"], "unknown no_test_ran"],
    ["whose tests were all skipped", { "a.xml": SKIPS }, ["*.xml"], "unknown no_test_ran"],
  ])("%s", async (_, files, reports, expected) => {
    expect(verdict(await why({ project: folderWith(files), reports }))).toBe(expected);
  });

  test.each([
    ["a folder is not followed, and is said", "store", "results/e2e", "unknown linked_folder"],
    ["a file is read", "store/junit.xml", "results/e2e.xml", "failed"],
    ["a folder without reports does not matter", "docs", "results/docs", "passed"],
  ])("a link to %s", async (_, target, link, expected) => {
    const project = folderWith({ "results/junit.xml": PASSES, "store/junit.xml": FAILS, "docs/a.md": "" });
    symlinkSync(join(project, target), join(project, link));
    expect(verdict(await why({ project, reports: ["results/**/*.xml"] }))).toBe(expected);
  });
});

describe("passing reports beside a log", () => {
  const log = (counts, end = "[INFO] BUILD SUCCESS") =>
    `[INFO] Scanning for projects...\n[INFO] --- surefire:3.5.4:test (default-test) @ shop ---\n${counts}\n${end}\n`;
  const green = "[INFO] Tests run: 1, Failures: 0, Errors: 0, Skipped: 0";

  test.each([
    ["that passed", log(green), /^passed$/],
    ["that is empty", "", /^unknown/],
    ["that breaks off", log(green, ""), /^(failed|unknown incomplete_log)/],
    ["that counts a failure", log("[ERROR] Tests run: 2, Failures: 1, Errors: 0, Skipped: 0"), /^(failed|unknown)/],
    ["that is packed", gzipSync(log(green, "[INFO] BUILD FAILURE")), /^failed/],
  ])("%s", async (_, text, expected) => {
    const project = folderWith({ "pom.xml": pom("shop"), ...surefireReport("CartTest", { adds: {} }), log: text });
    if (text === "") utimesSync(join(project, "target/surefire-reports/TEST-CartTest.xml"), 0, 0);
    expect(await why({ project, log: join(project, "log") }).then(verdict, String)).toMatch(expected);
  });
});

describe.concurrent("a command", () => {
  const REPORTING = ["--reports", "*.xml", "--", "sh", "build.sh"];
  const planning = (reports, end = "exit 1") => ({
    ...Object.fromEntries(Object.entries(reports).map(([name, text]) => [`${name}.txt`, text])),
    "build.sh": `for name in ${Object.keys(reports).join(" ")}; do cp $name.txt $name.xml; done; ${end}`,
  });

  test("without tests passes on its status, but not when it leaves a named report out", async () => {
    const run = async (...flags) =>
      (await whyfail(["run", "--format", "json", ...flags, "--", "true"], { cwd: folderWith() })).json.result;
    expect([await run(), await run("--reports", "*.xml")]).toEqual(["passed", "unknown"]);
  });

  test.each([
    ["with the known failure", planning({ a: FAILS, b: PASSES }), 0],
    ["that was killed after it", planning({ a: FAILS, b: PASSES }, "kill -KILL $$"), 137],
    ["that stopped at it", planning({ a: FAILS }), 1],
    ["in which only its namesake fails", planning({ a: PASSES, b: FAILS.replace("Cart", "Other") }), 1],
  ])("%s, against a baseline, exits as it should", async (_, files, expected) => {
    const cwd = folderWith(planning({ a: FAILS, b: PASSES.replace("Cart", "Other") }));
    await whyfail(["run", "--format", "json", "--output", "base.json", ...REPORTING], { cwd });
    writeFiles(cwd, { ...files, ...(files["b.txt"] === PASSES && { "b.txt": PASSES.replace("Cart", "Other") }) });
    const { status } = await whyfail(["run", "--baseline", "base.json", "--fail-on", "new", ...REPORTING], { cwd });
    expect(status).toBe(expected);
  });

  test.each([
    ["passes", { a: PASSES }, "fixed"],
    ["is skipped", { a: SKIPS }, "not_reached"],
    ["is gone, and its namesake in another suite passes", { b: PASSES.replace("Cart", "Other") }, "not_reached"],
  ])("whose failed test now %s", async (_, reports, outcome) => {
    const cwd = folderWith(planning({ a: FAILS }));
    await whyfail(["run", ...REPORTING], { cwd });
    writeFiles(cwd, planning(reports, "exit 0"));
    expect((await whyfail(["repro", "cart", "--format", "json"], { cwd })).json.outcome).toBe(outcome);
  });

  test("is not started for a module that the project lacks", async () => {
    const cwd = folderWith({ "pom.xml": pom("shop") });
    for (const module of ["shpo", ""])
      expect((await whyfail(["run", "--module", module, "--", "touch", "ran"], { cwd })).status).toBe(2);
    expect(existsSync(join(cwd, "ran"))).toBe(false);
  });

  test("gets its arguments as they were typed", async () => {
    const words = ["-project", "--format", "-module=a", "--", ""];
    const { stderr } = await whyfail(["run", "--verbose", "--", "printf", "[%s]", ...words], { cwd: folderWith() });
    expect(stderr).toContain("[-project][--format][-module=a][--][]");
  });
});

describe.concurrent("--last does not show an older pass after a run", () => {
  async function lastAfter(breakOff) {
    const cwd = folderWith();
    await whyfail(["run", "--", "true"], { cwd });
    await breakOff(cwd);
    const { json, status } = await whyfail(["why", "--last", "--format", "json"], { cwd });
    return [verdict(json), status];
  }

  test("whose command never started", async () => {
    expect(await lastAfter((cwd) => whyfail(["run", "--", "./nothing"], { cwd }))).toEqual(["unknown newer_run", 2]);
  });

  test("in which whyfail itself was killed", async () => {
    const kill = async (cwd) => {
      const { child, done } = start(process.execPath, [bin, "run", "--", "sh", "-c", "touch began; sleep 3"], { cwd });
      await vi.waitFor(() => expect(existsSync(join(cwd, "began"))).toBe(true), { timeout: 60_000 });
      child.kill("SIGKILL");
      await done;
    };
    expect(await lastAfter(kill)).toEqual(["unknown newer_run", 2]);
  });
});
