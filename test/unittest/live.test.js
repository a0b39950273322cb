import { expect, test } from "vitest";
import { shell, whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { describeWith, isOnPath } from "../support/tools.js";
import { MORE_CASES } from "./cases.js";

const run = async (cwd, ...words) => (await whyfail(["run", "--format", "json", ...words], { cwd })).json;
const suite = (body) =>
  `import os, unittest\nSEEN = []\nclass Cart(unittest.TestCase):\n${body}\nif __name__ == "__main__":\n    unittest.main()\n`;

describeWith("Python", isOnPath("python3"), "unittest, live", () => {
  test.concurrent.each(["-m unittest discover -s tests", "tests/test_cart.py"])(
    "python3 %s: only a fix is fixed",
    async (line) => {
      const tests = (total, mark = "") =>
        suite(
          `    ${mark}\n    def test_total(self): self.assertEqual(${total}, 42)\n    def test_total_net(self): self.fail()`,
        );
      const cwd = folderWith({ "tests/test_cart.py": tests(41) });
      const { findings } = await run(cwd, "--", "python3", ...line.split(" "));
      const { id, reproduceCommand } = findings.find(({ testName }) => testName === "test_total");
      expect((await shell(reproduceCommand, { cwd })).stderr).toMatch(/41 != 42.*Ran 1 test/s);
      const isFixed = async (text) => {
        writeFiles(cwd, { "tests/test_cart.py": text });
        return (await whyfail(["repro", id], { cwd })).status === 0;
      };
      expect(await isFixed(tests(41, '@unittest.skip("later")'))).toBe(false);
      expect(await isFixed(tests(41, "@unittest.expectedFailure"))).toBe(false);
      expect(await isFixed(tests(42))).toBe(true);
    },
  );

  test("a test that passes when retried is flaky", async () => {
    const cwd = folderWith({
      "test_cart.py": suite('    def test_door(self): assert os.path.exists("open") or os.mkdir("open")'),
    });
    const { result, summary } = await run(cwd, "--retry", "1", "--", "python3", "-m", "unittest");
    expect([result, summary.tests.flaky]).toEqual(["passed", 1]);
  });

  test("diagnose names the test that pollutes another", async () => {
    const body =
      "    def test_a(self): pass\n    def test_b(self): SEEN.append(1)\n    def test_c(self): assert not SEEN";
    const cwd = folderWith({ "test_cart.py": suite(body) });
    const [{ id }] = (await run(cwd, "--", "python3", "-m", "unittest")).findings;
    const { json } = await whyfail(["diagnose", id, "--format", "json"], { cwd });
    expect([json.verdict, JSON.stringify(json.polluters)]).toEqual(["order", expect.stringContaining("test_b")]);
  });
});

describeWith("Django", isOnPath("django-admin"), "Django, live", () => {
  test("a bare run starts manage.py, and a command reaches its test", async () => {
    const cwd = folderWith(MORE_CASES.django.files);
    const { runner, findings } = await run(cwd);
    expect([runner, findings.length]).toEqual(["unittest", 1]);
    expect((await shell(findings[0].reproduceCommand, { cwd })).stderr).toMatch(/FAIL: test_page.*Ran 1 test/s);
  });
});
