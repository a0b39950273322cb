import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shell, whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { describeWith, isOnPath } from "../support/tools.js";
import { buildOf, javaProject, SETTINGS } from "./scenarios/sources.js";

const env = { GRADLE_USER_HOME: process.env.GRADLE_USER_HOME ?? join(homedir(), ".gradle") };
// The tests share a daemon, which leaves by itself soon after the last one.
const files = { ...SETTINGS, "gradle.properties": "org.gradle.daemon.idletimeout=60000\n" };

const shop = (cents) =>
  javaProject({
    files,
    script: "test.ignoreFailures = true",
    main: { Cart: `class Cart {\n  static int total() { return ${cents}; }\n}` },
    tests: {
      CartTest: `class CartTest {
  @Test @DisplayName("adds up") void total() { assertEquals(500, Cart.total()); }
  @Test void isEmpty() {}
}`,
    },
  });

describeWith("Gradle", isOnPath("gradle"), "Gradle, live", () => {
  test("an ignored failure fails, also when its task is up to date, until repro sees it fixed", async () => {
    const cwd = folderWith(shop(480));
    const run = async () => (await whyfail(["run", "--format", "json", "--", "gradle", "test"], { cwd, env })).json;
    const [first, second] = [await run(), await run()];
    for (const { result, findings } of [first, second]) {
      expect([result, findings.map((it) => it.location.line)]).toEqual(["failed", [3]]);
    }
    expect(second.findings[0].fingerprint).toBe(first.findings[0].fingerprint);
    const { stdout, stderr } = await shell(first.findings[0].reproduceCommand, { cwd, env });
    expect(stdout + stderr).toContain("1 test completed, 1 failed");

    // The reports know the test by its display name alone.
    const [{ id }] = (await whyfail(["why", "--format", "json"], { cwd })).json.findings;
    const repro = async () => (await whyfail(["repro", id, "--format", "json"], { cwd, env })).json.outcome;
    expect(await repro()).toBe("reproduced");
    writeFiles(cwd, shop(500));
    expect(await repro()).toBe("fixed");
  });

  test("a test that exits with 0 is no pass", async () => {
    const tests = { ToolTest: "class ToolTest {\n  @Test void quits() { System.exit(0); }\n}" };
    const cwd = folderWith(javaProject({ files, tests }));
    const { json, status } = await whyfail(["run", "--format", "json", "--", "gradle", "test"], { cwd, env });
    expect([status, json.findings.map((it) => [it.failureKind, it.testName])]).toEqual([1, [["crash", "quits()"]]]);
  });

  test("classes run in the order that diagnose asks for", async () => {
    const printing = (name) => `class ${name} { @Test void runs() { System.out.println("in ${name}"); } }`;
    const tests = { ATest: printing("ATest"), ZTest: printing("ZTest") };
    const cwd = folderWith(javaProject({ files, tests, script: "test.testLogging.showStandardStreams = true" }));
    const script = join(import.meta.dirname, "../../probe/gradle/order.gradle");
    for (const names of [Object.keys(tests), Object.keys(tests).reverse()]) {
      const filters = names.map((it) => `--tests shop.${it}.runs`).join(" ");
      const { stdout } = await shell(`gradle -I '${script}' test ${filters}`, { cwd, env });
      expect(stdout.match(/(?<=in )\wTest/g)).toEqual(names);
    }
  });

  test("a build with isolated projects passes", async () => {
    const isolated = `${files["gradle.properties"]}org.gradle.unsafe.isolated-projects=true\n`;
    const cwd = folderWith({
      ...buildOf({ cart: javaProject({ tests: { CartTest: "class CartTest { @Test void isEmpty() {} }" } }) }),
      "gradle.properties": isolated,
    });
    const { json } = await whyfail(["run", "--format", "json", "--", "gradle", "test"], { cwd, env });
    expect([json.result, json.summary.tests.passed, json.diagnostics]).toEqual(["passed", 1, []]);
  });
});
