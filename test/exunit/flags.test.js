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
  test "is slow", do: Process.sleep(1000) && Label.of(1)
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
    const { document, status } = await project.mix(["--list"]);
    expect([status, document.summary.total, document.errors]).toEqual([0, 4, undefined]);
    expect(document.tests.map(({ state }) => state)).toEqual(["listed", "listed", "listed", "skipped"]);
    for (const [filter, names] of [
      [
        ["--only", "area:billing"],
        ["test is slow", "test fails"],
      ],
      [["test/till_test.exs:7"], ["test fails"]],
    ]) {
      const narrowed = await project.mix(["--list", ...filter]);
      expect([narrowed.status, namesOf(narrowed.document.tests)]).toEqual([0, names]);
    }
    expect((await project.whyfail(["mix", "--list", "--failed"])).status).toBe(1);
    expect(existsSync(join(project.dir, "ran"))).toBe(false);
  });

  test("--min-duration, --group-by and --cover, written quietly to a file", async () => {
    const flags = ["--min-duration", "1000", "--group-by", "area", "--cover", "--no-retry"];
    const run = await project.whyfail(["mix", ...flags, "--quiet", "--output", "out.json"]);
    expect(run).toMatchObject({ status: 2, stdout: "", stderr: "" });
    const { tests, groups, coverage, hint } = testDocument(readFileSync(join(project.dir, "out.json"), "utf8"));
    expect([tests, hint]).toMatchObject([[{ name: "test is slow", state: "passed" }], undefined]);
    expect(groups).toEqual({ billing: { total: 2, failed: 1, tests }, untagged: { total: 2, failed: 0, tests: [] } });
    expect(coverage.modules.filter(({ module }) => module !== "Label")).toEqual([
      { module: "Cart", file: "lib/cart.ex", percentage: 33.33, covered_lines: 1, uncovered_lines: [3, 4] },
      { module: "Label.Integer", file: "lib/label.ex", percentage: 100, covered_lines: 1, uncovered_lines: [] },
    ]);
    expect(readdirSync(project.dir).sort()).toEqual(["_build", "lib", "mix.exs", "out.json", "ran", "test"]);
  });

  test("--cover-threshold fails a green run below it", async () => {
    const at = (percent) => project.mix(["test/cart_test.exs", "--cover", "--cover-threshold", percent]);
    const { document, status } = await at("99.5");
    expect([status, document.summary.result]).toEqual([2, "failed"]);
    expect(document.coverage).toMatchObject({ threshold: 99.5, threshold_met: false });
    expect(document.errors).toMatchObject([
      { kind: "threshold", reproduce: "whyfail mix --cover --cover-threshold 99.5 test/cart_test.exs" },
    ]);
    expect((await project.whyfail(["repro", document.errors[0].id])).status).toBe(1);
    const met = await at(String(document.coverage.total_percentage));
    expect([met.status, met.document.coverage.threshold_met, met.document.hint]).toEqual([0, true, undefined]);
  });

  test("Mix's own coverage threshold is a finding too", async () => {
    const { json, status } = await project.whyfail([
      "run",
      "--format",
      "json",
      "mix",
      "test",
      "--cover",
      "test/cart_test.exs",
    ]);
    expect([status, json.findings]).toMatchObject([3, [{ failureKind: "threshold", confidence: "medium" }]]);
  });

  test("--enforce-failed refuses a full run while a failure is recorded", async () => {
    const { document, status, stderr } = await project.mix(["--enforce-failed", "--quiet"]);
    expect([status, document.summary.total]).toEqual([1, 0]);
    for (const text of [stderr, document.errors[0].message]) expect(text).toMatch(/1 test failed.*--failed/s);
  });

  test("a full run gets the tip, the hint, and a warning when the record is old", async () => {
    const longAgo = new Date(Date.now() - 3.5 * 3_600_000);
    utimesSync(join(project.dir, "_build/test/lib/shop/.mix/.mix_test_failures"), longAgo, longAgo);
    const { document, stderr } = await project.mix();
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
