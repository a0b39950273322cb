import { existsSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { whyfail } from "../support/cli.js";
import { testDocument } from "../test-json/schema.js";
import { describeEachElixir, namesOf } from "./elixir.js";
import { mixFile, shop, testModule } from "./scenarios.js";

const files = {
  ...shop,
  "mix.exs": mixFile("shop", "test_coverage: [ignore_modules: [~r/^Gen/]]"),
  "lib/generated.ex": "defmodule Generated do\n  def unused, do: :ok\nend\n",
  "lib/label.ex": `defprotocol Label do
  def of(item)
end

defimpl Label, for: Integer do
  def of(cents), do: "#{cents} cents"
end
`,
  "test/till_test.exs": testModule(
    "Shop.TillTest",
    `
  setup_all do: File.write!("ran", "")
  @tag area: :billing
  test "is slow", do: Process.sleep(200) && Label.of(1)
  @tag area: :billing
  test "fails", do: flunk("the till is empty")
  @tag :skip
  test "is skipped", do: :ok`,
  ),
};

// In this order: later tests need the failure that earlier ones leave in Mix's record.
describeEachElixir("the flags of whyfail mix", (projectWith) => {
  let project;
  beforeAll(() => {
    project = projectWith(files);
  });

  test("--list runs no test, and follows the filters", async () => {
    const { document, status } = await project.mix(["--list", "--only", "area:billing"]);
    expect([status, document.errors, namesOf(document.tests)]).toEqual([0, undefined, ["test is slow", "test fails"]]);
    expect((await project.whyfail(["mix", "--list", "--failed"])).status).toBe(1);
    expect(existsSync(join(project.dir, "ran"))).toBe(false);
  });

  test("--min-duration, --group-by, --slowest and --cover, written quietly to a file", async () => {
    const flags = ["--min-duration", "200", "--group-by", "area", "--cover", "--no-retry", "--slowest", "1"];
    const run = await project.whyfail(["mix", ...flags, "--quiet", "--output", "out.json"]);
    expect(run).toMatchObject({ status: 2, stdout: "", stderr: "" });
    const { tests, groups, coverage, hint, slowest } = testDocument(
      readFileSync(join(project.dir, "out.json"), "utf8"),
    );
    expect([tests, hint]).toMatchObject([[{ name: "test is slow", state: "passed" }], undefined]);
    expect(slowest).toEqual([expect.stringContaining("Shop.TillTest#test is slow")]);
    expect(groups).toEqual({ billing: { total: 2, failed: 1, tests }, untagged: { total: 2, failed: 0, tests: [] } });
    expect(coverage.modules.filter(({ module }) => module !== "Label")).toEqual([
      { module: "Cart", file: "lib/cart.ex", percentage: 33.33, covered_lines: 1, uncovered_lines: [3, 4] },
      { module: "Label.Integer", file: "lib/label.ex", percentage: 100, covered_lines: 1, uncovered_lines: [] },
    ]);
    expect(readdirSync(project.dir).sort()).toEqual(["_build", "lib", "mix.exs", "out.json", "ran", "test"]);
  });

  test("--cover-threshold fails a green run below it, and --export-coverage leaves its file", async () => {
    const args = ["test/cart_test.exs", "--export-coverage", "unit"];
    const { document, status } = await project.mix([...args, "--cover", "--cover-threshold", "99.5"]);
    expect([status, document.summary.result]).toEqual([2, "failed"]);
    expect(document.coverage).toMatchObject({ threshold: 99.5, threshold_met: false });
    const reproduce = expect.stringContaining(`whyfail mix --cover --cover-threshold 99.5 ${args.join(" ")}`);
    expect(document.errors).toMatchObject([{ kind: "threshold", reproduce }]);
    expect(existsSync(join(project.dir, "cover/unit.coverdata"))).toBe(true);
  });

  test("--enforce-failed refuses a full run while a failure is recorded", async () => {
    const { document, status, stderr } = await project.mix(["--enforce-failed", "--quiet"]);
    expect([status, document.summary.total]).toEqual([1, 0]);
    for (const text of [stderr, document.errors[0].message]) expect(text).toMatch(/1 test failed.*--failed/s);
  });

  test("a full run gets the tip, the hint, and a warning when the record is old", async () => {
    const longAgo = new Date(Date.now() - 3.5 * 3_600_000);
    utimesSync(join(project.dir, "_build/test/lib/shop/.mix/.mix_test_failures"), longAgo, longAgo);
    const { document, stderr } = await project.mix(["--no-retry"]);
    expect(document).toMatchObject({ hint: "1 test failed in an earlier run. Use --failed to run just those." });
    expect(stderr).toMatch(/^Tip: 1 test failed.*\nWarning: .* 3 hours old/);
  });

  test("--no-warn lifts the tip and the enforcement; a run that clears the record has no hint", async () => {
    project.write({ "test/till_test.exs": testModule("Shop.TillTest", `  test "fails", do: :ok`) });
    const { document, status, stderr } = await project.mix(["--enforce-failed", "--no-warn"]);
    expect([status, document.hint]).toEqual([0, undefined]);
    expect(stderr).not.toContain("Tip");
  });
});

test.each([
  [["--cover-threshold", "80"], "needs --cover"],
  [["--cover", "--cover-threshold", "101"], "from 0 to 100"],
  [["--schema-version", "3"], "1 or 2"],
])("%j is a usage error", async (flags, words) => {
  expect(await whyfail(["mix", ...flags])).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
});
