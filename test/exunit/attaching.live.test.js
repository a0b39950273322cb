import { expect, test } from "vitest";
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
});
