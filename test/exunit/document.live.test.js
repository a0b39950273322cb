import { beforeAll, expect, test } from "vitest";
import { testDocument } from "../test-json/schema.js";
import { describeEachElixir, namesOf } from "./elixir.js";
import { zoo } from "./zoo.js";

describeEachElixir("the document", (projectWith) => {
  let project;
  let run;
  const named = (name) => run.document.tests.find((it) => it.name === name);
  const failureOf = (name) => named(`test ${name}`).failures[0];

  beforeAll(async () => {
    project = projectWith(zoo, { subfolder: "my shop é" });
    run = await project.mix(["--all", "--include-logs", "--no-retry", "--seed", "7"]);
  });

  test("counts every state, and exits with 2", () => {
    const { version, seed, summary, tests, meta } = run.document;
    expect({ status: run.status, version, seed }).toEqual({ status: 2, version: 2, seed: 7 });
    expect(summary).toMatchObject({ passed: 7, failed: 24, skipped: 1, excluded: 1, result: "failed" });
    // Elixir 1.14 tells nothing of the tests of a setup_all that was killed.
    expect([2, 3]).toContain(summary.invalid);
    expect(summary.total).toBe(33 + summary.invalid);
    expect(tests).toHaveLength(summary.total);
    expect(meta.truncation).toEqual({
      value_char_limit: 500,
      expr_char_limit: 200,
      collection_item_limit: 50,
      printable_limit: 500,
    });
  });

  test("orders tests by file, line and name", () => {
    const keys = run.document.tests.map(({ file, line, name }) => `${file} ${String(line).padStart(3)} ${name}`);
    expect(keys).toEqual(keys.toSorted());
  });

  test("describes a failed assertion in full", () => {
    const message = "Assertion with == failed";
    const place = { module: "Shop.StatesTest", file: "test/states_test.exs", line: 11 };
    expect(named("test compares")).toEqual({
      ...place,
      name: "test compares",
      state: "failed",
      duration_us: expect.any(Number),
      tags: { area: "billing" },
      id: "statestest-test-compares-failure",
      failure_message: message,
      reproduce: "mix test test/states_test.exs:11 --seed 7",
      logs: expect.any(String),
      failures: [
        {
          kind: "assertion",
          message,
          error_type: "assertion",
          assertion: { left: "3", right: "4", expr: "assert Cart.total([1, 2]) == 4" },
          stacktrace: [{ ...place, function: "test compares", arity: 1 }],
        },
      ],
    });
  });

  test("gives patterns as written, and leaves out what an assertion lacks", () => {
    expect(failureOf("matches").assertion).toMatchObject({ left: "{:ok, _}", right: ":error" });
    expect(failureOf("receives").assertion).toEqual({ left: "{:done, _}", expr: "assert_received {:done, _}" });
    expect(failureOf("flunks").assertion).toBeUndefined();
    expect(named("doctest Tax.of/1 (2)").failures[0]).toMatchObject({
      assertion: { left: "2", right: "3", expr: "Tax.of(10) === 3" },
      stacktrace: [{ file: "lib/tax.ex", line: 6 }],
    });
  });

  test.each([
    ["a cart raises", "error", "key :price not found", "crash"],
    ["throws", "throw", ":ball", "crash"],
    ["exits", "exit", ":gone", "crash"],
    ["hangs", "error", "timed out after 50ms", "timeout"],
    ["waits for a reply", "exit", "{:timeout, {GenServer, :call", "timeout"],
    ["is linked", "exit", "(ArithmeticError) bad argument", "crash"],
    ["calls", "exit", "(KeyError) key :price not found", "crash"],
    ["cleans up", "error", "cannot clean up", "crash"],
    ["connects", "error", ":econnrefused", "protocol_error", "connection_refused"],
    ["has no protocol", "error", "Enumerable not implemented", "protocol_error"],
    ["flunks", "assertion", "missing API key", "assertion", "credentials"],
    ["has no body", "assertion", "Not implemented", "assertion"],
  ])("classifies the test that %s", (name, kind, words, type, category) => {
    const failure = failureOf(name);
    expect([failure.kind, failure.error_type, failure.error_category]).toEqual([kind, type, category]);
    expect(failure.message).toContain(words);
  });

  test("keeps each of several failures", () => {
    expect(named("test fails twice").failures.map(({ message }) => message)).toEqual(["one", "two"]);
  });

  test("gives a linked process's frames, and none of the runner's", () => {
    const frame = { module: "Cart", function: "average", arity: 1, file: "lib/cart.ex", line: 3, app: "shop" };
    expect(failureOf("is linked").stacktrace).toContainEqual(frame);
    const { tests, module_failures } = run.document;
    const frames = [...tests, ...module_failures].flatMap(({ failures }) => failures.flatMap((it) => it.stacktrace));
    expect(frames.filter((it) => /^ExUnit|^:timer$/.test(it.module) || it.function === "__ex_unit__")).toEqual([]);
  });

  test("keeps the user's tags, whatever they hold", () => {
    expect(named("test is slow").tags).toEqual({
      area: "billing",
      bytes: "\ufffd",
      due: "~D[2020-01-02]",
      limits: { 1: ["a", "{2}"] },
      owner: "",
    });
  });

  test("reports setup_all and its clean-up, and takes nothing that tests print for an error", () => {
    const { module_failures, errors, tests } = run.document;
    expect(module_failures.map(({ name, file, failure_message }) => [name, file, failure_message])).toEqual([
      ["CleanupTest", "test/cleanup_test.exs", "cannot lock up"],
      ["KilledTest", "test/killed_test.exs", ":no_power"],
      ["SetupTest", "test/setup_test.exs", "the warehouse is closed"],
    ]);
    expect(errors.map(({ kind, id }) => [kind, id])).toEqual(module_failures.map(({ id }) => ["module", id]));
    const invalid = tests.filter(({ module, state }) => module === "SetupTest" && state === "invalid");
    expect(namesOf(invalid)).toEqual(["test one", "test two"]);
  });

  test("survives invalid UTF-8 and huge values, and shows where those differ", () => {
    expect(failureOf("bytes").message).toBe("bad \ufffd é");
    expect(failureOf("huge message").message).toBe(`${"x".repeat(10_000)}...`);
    expect(failureOf("long code").assertion.expr).toHaveLength(203);
    for (const { message, assertion } of [failureOf("long text"), failureOf("long list")]) {
      expect([assertion.left, assertion.right]).toEqual([
        expect.stringMatching(/tea.$/),
        expect.stringMatching(/coffee.$/),
      ]);
      expect(message).toMatch(/tea.*coffee/);
    }
  });

  test("includes captured logs", () => {
    expect(named("test logs").logs).toContain("[error] the till is empty");
  });

  test("prints commands that select a doctest, one test of a loop, and a setup_all", async () => {
    expect(named("doctest Tax.of/1 (2)").reproduce).toContain("--only 'test:doctest Tax.of/1 (2)'");
    expect(run.document.module_failures[2].reproduce).toBe("mix test test/setup_test.exs --seed 7");
    const name = `test is odd: it's: "two", $HOME é`;
    const { status, stdout } = await project.shell(named(name).reproduce);
    expect([status, stdout]).toEqual([2, expect.stringContaining(`1) ${name} (`)]);
    expect(stdout).not.toMatch(/^ +2\) |^\.+$/m);
  });

  test("version 1 lists failures only, with every frame and none of the additions", async () => {
    const flags = ["--format", "test-json", "--schema-version", "1", "--group-by-error"];
    const { version, tests, error_groups, retry } = testDocument((await project.whyfail(["--last", ...flags])).stdout);
    expect({ version, retry }).toEqual({ version: 1, retry: undefined });
    expect(namesOf(tests)).toEqual(namesOf(run.document.tests.filter(({ state }) => state === "failed")));
    expect(tests.find(({ name }) => name === "test compares").failures[0].message).toContain("left:  3\nright: 4");
    const [hung, long] = ["test hangs", "test long text"].map((name) => tests.find((it) => it.name === name));
    expect(hung.failures[0].stacktrace.map(({ module }) => module)).toContain("ExUnit.Runner");
    expect(long.failures[0].assertion.left).toBe(`"${"a".repeat(499)}...`);
    expect(error_groups[0]).toEqual({
      pattern: "Assertion with == failed",
      count: 5,
      example: {
        name: `test is odd: it's: "two", $HOME é`,
        module: "Odd.LoopsTest",
        file: "test/loops_test.exs",
        line: 5,
      },
    });
  });
});
