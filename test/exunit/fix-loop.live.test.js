import { beforeAll, expect, test } from "vitest";
import { describeEachElixir } from "./elixir.js";
import { shop, testModule } from "./scenarios.js";

const files = {
  ...shop,
  "test/tax_test.exs": testModule(
    "TaxTest",
    `
  test "sets the rate", do: Application.put_env(:shop, :rate, 3)
  test "is usual", do: assert(Application.get_env(:shop, :rate, 1) == 1)`,
  ),
};

describeEachElixir("a test that another one pollutes", (projectWith) => {
  let project;
  let text;
  beforeAll(async () => {
    project = projectWith(files);
    text = (await project.whyfail(["run", "--", "mix", "test", "--seed", "0"])).stdout;
  });

  test("has a command that is not promised to fail", () => {
    expect(text).toMatch(/Reproduce: mix test test\/tax_test.exs:4 --seed 0\n.*Commands not yet tried/s);
  });

  test("is not called fixed because it passes alone", async () => {
    const { status, stdout } = await project.whyfail(["repro", "tax"]);
    expect([status, stdout]).toEqual([1, expect.stringContaining("passes alone")]);
  });
});
