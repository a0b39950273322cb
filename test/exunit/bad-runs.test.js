import { join } from "node:path";
import { expect, test } from "vitest";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { testDocument } from "../test-json/schema.js";
import { describeEachElixir } from "./elixir.js";
import { mixFile, scenarios, shop, testModule } from "./scenarios.js";

const filesOf = (name) => scenarios.find((it) => it.name === name).files;
const withTest = (body) => ({ "test/broken_test.exs": testModule("BrokenTest", body) });
const withAlias = (alias) => ({ "mix.exs": mixFile("shop", `aliases: [test: ${alias}]`) });
const unusedVariable = "defmodule Tax do\n  def of(price), do: 1\nend\n";

// The files, the one error that they must give, whyfail's exit status, and arguments.
const BAD_RUNS = {
  "a compile error in lib": [filesOf("compile-lib"), ["compile", /^undefined function rate\/0/, "lib/tax.ex:2"], 1],
  "a syntax error in a test": [filesOf("syntax-test"), ["compile", /^syntax error/, "test/broken_test.exs:3"], 1],
  "a macro that is missing": [
    { "lib/tax.ex": "defmodule Tax do\n  use Rates\nend\n" },
    ["compile", /^module Rates is not loaded and could not be found$/, "lib/tax.ex:2"],
    1,
  ],
  "an error in Erlang": [
    { "src/tax.erl": "-module(tax).\nrate() -> Rate.\n" },
    ["compile", /^variable 'Rate' is unbound$/, "src/tax.erl:2"],
    1,
  ],
  "a warning in lib that counts as an error": [
    { "mix.exs": mixFile("shop", "elixirc_options: [warnings_as_errors: true]"), "lib/tax.ex": unusedVariable },
    ["compile", /variable "price" is unused/, "lib/tax.ex:2"],
    1,
  ],
  "a warning in a test that counts as an error": [
    withTest(`  test "total", do: price = 1`),
    ["compile", /variable "price" is unused/, "test/broken_test.exs:3"],
    1,
    ["--warnings-as-errors"],
  ],
  "a raising helper": [filesOf("helper-raises"), ["build", /^no database is configured$/, "test/test_helper.exs:2"], 1],
  "a missing dependency": [filesOf("missing-dependency"), ["dependency", /ledger.*not available/], 1],
  "an app that does not start": [
    {
      "mix.exs": mixFile("shop").replace("extra_applications", "mod: {Till, []}, $&"),
      "lib/till.ex": `defmodule Till do\n  def start(_, _), do: raise("no port")\nend\n`,
    },
    ["build", /Could not start application shop.*no port/, "lib/till.ex:2"],
    1,
  ],
  "System.halt(0)": [withTest(`  test "halts", do: System.halt(0)`), ["crash", /ended with status 0/], 1],
  "a killed VM": [
    withTest(`  test "dies", do: Process.sleep(200) && System.cmd("sh", ["-c", "kill -9 #{System.pid()}"])`),
    ["crash", /status 137/],
    137,
  ],
  "a probe that never ran": [withAlias("fn _ -> :ok end"), ["build", /formatter never ran/], 1],
  "an unknown flag": [{}, ["build", /--no-such-flag/], 1, ["--no-such-flag"]],
  "a tag that nothing has": [{}, ["build", /^no test ran: --only nightly matched none$/], 1, ["--only", "nightly"]],
  "a line before any test": [{}, ["build", /cart_test.exs:1 matched none$/], 1, ["test/cart_test.exs:1"]],
  "a missing path beside a valid one": [
    {},
    ["build", /^no test ran from test\/gone_test.exs/],
    1,
    ["test/cart_test.exs", "test/gone_test.exs"],
  ],
};
const SHOWN_BY_MIX = ["a compile error in lib", "a syntax error in a test", "a raising helper", "a missing dependency"];

describeEachElixir("a bad run", (projectWith) => {
  test.each(Object.keys(BAD_RUNS))("%s fails with its cause", async (name) => {
    const [files, [kind, message, place], status, args] = BAD_RUNS[name];
    const project = projectWith({ ...shop, ...files });
    const { document, ...run } = await project.mix(args);
    expect(document.errors).toEqual([expect.objectContaining({ kind, message: expect.stringMatching(message) })]);
    const [{ file, line, reproduce }] = document.errors;
    expect([document.summary.result, run.status, file && `${file}:${line}`]).toEqual(["failed", status, place]);
    if (!SHOWN_BY_MIX.includes(name)) return;
    const again = await project.shell(`${reproduce} 2>&1`);
    expect([again.status, again.stdout]).toEqual([1, expect.stringContaining(file ?? "ledger")]);
  });

  test("invalid UTF-8 in the last test to run is only that test's failure", async () => {
    const project = projectWith({ ...shop, ...withTest(`  test "bytes", do: flunk(<<255>>)`) });
    const { document, status } = await project.mix(["test/broken_test.exs:3"]);
    expect([status, document.errors, document.tests[0].failure_message]).toEqual([2, undefined, "\ufffd"]);
  });

  test("a run without tests says so, and passes", async () => {
    const project = projectWith({ ...shop, "test/test_helper.exs": "ExUnit.start(exclude: [:test])" });
    for (const args of [["--failed"], ["test/cart_test.exs"]]) {
      const { document, status } = await project.mix(args);
      expect([status, document.summary.result]).toEqual([0, "passed"]);
      expect(document.errors).toEqual([{ kind: "no_tests", message: "no test ran" }]);
    }
  });

  test.each([
    ["drops its arguments", `fn _ -> Mix.Tasks.Test.run([]) end`, []],
    ["has an option of its own", `fn args -> Mix.Tasks.Test.run(args -- ["--db", "memory"]) end`, ["--db", "memory"]],
    [
      "starts another mix",
      `fn args -> if System.get_env("INNER"), do: Mix.Tasks.Test.run(args), else: System.cmd("mix", ["test" | args], env: [{"INNER", "1"}]) end`,
      [],
    ],
  ])("an alias that %s is no bad run", async (_name, alias, args) => {
    const { document, status } = await projectWith({ ...shop, ...withAlias(alias) }).mix(args);
    expect([status, document.summary.passed, document.errors]).toEqual([0, 1, undefined]);
  });

  test("tests see the user's ERL_AFLAGS, and a cache that cannot be written costs only time", async () => {
    const body = `  test "flags", do: assert({System.get_env("ERL_AFLAGS"), Application.get_env(:kernel, :shop)} == {"-kernel shop open", :open})`;
    const project = projectWith({ ...shop, ...withTest(body) });
    const env = { ERL_AFLAGS: "-kernel shop open", XDG_CACHE_HOME: join(project.dir, "mix.exs"), LANG: "C" };
    const { document, status } = await project.mix([], env);
    expect([status, document.summary.passed]).toEqual([0, 2]);
  });
});

test("without mix on PATH, there is a document, a hint and status 1", async () => {
  const { status, stdout, stderr } = await whyfail(["mix"], { cwd: folderWith(shop), env: { PATH: folderWith() } });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/cannot find mix\n.*PATH/)]);
  expect(testDocument(stdout)).toMatchObject({
    summary: { result: "failed" },
    errors: [{ message: expect.stringContaining("cannot find mix") }],
  });
});
