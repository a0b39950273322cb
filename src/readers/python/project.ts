// Which test tool a Python project uses, and how it starts Python.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { isFile, listFolder, readOrEmpty } from "../../system/files.js";

const OWN_CONFIGS = ["pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml"];
export const CONFIGS = [...OWN_CONFIGS, "pyproject.toml", "tox.ini", "setup.cfg"];
export const TEST_FOLDERS = ["tests", "test"];
const PYTEST_SECTION = /^\[(?:tool[.:])?pytest\b/m;
const PYTHON_OF_VENV = process.platform === "win32" ? "Scripts/python.exe" : "bin/python";

export function configMentions(root: string, text: string): boolean {
  return CONFIGS.some((name) => readOrEmpty(join(root, name)).includes(text));
}

/** The project's configuration decides first, and then the look of its test files. */
export function testToolOf(root: string): "pytest" | "unittest" | undefined {
  const hasOwnFile = [...OWN_CONFIGS, "conftest.py", "tests/conftest.py"].some((name) => isFile(join(root, name)));
  if (hasOwnFile || CONFIGS.some((name) => PYTEST_SECTION.test(readOrEmpty(join(root, name))))) return "pytest";
  if (isDjangoProject(root)) return "unittest";
  if (configMentions(root, "pytest")) return "pytest";
  if ([...CONFIGS, "Makefile"].some((name) => readOrEmpty(join(root, name)).includes("-m unittest"))) return "unittest";
  // Neither tool needs configuration. Next to a package.json, Python tests are probably not the main ones.
  const files = [".", ...TEST_FOLDERS].flatMap((folder) =>
    listFolder(join(root, folder)).flatMap(({ name }) =>
      /^(?:test_.*|.*_test|conftest)\.py$/.test(name) ? join(root, folder, name) : [],
    ),
  );
  if (files.length === 0 || isFile(join(root, "package.json"))) return undefined;
  const isForUnittest = (text: string): boolean => text.includes("unittest") && !/pytest|^def test/m.test(text);
  return !hasPytest(root) && files.every((file) => isForUnittest(readOrEmpty(file))) ? "unittest" : "pytest";
}

export function isDjangoProject(root: string): boolean {
  return /django/i.test(readOrEmpty(join(root, "manage.py")));
}

function hasPytest(root: string): boolean {
  const [own] = process.env.VIRTUAL_ENV ? [] : virtualEnvironments(root);
  return own ? isProgramIn(join(root, own, PYTHON_OF_VENV, ".."), "pytest") : isOnPath("pytest");
}

function isProgramIn(folder: string, name: string): boolean {
  return isFile(join(folder, process.platform === "win32" ? `${name}.exe` : name));
}

function isOnPath(name: string): boolean {
  return (process.env.PATH ?? "").split(delimiter).some((folder) => isProgramIn(folder, name));
}

function virtualEnvironments(root: string): string[] {
  return listFolder(root)
    .map(({ name }) => name)
    .filter((name) => isFile(join(root, name, "pyvenv.cfg")));
}

/** Starts pytest or Python in the environment that is active, or else in the project's own. */
export function usualLauncher(root: string, program: "pytest" | "python"): string[] {
  if (process.env.VIRTUAL_ENV) return [program];
  const [own] = virtualEnvironments(root);
  if (own) return [`${own}/${PYTHON_OF_VENV}`, ...(program === "pytest" ? ["-m", "pytest"] : [])];
  const manager = ["uv", "poetry", "pdm"].find((name) => existsSync(join(root, `${name}.lock`)));
  if (manager) return [manager, "run", program];
  return [program === "python" && !isOnPath("python") && isOnPath("python3") ? "python3" : program];
}
