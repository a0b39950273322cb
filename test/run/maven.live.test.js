import { rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { maven } from "../../src/runners/maven/runner.ts";
import { outputOf } from "../../src/system/execute.ts";
import { descendantsOf } from "../../src/system/process-tree.ts";
import { writeScenario } from "../maven/project.js";
import { codesOf } from "../maven/replayed.js";
import { filesOf, testClass } from "../maven/scenarios/sources.js";
import { tillPom, tillTest } from "../maven/till.js";
import { start, whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { describeWith, isOnPath } from "../support/tools.js";

describeWith("Maven", isOnPath("mvn"), "with real Maven", () => {
  const run = (cwd, flags) =>
    whyfail(["run", "--format", "json", ...flags, "--", "mvn", "-pl", "core", "test"], { cwd });
  const coreTest = (name, body) => testClass(`shop.core.${name}`, `class ${name} { ${body} }`, undefined, "core");

  test("a thread dump tells the method and the line of a test that hangs", async () => {
    const body = '@Test public void waits() throws Exception { System.out.println("asleep"); Thread.sleep(600_000); }';
    const cwd = folderWith({ "pom.xml": tillPom, ...tillTest("SleepTest", body) });
    const command = { argv: ["mvn", "-B", "test"] };
    const events = [];
    const request = { projectRoot: cwd, reportGlobs: [], retries: 0, given: command, calls: [command] };
    const observer = await maven.attach(command, { ...request, openStep: () => (event) => events.push(event) });
    // Stopped when the test says so, as no deadline suits every machine.
    const { child, done } = start("mvn", command.argv.slice(1), { cwd });
    await Promise.race([
      done,
      new Promise((resolve) =>
        createInterface(child.stdout).on("line", (line) => (line === "asleep" ? resolve() : observer.onLine(line))),
      ),
    ]);
    const pids = [child.pid, ...descendantsOf(child.pid)];
    await observer.beforeStop(pids, outputOf).finally(() => pids.map((pid) => process.kill(pid, "SIGKILL")));
    await observer.finish({ exitStatus: 124, stoppedBy: "max-time" });
    expect(events[0].run.unfinished).toMatchObject([
      {
        ref: { testClass: "shop.SleepTest", name: "waits" },
        location: { file: "src/test/java/shop/SleepTest.java", line: 4 },
      },
    ]);
  });

  test("--retry heals a flaky test, and the report of a deleted one is left out", async () => {
    const cwd = folderWith();
    const flaky = coreTest("ColdTest", "static int runs; @Test void warms() { assertTrue(runs++ > 0); }");
    const broken = coreTest("GoneTest", "@Test void breaks() { fail(); }");
    writeScenario(cwd, { files: filesOf(flaky, broken), edits: [] });
    expect((await run(cwd, [])).json.findings.map(({ testName }) => testName)).toEqual(["warms", "breaks"]);

    rmSync(join(cwd, broken.path));
    rmSync(join(cwd, "core/target/test-classes"), { recursive: true });
    const { json, status } = await run(cwd, ["--retry", "1"]);
    expect(json).toMatchObject({ result: "passed", findings: [], flaky: [{ testName: "warms" }] });
    expect([status, codesOf(json)]).toEqual([0, ["stale_report"]]);
  });
});
