import { expect, test } from "vitest";
import { describeEachElixir } from "../exunit/elixir.js";
import { shop, testModule } from "../exunit/scenarios.js";
import { expectValidReport } from "../support/schema.js";

describeEachElixir("mix test --partitions", (projectWith) => {
  test("merges into one report, whose commands reach each failure without a partition", async () => {
    const project = projectWith({
      ...shop,
      "test/average_test.exs": testModule("AverageTest", `  test "of nothing", do: Cart.average([])`),
      "test/price_test.exs": testModule("PriceTest", `  test "of tea", do: assert(Cart.price(%{price: 2}) == 3)`),
      "test/bill_test.exs": testModule("BillTest", `  test "in total", do: assert(Cart.total([1]) == 2)`),
    });
    for (const partition of ["1", "2"]) {
      const flags = ["--format", "json", "--output", `part-${partition}.json`];
      await project.whyfail(["mix", ...flags, "--partitions", "2", "--no-retry"], { MIX_TEST_PARTITION: partition });
    }
    const { status, json } = await project.whyfail(["merge", "part-2.json", "part-1.json", "--format", "json"]);
    expect([status, expectValidReport(json).runner]).toEqual([1, "exunit"]);
    expect(json.summary.tests).toMatchObject({ total: 4, passed: 1, failed: 3 });
    expect(json.findings.map(({ testClass, jobs }) => `${testClass} ${jobs}`)).toEqual([
      "AverageTest part-1",
      "BillTest part-2",
      "PriceTest part-2",
    ]);
    expect((await project.shell(json.findings[1].reproduceCommand)).stdout).toContain("in total (BillTest)");
  });
});
