import { rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { describeEachElixir } from "./elixir.js";
import { mixFile, testModule } from "./scenarios.js";

function app(name, deps, files) {
  const settings = `build_path: "../../_build", deps_path: "../../deps", deps: [${deps}]`;
  const all = { "mix.exs": mixFile(name, settings), "test/test_helper.exs": "ExUnit.start()\n", ...files };
  return Object.fromEntries(Object.entries(all).map(([path, text]) => [`apps/${name}/${path}`, text]));
}

const umbrella = {
  "mix.exs": `defmodule Shop.MixProject do\n  use Mix.Project\n  def project, do: [apps_path: "apps"]\nend\n`,
  ...app("core", "", {
    "lib/money.ex":
      "defmodule Money do\n  def split(cents, n), do: div(cents, n)\n  def zero, do: 0\n  def unused, do: 1\nend\n",
    "test/money_test.exs": testModule(
      "MoneyTest",
      `  test "heals", do: assert(File.write("seen", "", [:exclusive]) != :ok)`,
    ),
  }),
  ...app("web", "{:core, in_umbrella: true}", {
    "lib/page.ex": "defmodule Page do\n  def share(cents), do: Money.split(cents, Money.zero())\nend\n",
    "test/page_test.exs": testModule("PageTest", `  test "shares", do: Page.share(1)\n  test "loads", do: :ok`),
  }),
};

describeEachElixir("an umbrella", (projectWith) => {
  let project;
  beforeAll(() => {
    project = projectWith(umbrella);
  });
  beforeEach(() => rmSync(join(project.dir, "apps/core/seen"), { force: true }));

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

  test.each([[["--only", "nightly"]], [["apps/web/test/gone_test.exs"]]])(
    "fails when %j matches nothing",
    async (args) => {
      const { document, status } = await project.mix(args);
      expect([status, document.errors[0].message]).toEqual([1, expect.stringMatching(/^no test ran/)]);
    },
  );

  test.each([
    ["test/page_test.exs", testModule("PageTest", `  test "loads", do: 1 + * 2`), "compile", 3],
    ["test/test_helper.exs", `raise "no browser"`, "build", 1],
  ])("does not heal while a later app's %s is broken", async (path, text, kind, line) => {
    const file = `apps/web/${path}`;
    project.write({ [file]: text });
    const { document, status } = await project.mix();
    expect(status).toBe(2);
    expect(document).toMatchObject({
      errors: [{ kind, file, line }],
      tests: [{ name: "test heals" }],
      retry: { ran: false },
    });
  });
});
