// Where the user gave no command, commands come from the package's `test` script.
import { expect, test } from "vitest";
import { usualCommands } from "../../src/app/runners.ts";
import { jest } from "../../src/runners/jest/runner.ts";
import { RUNNERS } from "../../src/runners/list.ts";
import { vitest } from "../../src/runners/vitest/runner.ts";
import { readScript } from "../../src/scripts/calls.ts";
import { wrappersOf } from "../../src/scripts/preparation.ts";
import { quoteCommand } from "../../src/shell/posix.ts";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";

const packageWith = (scripts, more) => JSON.stringify({ scripts, devDependencies: { jest: "1" }, ...more });
const projectWith = (scripts) => folderWith({ "package.json": packageWith(scripts), "a.test.js": "" });
const workspace = folderWith({
  "package.json": JSON.stringify({ packageManager: "pnpm@9.0.0", scripts: { test: "pnpm -r run test" } }),
  "pnpm-workspace.yaml": "packages: [packages/*]",
  "packages/cart/package.json": packageWith({ test: "FORCE_COLOR=1 vitest run" }, { devDependencies: { vitest: "1" } }),
  "packages/cart/a.test.js": "",
});
const narrowed = (runner, root, file) => {
  const { command, parseSelector } = runner.open(root);
  return quoteCommand(command({ tests: [parseSelector(file)] }));
};

test.each([
  [{ test: "TZ=UTC jest" }, "npm test"],
  [{ test: "npm run lint && npm run unit", lint: "eslint .", unit: "mocha --recursive" }, "npm test"],
  [{ test: "jest -w 2" }, "npm test"],
  [{ test: "jest --watch" }, "npx jest"],
  [{ test: "mocha -w" }, "npx mocha"],
  [{ test: "vitest dev" }, "npx vitest run"],
  [{ test: "react-scripts test" }, "npx jest"],
  [{ test: "jest", posttest: "npm publish" }, "npx jest"],
  [{ test: 'echo "Error: no test specified" && exit 1' }, "npx jest"],
  [{}, "npx jest"],
])("a bare run of %j is %s", (scripts, expected) => {
  expect(usualCommands(projectWith(scripts)).map((it) => quoteCommand(it))).toEqual([expected]);
});

test("a bare run at the root of a workspace is its script, and one file runs in its own package", () => {
  expect(usualCommands(workspace).map((it) => quoteCommand(it))).toEqual(["pnpm run test"]);
  expect(narrowed(vitest, workspace, "packages/cart/a.test.js")).toMatch(
    /^cd packages\/cart && pnpm run test a.test.js/,
  );
});

test.each([
  [{ test: "TZ=UTC jest" }, /^npm test -- --runTestsByPath a.test.js/],
  [{ test: "TZ=UTC jest --ci && eslint ." }, /^TZ=UTC npx jest --ci --runTestsByPath a.test.js/],
  [{ test: "jest -c unit.js", e2e: "jest -c e2e.js" }, /^npx jest --runTestsByPath a.test.js/],
])("one file of %j keeps what the script sets, unless it may be of another suite", (scripts, expected) => {
  expect(narrowed(jest, projectWith(scripts), "a.test.js")).toMatch(expected);
});

test("tests that need their script's variable pass in a bare run", async () => {
  const cwd = folderWith({
    "package.json": JSON.stringify({ scripts: { test: "REGION=eu node --test" } }),
    "a.test.js": 'require("node:test")("region", () => require("node:assert").equal(process.env.REGION, "eu"));',
  });
  const { stdout } = await whyfail(["run", "--format", "json"], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ result: "passed", summary: { tests: { passed: 1 } } });
});

test.each([
  ["pnpm test", "pnpm run test"],
  ["pnpm --silent t", "pnpm --silent run test"],
  ["pnpm run check", "pnpm run test"],
])("%s is given a test's flags as %s, since pnpm 9 keeps those after `pnpm test`", (line, expected) => {
  const script = readScript({ argv: line.split(" ") }, projectWith({ test: "jest", check: "pnpm test" }), RUNNERS);
  expect(wrappersOf(script.calls[0], script).map(({ command }) => quoteCommand(command))).toEqual([expected]);
});

test("a pattern with a backslash does not go through pnpm's script, which would double it", () => {
  expect(narrowed(vitest, workspace, "packages/cart/a.test.js > adds (EUR)")).toMatch(
    /^cd packages\/cart && FORCE_COLOR=1 pnpm exec vitest run a.test.js -t /,
  );
});
