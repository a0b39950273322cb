import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { bin, repository, start } from "../support/cli.js";
import { describeEachElixir } from "./elixir.js";
import { mixFile, shop, testModule } from "./scenarios.js";

describeEachElixir("the probe", (projectWith) => {
  test("follows an alias that drops its arguments and starts another mix, and tests see the user's ERL_AFLAGS", async () => {
    const alias = `fn _ -> if System.get_env("INNER"), do: Mix.Tasks.Test.run([]), else: System.cmd("mix", ["test"], env: [{"INNER", "1"}]) end`;
    const body = `  test "flags", do: assert({System.get_env("ERL_AFLAGS"), Application.get_env(:kernel, :shop)} == {"-kernel shop open", :open})`;
    const project = projectWith({
      ...shop,
      "mix.exs": mixFile("shop", `aliases: [test: ${alias}]`),
      "test/flags_test.exs": testModule("FlagsTest", body),
    });
    const { document, status } = await project.mix(["--db", "memory"], { ERL_AFLAGS: "-kernel shop open", LANG: "C" });
    expect([status, document.summary.passed, document.errors]).toEqual([0, 2, undefined]);
  });

  test("reaches an alias behind a script in a subfolder, and Mix's threshold names what is not covered", async () => {
    const own = { ...shop, "mix.exs": mixFile("shop", `aliases: [ci: "test --cover"]`) };
    const project = projectWith(Object.fromEntries(Object.entries(own).map(([path, text]) => [`web/${path}`, text])));
    const { json } = await project.whyfail([
      "run",
      "--format",
      "json",
      "--",
      "sh",
      "-c",
      "cd web && MIX_ENV=test mix ci",
    ]);
    expect(json).toMatchObject({
      steps: [{ tool: "exunit", cwd: "web" }],
      summary: { tests: { total: 1, passed: 1 } },
      findings: [{ failureKind: "threshold", evidence: ["web/lib/cart.ex: not covered: 3-4"] }],
    });
    expect(json.findings[0].reproduceCommand).toBe("cd web && MIX_ENV=test mix ci");
  });

  test("names the module whose setup_all hangs", async () => {
    const body = `  setup_all do\n    File.write!("began", "")\n    Process.sleep(:infinity)\n    :ok\n  end\n  test "waits", do: :ok`;
    const project = projectWith({ ...shop, "test/stock_test.exs": testModule("StockTest", body) });
    const { child, done } = start(
      process.execPath,
      [bin, "run", "--format", "json", "--", "mix", "test"],
      project.options(),
    );
    await vi.waitUntil(() => existsSync(join(project.dir, "began")), { timeout: 120_000 });
    child.kill("SIGTERM");
    expect(JSON.parse((await done).stdout).findings).toMatchObject([
      { testClass: "StockTest", location: { file: "test/stock_test.exs", line: 5 } },
    ]);
  });

  test.each([
    ["does not load", { WHYFAIL_EXUNIT_PROBE: "gone" }],
    ["has a full disk", { WHYFAIL_EXUNIT_PROBE: join(repository, "probe"), WHYFAIL_EXUNIT_EVENTS: "/dev/full" }],
  ])("lets the tests run as usual where it %s", async (_, env) => {
    const ERL_AFLAGS = `-run file eval "${join(repository, "probe/boot.erl")}"`;
    const command = "mix test --formatter Whyfail.Formatter";
    const { status, stdout } = await projectWith(shop).shell(command, {
      ...env,
      ERL_AFLAGS,
      WHYFAIL_EXUNIT_BEAMS: "gone/beams",
    });
    expect([status, stdout]).toEqual([0, expect.stringContaining("1 test, 0 failures")]);
  });
});
