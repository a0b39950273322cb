import { beforeAll, expect, test } from "vitest";
import { describeEachElixir } from "./elixir.js";
import { umbrella } from "./umbrella.js";

describeEachElixir("an umbrella", (projectWith) => {
  let project;
  beforeAll(() => {
    project = projectWith(umbrella);
  });

  test("is one document, with paths from the root, the retry and coverage", async () => {
    const { document, status } = await project.mix(["--cover"]);
    expect([status, document.summary]).toMatchObject([2, { total: 3, passed: 1, failed: 1, flaky: 1 }]);
    expect(document.flaky).toMatchObject([{ file: "apps/core/test/money_test.exs" }]);
    const [{ file, failures, reproduce }] = document.tests;
    expect(file).toBe("apps/web/test/page_test.exs");
    expect(failures[0].stacktrace.map((it) => it.file)).toEqual(
      expect.arrayContaining(["apps/core/lib/money.ex", file]),
    );
    // Only the other app's test reaches Money.
    expect(document.coverage).toMatchObject({
      total_percentage: 75,
      modules: [
        { file: "apps/core/lib/money.ex", uncovered_lines: [4] },
        { file: "apps/web/lib/page.ex", uncovered_lines: [] },
      ],
    });
    expect(await project.shell(reproduce)).toMatchObject({ status: 2, stdout: expect.stringContaining("test shares") });
  });

  test("has its record of failures read", async () => {
    const { document, status } = await project.mix(["--enforce-failed"]);
    expect([status, document.errors[0].message]).toEqual([1, expect.stringContaining("failed in an earlier run")]);
  });

  test("has no failure on record after a full pass, wherever Mix had put it", async () => {
    project.write({ "apps/web/lib/page.ex": "defmodule Page do\n  def share(cents), do: cents\nend\n" });
    const { document, status } = await project.mix();
    expect([status, document.hint]).toEqual([0, undefined]);
  });
});
