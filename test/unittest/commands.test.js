import { expect, test, vi } from "vitest";
import { pytest } from "../../src/runners/pytest/runner.ts";
import { unittest } from "../../src/runners/unittest/runner.ts";
import { folderWith } from "../support/folders.js";

const root = folderWith({ "tests/test_cart.py": "unittest.main()\n", "tests/test_other.py": "", "manage.py": "" });
const commandOf = (line) => ({ argv: line.split(" ") });
const NAME = "tests.test_cart.Cart.test_total";

test.each([
  ["python -m unittest discover", true],
  ["coverage run --branch -m unittest", true],
  ["./manage.py test", true],
  ["uv run python src/manage.py test shop", true],
  ["python -Wa -m django test --settings=tests.settings", true],
  ["python tests/test_cart.py", true],
  ["python tests/test_other.py", false],
  ["python manage.py migrate", false],
  ["python -m pytest tests/test_cart.py", false],
])("%s starts unittest: %s", (line, starts) => {
  expect(unittest.claims(commandOf(line), root)).toBe(starts);
});

test.each([
  ["python -m unittest -bf tests.test_other -k slow", NAME, `python -m unittest ${NAME} -b`],
  ["python -m unittest discover -s tests -t .", NAME, `python -m unittest ${NAME}`],
  ["python manage.py test -v 2 --parallel 4 shop --keepdb", NAME, `python manage.py test ${NAME} -v 2 --keepdb`],
  ["python tests/test_cart.py -v", "test_cart.Cart.test_total", "python tests/test_cart.py Cart.test_total -v"],
  // unittest would import and call this name, which may come from a stranger's log.
  ["python -m unittest", "os.path.abort", "python -m unittest -k *os.path.abort"],
])("%s is narrowed to %s", (line, key, expected) => {
  const ref = { modulePath: ".", testClass: "", name: "test_total", key };
  expect(unittest.open(root).command({ tests: [ref] }, commandOf(line))).toEqual(commandOf(expected));
});

test.each([
  ["python -m unittest", true],
  ["python manage.py test --parallel=2", false],
  ["tox", false],
])("%s is known to have no workers: %s", (line, isSerial) => {
  expect(unittest.open(root, commandOf(line)).isSerial()).toBe(isSerial);
});

test("a selector is a dotted name of the project", () => {
  const { parseSelector } = unittest.open(root);
  expect(parseSelector(NAME)).toMatchObject({ key: NAME, name: "test_total" });
  expect(parseSelector("tests/test_cart.py")).toMatchObject({ keyPrefix: "tests.test_cart." });
  for (const text of ["-h", "os.abort", "../other.py", "/etc/passwd", ""])
    expect(() => parseSelector(text)).toThrow("is not a test of this project");
});

const DJANGO = { "manage.py": "import django\n", "tests/test_cart.py": "" };

test.each([
  ["a Django project", DJANGO, ["manage.py test"]],
  ["one that only depends on pytest", { ...DJANGO, "pyproject.toml": 'dev = ["pytest"]\n' }, ["manage.py test"]],
  ["one that configures pytest", { ...DJANGO, "setup.cfg": "[tool:pytest]\n" }, ["pytest"]],
  [
    "a Makefile's unittest",
    { Makefile: "test:\n\tpython -m unittest\n", "tests/test_a.py": "" },
    ["discover -s tests"],
  ],
  [
    "unittest's tests, where pytest is not installed",
    { ".venv/pyvenv.cfg": "", ".venv/bin/python": "", "tests/test_a.py": "import unittest\n" },
    ["discover -s tests"],
  ],
])("a bare run of %s", (_, files, ends) => {
  vi.stubEnv("VIRTUAL_ENV", "");
  const folder = folderWith(files);
  const commands = [pytest, unittest].filter((it) => it.isProject(folder)).map((it) => it.open(folder).command({}));
  expect(commands.map(({ argv }) => argv.join(" "))).toEqual(ends.map((it) => expect.stringMatching(`${it}$`)));
});
