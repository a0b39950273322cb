import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { expectValidReport } from "../support/schema.js";
import { describeEachElixir, hasElixir, namesOf } from "./elixir.js";
import { shop, testModule } from "./scenarios.js";

const files = {
  ...shop,
  "lib/runs.ex": `defmodule Runs do
  def count(name) do
    File.write!("runs", "#{name}\\n", [:append])
    File.read!("runs") |> String.split("\\n") |> Enum.count(&(&1 == name))
  end
end
`,
  "test/flaky_test.exs": testModule(
    "FlakyTest",
    `
  test "heals", do: assert(Runs.count("heals") > 1)
  test "passes", do: Runs.count("passes")`,
  ),
  "test/slow_to_heal_test.exs": testModule("SlowToHealTest", `  test "heals", do: assert(Runs.count("slow") > 2)`),
  "test/broken_test.exs": testModule(
    "BrokenTest",
    `  test "dice", do: Runs.count("#{:rand.uniform()}") && flunk("no")`,
  ),
  "test/setup_test.exs": testModule(
    "SetupTest",
    `
  setup_all do: if(Runs.count("setup") > 1, do: :ok, else: raise("closed"))
  test "stock", do: :ok`,
  ),
  "test/halts_test.exs": testModule(
    "HaltsTest",
    `  test "halts", do: if(Runs.count("halts") > 1, do: System.halt(0), else: flunk("first"))`,
  ),
  "test/many_test.exs": testModule("ManyTest", `  for n <- 1..51, do: test("#{n}", do: flunk("no"))`),
};

describeEachElixir("the retry", (projectWith) => {
  let project;
  const runs = () => readFileSync(join(project.dir, "runs"), "utf8").trim().split("\n").sort();
  beforeAll(() => {
    project = projectWith(files);
  });
  beforeEach(() => rmSync(join(project.dir, "runs"), { force: true }));

  test("runs exactly the failed tests again, with the same seed", async () => {
    const { document, status } = await project.mix(["test/flaky_test.exs", "test/broken_test.exs"]);
    expect(status).toBe(2);
    expect(document.summary).toMatchObject({ total: 3, passed: 1, failed: 1, flaky: 1, result: "failed" });
    expect(document.retry).toEqual({ ran: true, passes: 1, retried: 2, confirmed: 1, flaky: 1 });
    expect(namesOf(document.tests)).toEqual(["test dice"]);
    expect(document.flaky).toMatchObject([{ name: "test heals", failures: [{ assertion: { left: "1" } }] }]);
    const [dice] = runs();
    expect(runs()).toEqual([dice, dice, "heals", "heals", "passes"]);
  });

  test("passes a run that healed, whatever the output flags", async () => {
    const flags = ["--summary-only", "--first-failure", "--group-by-error", "--filter-out", "x"];
    const { document, status } = await project.mix(["test/flaky_test.exs", "test/setup_test.exs", ...flags]);
    expect(status).toBe(0);
    expect(document.summary).toMatchObject({ total: 3, passed: 2, failed: 0, invalid: 0, result: "passed" });
    expect(document.flaky).toMatchObject([{ name: "test heals" }, { name: "SetupTest", scope: "module" }]);
    expect([document.errors, document.module_failures]).toEqual([undefined, undefined]);
  });

  test("--fail-on-flaky fails it", async () => {
    const { status, stdout } = await project.whyfail(["mix", "test/flaky_test.exs", "--fail-on-flaky", "--compact"]);
    expect(status).toBe(2);
    expect(JSON.parse(stdout)).toMatchObject({ summary: { result: "failed", flaky: 1 }, flaky: [{ n: "test heals" }] });
  });

  test("calls nothing flaky that it did not see pass", async () => {
    const { document, status } = await project.mix(["test/halts_test.exs"]);
    expect([status, namesOf(document.tests), document.flaky]).toEqual([2, ["test halts"], undefined]);
  });

  test.each([
    ["file:line", ["test/flaky_test.exs:3"]],
    ["--failed", ["--failed", "test/flaky_test.exs"]],
    ["cut short", ["test/flaky_test.exs", "--max-failures", "1"]],
    ["more than 50", ["test/flaky_test.exs", "test/many_test.exs"]],
  ])("is skipped, and says so, for: %s", async (reason, args) => {
    if (reason === "--failed") await project.shell("mix test test/flaky_test.exs; rm runs");
    const { document, status, stderr } = await project.mix(args);
    expect([status, document.retry]).toEqual([2, { ran: false, reason: expect.stringContaining(reason) }]);
    expect(stderr).toContain(`not retried: ${document.retry.reason}`);
    expect(runs().filter((name) => name === "heals")).toHaveLength(1);
  });

  test("`run` retries only when asked, and up to N times", async () => {
    const run = (...flags) =>
      project.whyfail(["run", "--format", "json", ...flags, "--", "mix", "test", "test/slow_to_heal_test.exs"]);
    expect([(await run()).status, runs()]).toEqual([2, ["slow"]]);
    rmSync(join(project.dir, "runs"));
    const { status, json } = await run("--retry", "5");
    expect([status, runs()]).toEqual([0, ["slow", "slow", "slow"]]);
    expect(expectValidReport(json)).toMatchObject({ result: "passed", flaky: [{ testName: "test heals" }] });
  });

  test("tells the parameters of a module apart", async ({ skip }) => {
    skip(!(await hasElixir(project, 18)), "this Elixir has no parameterized tests");
    const body = `  test "size", %{size: size}, do: assert(size == 2)`;
    project.write({ "test/sizes_test.exs": testModule("SizesTest", body, "parameterize: [%{size: 1}, %{size: 2}]") });
    const { document, status } = await project.mix(["test/sizes_test.exs"]);
    expect([status, document.summary]).toMatchObject([2, { total: 2, passed: 1, failed: 1, flaky: 0 }]);
    expect(document.tests[0].tags).toMatchObject({ parameters: "%{size: 1}" });
  });
});
