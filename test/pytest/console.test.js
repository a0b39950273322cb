// pytest's console text alone must give what its probe gives.
import { describe, expect, test } from "vitest";
import { placeOf, replay } from "../conformance/replay.js";
import { loadRecording } from "../conformance/stage.js";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";

const withoutProbe = ({ stdout = "", stderr = "", status }) => ({ stdout, stderr, status });
const facts = ({ findings }) =>
  findings.map((it) => [it.id, it.fingerprint, placeOf(it), it.rootCause, it.reproduceCommand]);
const printed = (name) => loadRecording({ name: "pytest" }, name).stdout;

async function readLog(text) {
  const cwd = folderWith({ "job.log": text });
  return (await whyfail(["why", "--log", "job.log", "--format", "json"], { cwd })).json;
}

describe.concurrent("pytest's console", () => {
  test.each(["long", "shortInWorkers", "native", "loadError", "brokenModule", "brokenConftest", "stopsEarly"])(
    "%s: the same findings and counts",
    async (name) => {
      const [probed, read] = await Promise.all([replay("pytest", name), replay("pytest", name, withoutProbe)]);
      expect(facts(read)).toEqual(facts(probed));
      expect([read.summary.tests, Boolean(read.cutShort)]).toEqual([probed.summary.tests, Boolean(probed.cutShort)]);
    },
  );

  test("--tb=line gives each test its reason", async () => {
    const { findings } = await replay("pytest", "line", withoutProbe);
    expect(findings.find(({ testName }) => testName === "test_wraps")).toMatchObject({
      failureType: "RuntimeError",
      message: "bad settings",
      location: { file: "test_cart.py", line: 15 },
    });
  });

  test("without a checkout, and cut off before the summary, a failure keeps its name and place", async () => {
    expect((await readLog(printed("failure").split("= short test summary")[0])).findings).toMatchObject([
      {
        printedLocation: { file: "tests/test_cart.py", line: 7 },
        reproduceCommand: "pytest tests/test_cart.py::test_culprit",
      },
    ]);
  });

  test("a pytest in a test's captured output is only output", async () => {
    const captured = `${"-".repeat(9)} Captured stdout call ${"-".repeat(9)}\n${printed("long")}`;
    const { findings } = await readLog(printed("failure").replace(/^=+ short/m, (line) => captured + line));
    expect(findings.map(({ testName }) => testName)).toEqual(["test_culprit"]);
  });

  test("under -qq, which sums nothing up, the next tool's lines stay its own", async () => {
    const summary = `${"=".repeat(9)} short test summary info ${"=".repeat(9)}\nFAILED test_a.py::test_a - assert 0\n`;
    const { findings } = await readLog(
      `F${" ".repeat(9)}[100%]\n${summary}cart.py:1:1: F401 'os' imported but unused\n`,
    );
    expect(findings.map(({ message }) => message).sort()).toEqual([
      expect.stringContaining("'os' imported"),
      "assert 0",
    ]);
  });

  test("a missed coverage threshold fails a log whose tests passed", async () => {
    const { findings } = await readLog(`.
================================ tests coverage ================================
Name    Stmts   Miss  Cover   Missing
cart.py     5      2    60%   4-5
FAIL Required test coverage of 99% not reached. Total coverage: 60.00%
1 passed in 0.02s
`);
    expect(findings).toMatchObject([
      { failureKind: "threshold", evidence: ["cart.py: 2 statements not covered, at 4-5"] },
    ]);
  });

  test.each([
    ["-pevil.py", "pytest ./-pevil.py::test_a"],
    ["../evil.py", "pytest"],
    ["/tmp/evil.py", "pytest"],
  ])("the path %s becomes no option, and leaves no project", async (path, command) => {
    const { findings } = await readLog(`FAILED ${path}::test_a - assert 0\n1 failed in 0.01s\n`);
    expect(findings[0].reproduceCommand).toBe(command);
  });
});
