import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { shell, whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { describeWith } from "../support/tools.js";

/** The first test runs with each pytest on PATH, and the others with the first. */
const programs = [...new Set(process.env.PATH.split(delimiter))].map((it) => join(it, "pytest")).filter(existsSync);
const help = spawnSync("pytest", ["--help"], { encoding: "utf8" }).stdout ?? "";

const project = (tests, more) => folderWith({ "pytest.ini": "[pytest]\n", "test_cart.py": tests, ...more });
const run = async (cwd, ...words) => (await whyfail(["run", "--format", "json", ...words], { cwd })).json;

const PRICES = `import pytest
@pytest.mark.parametrize("name", ["it's $5", "it's $5 [net]"])
def test_price(name):
    assert len(name) == 0
`;

describeWith("pytest with xdist", help.includes("--numprocesses"), "pytest, live", () => {
  test.each(programs)("%s: a command fails just its test, and the user's report is written", async (program) => {
    const cwd = project(PRICES);
    const { findings } = await run(cwd, "--", program, "--junitxml=junit.xml");
    expect(findings.map(({ assertion }) => assertion.left).sort()).toEqual(["13", "7"]);
    const { status, stdout } = await shell(findings.find((it) => it.assertion.left === "7").reproduceCommand, { cwd });
    expect([status, stdout]).toEqual([1, expect.stringMatching(/assert 7 == 0.* 1 failed in/s)]);
    expect(readFileSync(join(cwd, "junit.xml"), "utf8")).toContain('failures="2"');
  });

  test("a baseline made from a JUnit file knows its failures", async () => {
    const cwd = project(PRICES);
    await shell("pytest --junitxml=junit.xml", { cwd });
    const { stdout } = await whyfail(["why", "--reports", "junit.xml", "--format", "json"], { cwd });
    writeFiles(cwd, { "baseline.json": stdout });
    const { stdout: text } = await whyfail(["run", "--baseline", "baseline.json", "--", "pytest"], { cwd });
    expect(text).toContain("0 new, 2 existing, 0 fixed");
  });

  test("a test that passes when retried is flaky", async () => {
    const cwd = project('import os\ndef test_door():\n    assert os.path.exists("open") or os.mkdir("open")\n');
    const { result, summary } = await run(cwd, "--retry", "1", "--", "pytest");
    expect([result, summary.tests.flaky]).toEqual(["passed", 1]);
  });

  test("repro sees a fix of the same length, made within a second", async () => {
    const cwd = project("import cart\ndef test_total():\n    assert cart.TOTAL == 42\n", { "cart.py": "TOTAL = 41\n" });
    const [{ id }] = (await run(cwd, "--", "python", "-m", "pytest")).findings;
    await shell("touch -r cart.py before && echo 'TOTAL = 42' > cart.py && touch -r before cart.py", { cwd });
    expect((await whyfail(["repro", id], { cwd })).status).toBe(0);
  });

  test("a worker's death names its test", async () => {
    const cwd = project("import ctypes\ndef test_culprit():\n    ctypes.string_at(0)\n");
    expect((await run(cwd, "--", "pytest", "-n", "1")).findings).toMatchObject([
      { testName: "test_culprit", message: expect.stringContaining("Segmentation fault"), location: { line: 3 } },
    ]);
  });

  test("a script that hides pytest's status fails, and an isolated Python is read from its console", async () => {
    const cwd = project(PRICES, { "test.sh": "pytest\nexit 0\n" });
    expect(await run(cwd, "--", "sh", "test.sh")).toMatchObject({ result: "failed", runner: "pytest" });
    const isolated = await run(project("def test_total(): assert 0\n"), "--", "python", "-I", "-m", "pytest");
    expect(isolated).toMatchObject({ findings: [{ testName: "test_total", confidence: "medium" }] });
  });

  test("the command of a row whose ID changes on each run reaches it, and repro sees its fix", async () => {
    const tests = (size) =>
      `import uuid, pytest\n@pytest.mark.parametrize("key", [uuid.uuid4().hex])\ndef test_key(key): assert len(key) == ${size}\n`;
    const cwd = project(tests(36));
    const [{ id, reproduceCommand }] = (await run(cwd, "--", "pytest")).findings;
    expect(reproduceCommand).toBe("pytest test_cart.py::test_key");
    expect((await whyfail(["repro", id], { cwd })).status).toBe(1);
    writeFiles(cwd, { "test_cart.py": tests(32) });
    expect((await whyfail(["repro", id], { cwd })).status).toBe(0);
  });

  test("neither deleting a numbered row nor expecting it to fail is a fix", async () => {
    const tests = (rows, mark = "") =>
      `import pytest\n${mark}\n@pytest.mark.parametrize("row", [${rows}])\ndef test_row(row): assert row[0]\n`;
    const cwd = project(tests("[1], [0], [2]"));
    const [{ id }] = (await run(cwd, "--", "pytest")).findings;
    for (const text of [tests("[1], [2]"), tests("[1], [0], [2]", "@pytest.mark.xfail")]) {
      writeFiles(cwd, { "test_cart.py": text });
      expect((await whyfail(["repro", id], { cwd })).status).not.toBe(0);
    }
    writeFiles(cwd, { "test_cart.py": tests("[1], [3], [2]") });
    expect((await whyfail(["repro", id], { cwd })).status).toBe(0);
  });

  test("a failure in an installed copy is placed in the source", async () => {
    const cart = "def total():\n    return 1 / 0\n";
    const cwd = project("import cart\ndef test_total(): cart.total()\n", {
      "src/cart.py": cart,
      "env/site-packages/cart.py": cart,
    });
    const { findings } = await run(cwd, "--", "env", "PYTHONPATH=env/site-packages", "pytest");
    expect(findings).toMatchObject([{ confidence: "high", location: { file: "src/cart.py", line: 2 } }]);
  });

  test("explain holds the arguments, and what a child printed under -s", async () => {
    const cwd = project(
      'import os\ndef price(order): return order["cents"]\ndef test_price():\n    os.system("echo from a child")\n    price({"cn" + "ets": 1})\n',
    );
    const [{ id }] = (await run(cwd, "--", "pytest", "-s")).findings;
    expect((await whyfail(["explain", id], { cwd })).stdout).toMatch(/order = \{'cnets': 1\}.*Output:.*from a child/s);
  });
});

describeWith(
  "pytest-cov and pytest-rerunfailures",
  /--cov-fail-under/.test(help) && /--reruns/.test(help),
  "plugins",
  () => {
    test("a plugin's retry is flaky, and an exception in a thread is counted", async () => {
      const cwd = project(`import threading
tries = []
def test_door():
    tries.append(1)
    assert len(tries) > 1
def test_thread():
    thread = threading.Thread(target=lambda: 1 / 0)
    thread.start()
    thread.join()
`);
      expect(await run(cwd, "--", "pytest", "--reruns", "1")).toMatchObject({
        result: "passed",
        flaky: [{ testName: "test_door", location: { line: 5 } }],
        diagnostics: [{ code: "warnings", message: expect.stringContaining("ZeroDivisionError") }],
      });
    });

    test("a missed coverage threshold names the uncovered lines", async () => {
      const cwd = project("import cart\ndef test_loads(): pass\n", { "cart.py": "def total():\n    return 42\n" });
      expect((await run(cwd, "--", "pytest", "--cov=cart", "--cov-fail-under=90")).findings).toMatchObject([
        {
          failureKind: "threshold",
          location: { file: "cart.py", line: 2 },
          evidence: ["cart.py: 1 statement not covered, at 2"],
        },
      ]);
    });
  },
);
