import { expect, test } from "vitest";
import { renderReport } from "../../src/app/render.ts";
import { renderExplanation } from "../../src/formats/explanation.ts";
import { exunit } from "../../src/runners/exunit/runner.ts";
import { expectValidReport } from "../support/schema.js";
import { describeEachRecording } from "./replay.js";

describeEachRecording("the findings of mix test", async (replayed, version) => {
  const { report, project } = await replayed("three ways to fail");
  const named = (word) => report.findings.find(({ id }) => id.startsWith(word));

  test("have a place and a command", () => {
    const { run, summary } = expectValidReport(JSON.parse(renderReport(report, "json")));
    expect(run).toEqual({ command: "mix test --seed 7", exitStatus: 2, seed: 7 });
    expect(summary.tests).toMatchObject({ total: 8, passed: 1, failed: 7 });
    expect(named("price")).toMatchObject({
      id: "pricetest-test-of-nothing-error",
      module: "shop",
      failureType: "KeyError",
      location: { file: "lib/cart.ex", line: 4 },
      reproduceCommand: "mix test test/price_test.exs:3 --seed 7",
    });
  });

  test("group the tests that setup_all made invalid with it", () => {
    expect(report.groups).toMatchObject([{ cause: expect.stringContaining("the warehouse is closed"), count: 6 }]);
  });

  test("are explained with the difference of long values, and the arguments of a call", () => {
    expect(named("receipt").message).toMatch(/tea".*coffee"/);
    expect(renderExplanation(named("receipt"), "text", {})).toMatch(/\| -.*tea"\n.*\| \+.*coffee"/);
    expect(renderExplanation(named("price"), "text", {})).toContain(':erlang.map_get(:price, %{name: "tea"})');
  });

  test.each(["text", "markdown"])("are written as %s, without a word of Maven", (format) => {
    const written = renderReport(report, format);
    for (const words of ["key :price not found", "lib/cart.ex:4", "mix test test/price_test.exs:3", "is closed"])
      expect(written).toContain(words);
    expect(written).not.toMatch(/maven/i);
  });

  test("give a command for tests in a chosen order, which whyfail can watch too", () => {
    const tests = [named("receipt"), named("price")].map(({ detail }) => detail.test);
    const command = project.command({ tests, inOrder: true, seed: 7 });
    expect(command.argv.join(" ")).toMatch(/receipt_test.exs test\/price_test.exs .* --max-cases 1 --seed 7$/);
    expect(exunit.claims(command)).toBe(true);
  });

  test.each([
    ["a test by its line", "file:line"],
    ["the retry turned off", "retry: false"],
  ])("are not retried for %s", async (name, reason) => {
    expect((await replayed(name)).run.steps[0].detail.noRetry).toContain(reason);
  });

  test("are not all there are after --max-failures", async () => {
    expect((await replayed("too many failures")).report.cutShort).toContain("--max-failures");
  });

  test.skipIf(version === "1.14")("tell the parameters of a module apart", async () => {
    const { report, document } = await replayed("parameters");
    expect(report.findings.map((it) => [it.testName, it.arguments])).toEqual([
      ["test size", "%{size: 1}"],
      ["test size", "%{size: 3}"],
    ]);
    expect(document.tests[0].tags).toMatchObject({ parameters: "%{size: 1}" });
    expect(renderReport(report, "text")).toMatch(/Arguments: %\{size: 1}.*%\{size: 3}/s);
  });
});

test.each(["mix", "/opt/elixir/bin/mix", "C:\\Elixir\\bin\\mix.bat"])("%s test is claimed", (program) => {
  expect([exunit.claims({ argv: [program, "test"] }), exunit.claims({ argv: [program, "compile"] })]).toEqual([
    true,
    false,
  ]);
});
