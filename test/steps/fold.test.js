import { describe, expect, test } from "vitest";
import { compareWithBaseline } from "../../src/compare/baseline.js";
import { mergeReports } from "../../src/compare/merge.js";
import { close, complains, fails, node, passes, reportOf } from "./build.js";

const begin = (name) => ({ type: "begin", node: node(name) });
const at = (path, line) => ({ message: "wrong", positions: [{ path, line }] });

test("each step keeps its own failures, folder and command", () => {
  const report = reportOf("sh -c 'gen && alpha -q; cd api && beta'", [
    ["beta", fails("counts", at("stock.x", 3)), close],
    ["alpha", passes("opens"), fails("adds", at("cart.x", 7)), close],
  ]);
  expect(report.steps).toMatchObject([
    { tool: "alpha", cwd: ".", result: "failed" },
    { tool: "beta", cwd: "api", result: "failed" },
  ]);
  expect([report.runner, report.summary.tests]).toMatchObject(["alpha", { total: 3, passed: 1, failed: 2 }]);
  expect(report.findings.map((it) => [it.tool, it.location.file, it.reproduceCommand])).toEqual([
    ["alpha", "cart.x", "sh -c 'gen && alpha -q adds'"],
    ["beta", "api/stock.x", "sh -c 'gen; cd api && beta counts'"],
  ]);
});

test("a failed test fails a command that exits with 0, and a linter's complaint does not", () => {
  const lint = [
    { tool: "lint", source: "console" },
    { type: "problem", phase: "build", problem: at("cart.x", 1) },
    close,
  ];
  expect(reportOf("sh -c 'alpha; true'", [["alpha", fails("adds"), close]], { exitStatus: 0 }).result).toBe("failed");
  expect(reportOf("sh -c 'lint; true'", [lint], { exitStatus: 0 }).result).toBe("passed");
});

test("a test that never ends has crashed, or hangs where the command was stopped", () => {
  const steps = [["alpha", begin("waits"), { type: "pause", node: node("waits") }, begin("adds")]];
  const kinds = (options) => reportOf("alpha", steps, options).findings.map((it) => [it.failureKind, it.testName]);
  expect(kinds({ exitStatus: 0 })).toEqual([["crash", "adds"]]);
  expect(kinds({ exitStatus: 124, stoppedBy: "max-time" })).toEqual([["timeout", "adds"]]);
});

test("a step that ends short of its plan proves no pass", () => {
  const report = reportOf("alpha", [["alpha", { type: "plan", tests: 3 }, passes("adds"), close]], { exitStatus: 0 });
  expect([report.result, report.cutShort]).toEqual(["unknown", "2 of 3 tests did not run"]);
});

test("of several complaints the first is the cause, and the trace has them all", () => {
  const [finding] = reportOf("alpha", [
    ["alpha", complains("adds", { message: "first" }), fails("adds", { message: "second" }), close],
  ]).findings;
  expect([finding.message, finding.detail.trace]).toEqual(["first (and 1 more complaint)", "first\n\nsecond"]);
});

test("where a probe and a reader saw one step the probe wins, and a step that only the reader saw stays", () => {
  const read = (name) => [{ tool: "alpha", source: "console" }, fails(name), close];
  const { findings } = reportOf("python ci.py", [read("inContainer"), ["alpha", fails("adds"), close], read("adds")]);
  expect(findings.map((it) => [it.testName, it.confidence])).toEqual([
    ["adds", "high"],
    ["inContainer", "medium"],
  ]);
});

describe("a failure of the baseline is fixed", () => {
  const row = (of, print) => ({
    tool: "alpha",
    nameOf: ({ path }) => ({ testClass: "Cart", name: path[1], row: { of, print } }),
  });
  const raced = { tool: "alpha", conditions: ["-race"] };
  const skips = { type: "end", node: node("adds"), state: "skipped" };
  test.each([
    ["when its test passes", "alpha", "alpha", passes("adds"), 1],
    ["not when it is skipped", "alpha", "alpha", skips, 0],
    ["not when another test passes", "alpha", "alpha", passes("opens"), 0],
    ["under the same conditions", raced, raced, passes("adds"), 1],
    ["not without them", raced, "alpha", passes("adds"), 0],
    ["when its row passes", row(3, "a"), row(4, "a"), passes("adds"), 1],
    ["not when another row has its number", row(3, "a"), row(2, "b"), passes("adds"), 0],
  ])("%s", (_, before, now, events, fixed) => {
    const base = reportOf("alpha", [[before, fails("adds"), close]]);
    expect(compareWithBaseline(reportOf("alpha", [[now, events, close]], { exitStatus: 0 }), base).baseline.fixed).toBe(
      fixed,
    );
  });

  test("by its own command, where no reader knows the check", () => {
    const fixedBy = (line) =>
      compareWithBaseline(reportOf(line, [], { exitStatus: 0 }), reportOf("lint", [])).baseline.fixed;
    expect([fixedBy("lint"), fixedBy("spell")]).toEqual([1, 0]);
  });
});

test("a set-up that takes down a further test is a new failure", () => {
  const broken = (...names) => {
    const problem = { message: "no shop", takesDown: names.map((it) => node(it)) };
    return reportOf("alpha", [
      ["alpha", { type: "problem", node: { kind: "group", path: ["Cart"] }, phase: "setup", problem }, close],
    ]);
  };
  const against = (report) => compareWithBaseline(report, broken("adds", "opens")).baseline;
  expect(against(broken("adds"))).toEqual({ new: 0, existing: 1, fixed: 0 });
  expect(against(broken("adds", "refunds"))).toEqual({ new: 1, existing: 0, fixed: 0 });
});

test.each([
  ["--shard=1/2", "--shard=2/2", "passed"],
  ["--shard=1/3", "--shard=3/3", "unknown"],
  ["--shard=1/2", "--shard=1/2", "unknown"],
  ["--splits 3 --group 1", "--group 2 --splits 3", "unknown"],
  ["--partitions 2", "--partitions 2", "passed"],
  ["--partitions 3", "--partitions 3", "unknown"],
])("merging %s and %s gives %s", (first, second, result) => {
  const job = (flags, name) => ({
    name,
    report: reportOf(`alpha ${flags}`, [["alpha", passes(name), close]], { exitStatus: 0 }),
  });
  expect(mergeReports([job(first, "a"), job(second, "b")]).result).toBe(result);
});
