// Recorded runs of the tools that are only read from their console. The truth is in conformance/runners.
import { describe, expect, test } from "vitest";
import { RUNNERS } from "../../src/runners/list.ts";
import { placeOf, replay } from "../conformance/replay.js";
import { folderWith } from "../support/folders.js";

const rowsOf = ({ findings }) => findings.map((it) => [it.testName, placeOf(it), it.reproduceCommand]);
const named = ({ findings }, words) => findings.find(({ testName }) => testName.includes(words));
const printsOf = ({ findings }) => findings.map((it) => [it.fingerprint, it.location]);
const cutAt = (text) => (recording) => ({
  ...recording,
  stdout: recording.stdout.slice(0, recording.stdout.indexOf(text)),
});

describe.concurrent("a recorded run of", () => {
  test("RSpec", async () => {
    const report = await replay("rspec", "zoo");
    const command = (place) => `rspec ${place} --seed 7`;
    expect(rowsOf(report)).toEqual([
      ["Cart#total has two faults", "spec/cart_spec.rb:18", command("./spec/cart_spec.rb:17")],
      ["Cart#total is expected to be nil", "spec/cart_spec.rb:23", command("./spec/cart_spec.rb:23")],
      ["Cart#total is odd", "spec/cart_spec.rb:22", command("'./spec/cart_spec.rb[1:3:5]'")],
      ["Cart#total prints a receipt", "spec/cart_spec.rb:14", command("./spec/cart_spec.rb:13")],
      ["Cart#total wraps an error", "lib/cart.rb:5", command("./spec/cart_spec.rb:8")],
    ]);
    expect(report.summary.tests).toMatchObject({ total: 8, passed: 2, failed: 5, skipped: 1 });
    expect(named(report, "wraps")).toMatchObject({
      failureType: "KeyError",
      message: "no price",
      rootCause: 'ArgumentError: invalid value for Integer(): "five"',
    });
    expect(named(report, "receipt").evidence).toEqual(expect.arrayContaining(["-butter", "+bread"]));
    expect(named(report, "two faults").assertion).toEqual({ left: "2", right: "1" });
    expect(printsOf(await replay("rspec", "documentation"))).toEqual(printsOf(report));
    expect(printsOf(await replay("rspec", "zoo", cutAt("Finished in")))).toEqual(printsOf(report));
  });

  test("Minitest", async () => {
    const report = await replay("minitest", "zoo");
    const command = (option) => `ruby -Ilib -Itest test/cart_test.rb ${option} --seed=7`;
    expect(rowsOf(report)).toEqual([
      [
        "test_0001_is free (when empty)",
        "test/cart_test.rb:11",
        command("'--name=A basket#test_0001_is free (when empty)'"),
      ],
      ["test_raises", "lib/cart.rb:3", command("--name=CartTest#test_raises")],
      ["test_receipt", "test/cart_test.rb:7", command("--name=CartTest#test_receipt")],
    ]);
    expect(report.summary.tests).toMatchObject({ total: 5, passed: 1, failed: 3, skipped: 1 });
    expect(named(report, "raises")).toMatchObject({ failureType: "KeyError", message: "key not found: :price" });
    const fromFirstFailure = (it) => ({
      ...it,
      stdout: it.stdout.slice(it.stdout.indexOf("  1) ")).replaceAll("]:\n", "]\n"),
    });
    expect(printsOf(await replay("minitest", "zoo", fromFirstFailure))).toEqual(printsOf(report));
    expect(printsOf(await replay("minitest", "verbose"))).toEqual(printsOf(report));
  });

  test("PHPUnit", async () => {
    const report = await replay("phpunit", "zoo");
    expect(report.findings.map((it) => [it.testName, placeOf(it)])).toEqual([
      ["testIsOdd with data set #1", "tests/CartTest.php:8"],
      ['testIsOdd with data set "a dozen (12)"', "tests/CartTest.php:8"],
      ["testRaises", "src/Cart.php:3"],
      ["testReceipt", "tests/CartTest.php:6"],
    ]);
    expect(report.summary.tests).toMatchObject({ total: 8, passed: 3, failed: 4, skipped: 1 });
    expect(named(report, "Raises")).toMatchObject({
      failureType: "RuntimeException",
      rootCause: "LogicException: no list",
      reproduceCommand: expect.stringContaining("phpunit --filter '/^Shop\\\\CartTest::testRaises\\b/' "),
    });
    const places = ({ findings }) => findings.map(placeOf);
    expect(places(await replay("phpunit", "testdox"))).toEqual(places(report));
  });

  test("Playwright", async () => {
    const report = await replay("playwright", "zoo");
    const command = (line, title) => `playwright test e2e/cart.spec.js:${line} --project=desktop '--grep=${title}'`;
    expect(rowsOf(report)).toEqual([
      ["a cart › has two faults", "e2e/cart.spec.js:11", command(10, "has two faults")],
      ["a cart › is odd (2)", "e2e/cart.spec.js:14", command(14, "is odd \\(2\\)")],
      ["a cart › prints a receipt", "e2e/cart.spec.js:8", command(7, "prints a receipt")],
    ]);
    expect(report.flaky.map((it) => it.testName)).toEqual(["warms up"]);
    expect(report.summary.tests).toMatchObject({ total: 7, passed: 2, failed: 3, skipped: 1, flaky: 1 });
    expect(named(report, "receipt").evidence).toContain('+   "eggs": 6,');
    for (const reporter of ["line", "dot"])
      expect(printsOf(await replay("playwright", reporter))).toEqual(printsOf(report));
  });

  test("dotnet test", async () => {
    const report = await replay("dotnet", "zoo");
    expect(rowsOf(report)).toEqual([
      ["IsOdd(n: 2)", "CartTests.cs:7", "dotnet test --filter FullyQualifiedName=Shop.CartTests.IsOdd"],
      ["Raises", "CartTests.cs:6", "dotnet test --filter FullyQualifiedName=Shop.CartTests.Raises"],
    ]);
    expect(named(report, "Raises")).toMatchObject({ message: "no price", rootCause: "System.IO.IOException: no list" });
    const normal = await replay("dotnet", "normal");
    expect([printsOf(normal), normal.summary.tests]).toEqual([printsOf(report), report.summary.tests]);
    expect(report.summary.tests).toMatchObject({ total: 5, passed: 2, failed: 2, skipped: 1 });
  });
});

test.each(["rspec", "minitest", "playwright"])(
  "%s gives no option or outside path from a log to its command",
  (name) => {
    const project = RUNNERS.find((it) => it.name === name).open(folderWith());
    for (const path of ["--require=/tmp/x.rb", "/tmp/x_spec.rb", "spec/../../x_spec.rb"]) {
      const tests = [{ modulePath: ".", testClass: "Cart", name: "adds up", selector: [path, "1"] }];
      expect(project.command({ tests })).toEqual(project.command({}));
    }
  },
);
