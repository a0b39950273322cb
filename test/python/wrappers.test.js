import { expect, test } from "vitest";
import { pytest } from "../../src/runners/pytest/runner.ts";
import { unittest } from "../../src/runners/unittest/runner.ts";
import { readScript } from "../../src/scripts/calls.ts";
import { folderWith } from "../support/folders.js";

const INI = `\uFEFF[tox]
envlist =
    py3{9-10}-{plain,cov}  # two Pythons
    lint
[base]
commands = python -m compileall src
[testenv]
changedir = {toxinidir}/tests
commands =
    {[base]commands}
    !cov: {envpython} -m pytest \\
        -m "not slow" {posargs:unit}
    py310-cov: coverage run -m unittest {posargs:discover}
    cov: - coverage report
[testenv:{lint,style}]
changedir = .
commands = ruff check
`.replaceAll("\n", "\r\n");

function callsOf(files, line) {
  const { calls } = readScript({ argv: line.split(" ") }, folderWith(files), [pytest, unittest]);
  return calls.map(({ argv, cwd = ".", within, canFailCommand }) => [
    within[0]?.name,
    cwd,
    argv.join("|"),
    canFailCommand,
  ]);
}

test("tox's calls are the commands of each environment", () => {
  expect(callsOf({ "tox.ini": INI }, "tox run -e py39-plain,py310-cov,lint -- cart")).toEqual([
    ["py39-plain", "tests", "python|-m|compileall|src", true],
    ["py39-plain", "tests", "python|-m|pytest|-m|not slow|cart", true],
    ["py310-cov", "tests", "python|-m|compileall|src", true],
    ["py310-cov", "tests", "coverage|run|-m|unittest|cart", true],
    ["py310-cov", "tests", "coverage|report", false],
    ["lint", ".", "ruff|check", true],
  ]);
  const envs = new Set(callsOf({ "tox.ini": INI }, "python -m tox").map(([name]) => name));
  expect([...envs]).toEqual(["py39-plain", "py39-cov", "py310-plain", "py310-cov", "lint"]);
});

test("environments that cannot be told may have run anything", () => {
  expect(callsOf({ "tox.ini": INI }, "tox -m test").at(-1)[2]).toBe("");
});

const NOXFILE = `import nox
@nox.session(python=["3.12"])
def tests(session):
    session.run("coverage", "run", "-m", "pytest", *(session.posargs or ["tests"]), env={"A": "b"})
@nox.session
def fixed(session):
    session.run("pytest")
`;

test.each([
  ["uvx tox -e py39-plain -q", "uvx tox -e py39-plain -q -- ID"],
  ["tox -e py39-plain -- unit -x --runslow", "tox -e py39-plain -- ID --runslow"],
  ["nox -s tests-3.12 -R", "nox -s tests-3.12 -R -- ID"],
  ["nox -s fixed", "nox -s fixed"],
])("%s is narrowed to %s", (line, expected) => {
  const root = folderWith({ "tox.ini": INI, "noxfile.py": NOXFILE });
  const ref = { modulePath: ".", testClass: "", name: "", selector: ['{"paths":["unit","tests"]}', "ID"] };
  expect(
    pytest
      .open(root)
      .command({ tests: [ref] }, { argv: line.split(" ") })
      .argv.join(" "),
  ).toBe(expected);
});
