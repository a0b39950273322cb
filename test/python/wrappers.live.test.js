import { expect, test } from "vitest";
import { shell, whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { describeWith, isOnPath } from "../support/tools.js";

const TESTS = 'def test_left():\n    assert 0, "left" + "-mark"\ndef test_right():\n    assert 0, "right" + "-mark"\n';
const run = async (cwd, words, env) => (await whyfail(["run", "--format", "json", ...words], { cwd, env })).json;
const toxIni = (...commands) =>
  `[tox]\nenv_list = unit\n[testenv]\nskip_install = true\npass_env = HOME\nallowlist_externals = *\ncommands =\n  ${commands.join("\n  ")}\n`;
const noxfile = (args) =>
  `import nox\n@nox.session(python=False)\ndef unit(session):\n    session.run("pytest", ${args}, env={"PYTHONPATH": "src"})\n`;
const TOML = `[tool.tox]
env_list = ["unit"]
[tool.tox.env_run_base]
skip_install = true
allowlist_externals = ["pytest"]
commands = [["pytest", "tests", { replace = "posargs", extend = true }]]
`;

describeWith("tox and nox", ["tox", "nox", "pytest"].every(isOnPath), "pytest behind a wrapper", () => {
  test.concurrent.each([
    ["tox.ini", toxIni("pytest {posargs:tests}"), "tox -e unit -- tests/test_sides.py::test_left"],
    [
      "pyproject.toml",
      TOML,
      "tox -e unit -x 'tool.tox.env.unit.commands=pytest {posargs}' -- tests/test_sides.py::test_left",
    ],
    ["noxfile.py", noxfile('"tests", *session.posargs'), "nox -s unit -- -k 'test_sides.py and test_left'"],
  ])("with %s, a command runs its test alone", async (name, text, expected) => {
    const cwd = folderWith({ [name]: text, "tests/test_sides.py": TESTS });
    const { findings } = await run(cwd, ["--", expected.slice(0, 3)], { TOX_OVERRIDE: "testenv.description=ours" });
    expect(findings[0]).toMatchObject({ confidence: "high", location: { line: 2 }, reproduceCommand: expected });
    const { stdout } = await shell(expected, { cwd });
    expect([stdout.includes("left-mark"), stdout.includes("right-mark")]).toEqual([true, false]);
  });

  test.concurrent.each([
    ["", /^MODE=ci python3? -m pytest tests\/test_sides.py::test_left$/],
    ['open("tests/conftest.py", "w").close()', /^python3 check.py$/],
  ])("a script that cannot be read is left out, unless it builds: %s", async (builds, expected) => {
    const script = `import os, subprocess, sys\n${builds}\nsys.exit(subprocess.call([sys.executable, "-m", "pytest"], env={**os.environ, "MODE": "ci"}))\n`;
    const cwd = folderWith({ "check.py": script, "tests/test_sides.py": TESTS });
    expect((await run(cwd, ["--", "python3", "check.py"])).findings[0].reproduceCommand).toMatch(expected);
  });

  test("a baseline excuses a run of tox only if its known failures are all that went wrong", async () => {
    const withLint = (command) => `${toxIni("pytest")}[testenv:lint]\ncommands = ${command}\n`;
    const cwd = folderWith({ "tox.ini": withLint("true"), "tests/test_sides.py": TESTS });
    const tox = ["--", "tox", "-e", "unit,lint"];
    await whyfail(["run", "--format", "json", "--output", "base.json", ...tox], { cwd });
    const status = async () =>
      (await whyfail(["run", "--baseline", "base.json", "--fail-on", "new", ...tox], { cwd })).status;
    expect(await status()).toBe(0);
    writeFiles(cwd, { "tox.ini": withLint("false") });
    expect(await status()).not.toBe(0);
  });
});
