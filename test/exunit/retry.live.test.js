import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { describeEachElixir, namesOf } from "./elixir.js";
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
};

describeEachElixir("the retry", (projectWith) => {
  let project;
  const runs = () => readFileSync(join(project.dir, "runs"), "utf8").trim().split("\n").sort();
  beforeAll(() => {
    project = projectWith(files);
  });
  beforeEach(() => rmSync(join(project.dir, "runs"), { force: true }));

  test("runs the failed tests again, and then all, with the same seed", async () => {
    const { document, status } = await project.mix(["test/flaky_test.exs", "test/broken_test.exs"]);
    expect(status).toBe(2);
    expect(document.summary).toMatchObject({ total: 3, passed: 1, failed: 1, flaky: 1, result: "failed" });
    expect(document.retry).toEqual({ ran: true, passes: 1, retried: 2, confirmed: 1, flaky: 1 });
    expect(namesOf(document.tests)).toEqual(["test dice"]);
    expect(document.flaky).toMatchObject([{ name: "test heals", failures: [{ assertion: { left: "1" } }] }]);
    const [dice] = runs();
    expect(runs()).toEqual([dice, dice, dice, "heals", "heals", "heals", "passes", "passes"]);
  });

  test("passes a run that healed, whatever the output flags", async () => {
    const flags = ["--summary-only", "--first-failure", "--group-by-error", "--filter-out", "x"];
    const { document, status } = await project.mix(["test/flaky_test.exs", "test/setup_test.exs", ...flags]);
    expect(status).toBe(0);
    expect(document.summary).toMatchObject({ total: 3, passed: 2, failed: 0, invalid: 0, result: "passed" });
    expect(document.flaky).toMatchObject([{ name: "test heals" }, { name: "SetupTest", scope: "module" }]);
    expect([document.errors, document.module_failures]).toEqual([undefined, undefined]);
  });
});
