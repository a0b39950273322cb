import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { bin, start } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { testDocument } from "../test-json/schema.js";
import { describeEachElixir, namesOf } from "./elixir.js";
import { shop, testModule } from "./scenarios.js";

const WAIT = { timeout: 120_000, interval: 50 };
const files = {
  ...shop,
  "test/test_helper.exs": "ExUnit.start(exclude: [:hangs])\n",
  "test/broken_test.exs": testModule(
    "BrokenTest",
    `
  test "fails", do: flunk("no")
  @tag :hangs
  test "hangs", do: System.cmd("sh", ["-c", "echo #{System.pid()} $$ > draft; mv draft pids; exec sleep 300"])`,
  ),
};

/** A process that nobody has reaped yet has ended too. */
async function isRunning(pid) {
  const { stdout } = await start("ps", ["-o", "stat=", "-p", pid]).done;
  return /^\s*[^Z\s]/.test(stdout);
}

describeEachElixir("as a process", (projectWith) => {
  let project;
  let home;
  beforeAll(async () => {
    project = projectWith(files);
    const folder = folderWith();
    home = { MIX_HOME: folder, MIX_ARCHIVES: join(folder, "archives") };
    expect((await project.whyfail(["mix", "--install-task"], home)).status).toBe(0);
  });

  /** Signals a command while a test hangs, and waits until the VM and what the test started are gone. */
  async function interrupt(program, args, signal) {
    const file = join(project.dir, "pids");
    rmSync(file, { force: true });
    const { child, done } = start(program, [...args, "--only", "hangs"], project.options(home));
    await vi.waitUntil(() => existsSync(file), WAIT);
    child.kill(signal);
    const result = await done;
    for (const pid of readFileSync(file, "utf8").trim().split(" "))
      await vi.waitUntil(async () => !(await isRunning(pid)), { ...WAIT, timeout: 20_000 });
    return result;
  }

  test("SIGINT gives a failed document that names the running test, and leaves nothing running", async () => {
    const { status, stdout } = await interrupt(process.execPath, [bin, "mix"], "SIGINT");
    const { summary, errors } = testDocument(stdout);
    expect([status, summary.result]).toEqual([130, "failed"]);
    expect(JSON.stringify(errors)).toMatch(/interrupted.*test hangs|test hangs.*interrupted/);
  });

  test("mix test.json prints version 1, with the exit status and the settings of :ex_unit_json", async () => {
    project.write({ "config/config.exs": "import Config\nconfig :ex_unit_json, retry: false\n" });
    const { status, stdout } = await project.shell("mix test.json --quiet", home);
    const { version, retry, tests } = testDocument(stdout);
    expect([status, version, Boolean(retry?.ran), namesOf(tests)]).toEqual([2, 1, false, ["test fails"]]);
  });

  test("Ctrl-C on mix test.json leaves nothing running", async () => {
    const { stdout } = await interrupt("mix", ["test.json"], "SIGINT");
    expect(stdout).not.toContain('"result":"passed"');
  });
});
