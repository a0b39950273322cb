import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { repository } from "../support/cli.js";
import { expectValidReport } from "../support/schema.js";
import { testDocument } from "../test-json/schema.js";
import { describeEachElixir } from "./elixir.js";
import { shop, testModule } from "./scenarios.js";

const receipt = (ending) =>
  testModule(
    "ReceiptTest",
    `
  test "prints" do
    start = String.duplicate("line ", 600)
    assert start <> "tea" == start <> "${ending}"
  end`,
  );
const stock = (setup) =>
  testModule("StockTest", `  setup_all do: ${setup}\n  test "one", do: :ok\n  test "two", do: :ok`);
const files = {
  ...shop,
  "test/price_test.exs": testModule("PriceTest", `  test "of nothing", do: Cart.price(%{name: "tea"})`),
  "test/receipt_test.exs": receipt("coffee"),
  "test/stock_test.exs": stock(`raise("the warehouse is closed")`),
};

describeEachElixir("whyfail run -- mix test", (projectWith) => {
  let project;
  let run;
  const repro = async (id) => (await project.whyfail(["repro", id])).status;
  beforeAll(async () => {
    project = projectWith(files);
    run = await project.whyfail(["run", "--format", "json", "--", "mix", "test", "--seed", "7"]);
  });

  test("gives the report that Maven gets", () => {
    const report = expectValidReport(run.json);
    expect([run.status, report.run]).toEqual([2, { command: "mix test --seed 7", exitStatus: 2, seed: 7 }]);
    expect(report.summary.tests).toMatchObject({ total: 5, passed: 1, failed: 4 });
    expect(report.findings[0]).toMatchObject({
      id: "pricetest-test-of-nothing-error",
      module: "shop",
      failureType: "KeyError",
      location: { file: "lib/cart.ex", line: 4 },
      reproduceCommand: "mix test test/price_test.exs:3 --seed 7",
    });
  });

  test("groups the tests that setup_all made invalid with it", () => {
    const findingIds = ["stocktest-setup_all-error", "stocktest-test-one-error", "stocktest-test-two-error"];
    expect(run.json.groups).toEqual([
      { cause: expect.stringContaining("the warehouse is closed"), count: 3, findingIds },
    ]);
  });

  test("keeps the difference of long values, and explains it", async () => {
    expect(run.json.findings[1].message).toMatch(/tea".*coffee"/);
    expect((await project.whyfail(["explain", "receipt"])).stdout).toMatch(/\| -.*tea"\n.*\| \+.*coffee"/);
  });

  test("explains a crash with the arguments of the call that failed", async () => {
    const { stdout } = await project.whyfail(["explain", "price"]);
    expect(stdout).toContain(':erlang.map_get(:price, %{name: "tea"})');
    expect(stdout).toContain("lib/cart.ex:4: Cart.price/1");
  });

  test("partitions merge into the report of the whole run, in every format", async () => {
    for (const part of ["1", "2"]) {
      const flags = ["--no-retry", "--all", "--format", "json", "--output", `${part}.json`];
      await project.whyfail(["mix", "--partitions", "2", "--seed", "7", ...flags], { MIX_TEST_PARTITION: part });
    }
    const merge = (...flags) => project.whyfail(["merge", "2.json", "1.json", ...flags]);
    const merged = expectValidReport((await merge("--format", "json")).json);
    expect(merged.findings.map(({ jobs: _jobs, ...finding }) => finding)).toEqual(run.json.findings);
    expect([merged.summary.tests, merged.groups]).toEqual([run.json.summary.tests, run.json.groups]);
    const document = testDocument((await merge("--format", "test-json")).stdout);
    expect(document).toMatchObject({
      summary: { failed: 2, invalid: 2 },
      module_failures: [{ file: "test/stock_test.exs" }],
    });
    expect((await merge("--format", "github")).stdout).toContain("::error file=lib/cart.ex,line=4,");
    expect((await merge("--format", "junit")).stdout).toContain('<testcase name="test adds up" classname="CartTest"');
    expect((await merge("--template", join(repository, "examples/summary.liquid"))).stdout).toContain(
      "1 of 5 tests passed",
    );
  });

  test.each(["text", "markdown"])("is written as %s, without a word of Maven", async (format) => {
    const { stdout } = await project.whyfail(["run", "--format", format]);
    for (const words of [
      "key :price not found",
      "lib/cart.ex:4",
      "mix test test/price_test.exs:3",
      "warehouse is closed",
    ])
      expect(stdout).toContain(words);
    expect(stdout).not.toMatch(/maven/i);
  });

  test("repro tells a failure that is back from one that is fixed, or was never reached", async () => {
    expect(await repro("receipt")).toBe(1);
    project.write({ "test/receipt_test.exs": receipt("tea").replace("prints", "is renamed") });
    expect(await repro("receipt")).toBe(2);
    project.write({ "test/receipt_test.exs": receipt("tea"), "test/stock_test.exs": stock(":ok") });
    expect([await repro("receipt"), await repro("stocktest-setup")]).toEqual([0, 0]);
  });

  test("repro never reaches a test behind a compile error, and sees that error fixed", async () => {
    project.write({ "lib/tax.ex": "defmodule Tax do\n  def of, do: rate()\nend\n" });
    expect(await repro("price")).toBe(2);
    await project.whyfail(["run"]);
    project.write({ "lib/tax.ex": "" });
    expect(await repro("tax")).toBe(0);
  });
});
