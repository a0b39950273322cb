import { expect, test } from "vitest";
import { pytest } from "../../src/runners/pytest/runner.ts";
import { folderWith } from "../support/folders.js";

const root = folderWith({ "pytest.ini": "[pytest]\n", "tests/test_cart.py": "" });
const commandOf = (line) => ({ argv: line.split(" ") });
const ID = "tests/test_cart.py::test_total";

test.each([
  ["py.test -q", true],
  ["python3.12 -X dev -m pytest", true],
  ["C:\\shop\\.venv\\Scripts\\pytest.exe", true],
  ["py -3 -m pytest", true],
  ["uv run --with pytest pytest", true],
  ["poetry run python -m pytest", true],
  ["coverage run -m pytest", true],
  ["uv run --with pytest mypy", false],
  ["pip install pytest", false],
  ["python build.py -m pytest", false],
])("%s starts pytest: %s", (line, starts) => {
  expect(pytest.claims(commandOf(line), root)).toBe(starts);
});

test.each([
  ["uv run pytest tests -xq", { paths: ["tests"] }, `uv run pytest ${ID} -q`],
  ["python -m pytest -n 4 --junitxml=a.xml -m slow", {}, `python -m pytest ${ID} -m slow`],
  ["pytest --cov src src", { paths: ["src"], measuresCoverage: true }, `pytest ${ID} --cov src --no-cov`],
  ["pytest", { isDistributed: true }, `pytest ${ID} -n0`],
  ["pytest --lf", { seed: { flag: "--randomly-seed", value: "7" } }, `pytest ${ID} --randomly-seed=7`],
])("%s with %j is narrowed to one test", (line, traits, expected) => {
  const ref = { modulePath: ".", testClass: "", name: "", selector: [JSON.stringify(traits), ID] };
  const project = pytest.open(root);
  expect(project.command({ tests: [ref] }, commandOf(line))).toEqual(commandOf(expected));
});

test.each([
  [{ paths: [] }, true],
  [{ paths: [], isDistributed: true }, false],
  // From a log, which may not show the workers.
  [{}, false],
])("a test with %j is known to have run without workers: %s", (traits, isSerial) => {
  const ref = { modulePath: ".", testClass: "", name: "", selector: [JSON.stringify(traits), ID] };
  expect(pytest.open(root).isSerial(ref)).toBe(isSerial);
});

test("a selector is a node id of the project", () => {
  const { command, parseSelector } = pytest.open(root);
  expect(command({ tests: [parseSelector(ID)] }).argv).toEqual(["pytest", ID]);
  for (const text of ["-p evil", "@args.txt", "../other.py", "/etc/passwd", "tests/none.py::a", "::a"])
    expect(() => parseSelector(text)).toThrow("is not a test of this project");
});
