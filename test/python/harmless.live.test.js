// The probe is on every command's PYTHONPATH. Nothing that Python does may change for that.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { shell, whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { describeWith, isOnPath } from "../support/tools.js";

const run = (cwd, line, env) => whyfail(["run", "--format", "json", "--", "sh", "-c", line], { cwd, env });

/** The status, the files, and what the line wrote to `seen`. */
async function traces(files, line, env) {
  const [plain, watched] = [folderWith(files), folderWith(files)];
  const ends = await Promise.all([shell(line, { cwd: plain, env }), run(watched, line, env)]);
  return Promise.all(
    [plain, watched].map(async (cwd, at) => ({
      status: ends[at].status,
      files: readdirSync(cwd, { recursive: true }).sort(),
      seen: (await shell("cat seen", { cwd })).stdout.replaceAll(cwd, "."),
    })),
  );
}

const NOTES_ITS_WORLD = `import os, sys, unittest
class World(unittest.TestCase):
    def test_notes(self):
        names = sorted(it for it in os.environ if it.startswith(("PYTHON", "WHYFAIL_P", "NODE_OPTIONS", "PYTEST_ADD")))
        with open("seen", "a") as file:
            print(names, os.environ.get("PYTHONPATH"), sys.path, len(sys.meta_path), file=file)
    def test_fails(self):
        self.fail()
`;

describeWith("pytest", isOnPath("pytest"), "the Python probe", () => {
  test.concurrent.each([
    ["pytest", "pytest -q"],
    ["unittest", "python3 -m unittest"],
    ["a PYTHONPATH of the script's", "PYTHONPATH=src pytest -q"],
    ["one that adds to a PYTHONPATH which is not set", "PYTHONPATH=src:$PYTHONPATH pytest -q"],
    ["the list of packages", "python3 -m pip freeze > seen"],
  ])("%s is the same as without whyfail", async (_, line) => {
    const [plain, watched] = await traces({ "test_world.py": NOTES_ITS_WORLD }, line);
    expect(plain.seen).not.toBe("");
    expect(watched).toEqual(plain);
  });

  test("the user's own sitecustomize still runs", async () => {
    const files = { "own/sitecustomize.py": "MARK = 7\n" };
    const line = "python3 -c 'import sitecustomize, sys; print(sitecustomize.MARK, sys.path)' > seen";
    const [plain, watched] = await traces(files, line, { PYTHONPATH: "own" });
    expect([watched, plain.seen[0]]).toEqual([plain, "7"]);
  });

  test("a Makefile's default for PYTHONPATH still applies, and the probe gets past it", async () => {
    const cwd = folderWith({
      Makefile: "export PYTHONPATH ?= src\ntest:\n\tpytest -q\n",
      "src/cart.py": "",
      "test_cart.py": "import cart\ndef test_total(): assert 0\n",
    });
    expect((await run(cwd, "make")).json.findings).toMatchObject([
      { confidence: "high", reproduceCommand: "PYTHONPATH=src pytest test_cart.py::test_total -q" },
    ]);
  });

  test("where it cannot write, the tests go on, and the console tells of them", async () => {
    const tests = (last) => `import resource, signal
def test_fills_the_disk():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, 1))
def test_last(): assert ${last}
`;
    const line = "pytest -s -p no:cacheprovider";
    const [green, red] = await Promise.all([1, 0].map((it) => run(folderWith({ "test_disk.py": tests(it) }), line)));
    expect([green.status, green.json.result]).toEqual([0, "passed"]);
    expect(red.json.findings).toMatchObject([{ testName: "test_last", confidence: "medium" }]);
  });

  test("a suite that a test starts, in its process or in another, is no step", async () => {
    const cwd = folderWith({
      "inner.py": "import unittest\nclass Inner(unittest.TestCase):\n    def test_fails(self): self.fail()\n",
      "test_outer.py": `import subprocess, sys, unittest
class Outer(unittest.TestCase):
    def test_starts(self):
        self.assertEqual(subprocess.call([sys.executable, "-m", "pytest", "inner.py"]), 1)
        self.assertFalse(unittest.main("inner", argv=["inner"], exit=False).result.wasSuccessful())
`,
    });
    const { result, steps, summary } = (await run(cwd, "python3 -m unittest")).json;
    expect([result, steps.length, summary.tests.total]).toEqual(["passed", 1, 1]);
  });
});
