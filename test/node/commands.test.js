import { expect, test } from "vitest";
import { jest } from "../../src/runners/jest/runner.ts";
import { mocha } from "../../src/runners/mocha/runner.ts";
import { nodeTest } from "../../src/runners/node-test/runner.ts";
import { vitest } from "../../src/runners/vitest/runner.ts";
import { folderWith } from "../support/folders.js";
import { manifest } from "./projects.js";

const RUNNERS = [vitest, jest, mocha, nodeTest];
const commandOf = (line) => ({ argv: line.split(" ") });
const root = folderWith({ ...manifest({}), "a.test.js": "" });

test.each([
  ["npx vitest run", vitest],
  ["C:\\shop\\node_modules\\.bin\\jest.cmd", jest],
  ["yarn jest", jest],
  ["pnpm exec c8 mocha test", mocha],
  ["npx react-scripts test", jest],
  ["node --inspect node_modules/jest/bin/jest.js", jest],
  ["node --import tsx --test src", nodeTest],
  ["npx tsx --test", nodeTest],
  ["npx vitest list", undefined],
  ["npx jest --listTests", undefined],
  ["npx mocha --version", undefined],
  ["npx react-scripts build", undefined],
  ["npm install jest", undefined],
  ["yarn add jest", undefined],
  ["node build.js", undefined],
])("%s is claimed by the tool that it runs tests with", (line, runner) => {
  expect(RUNNERS.find((it) => it.claims(commandOf(line), root))).toBe(runner);
});

test.each([
  ["npx vitest", "npx vitest run a.test.js --no-coverage"],
  ["npx vitest run src --pool forks", "npx vitest run --pool forks a.test.js --no-coverage"],
  ["npx vitest run --silent", "npx vitest run --silent --run a.test.js --no-coverage"],
  ["npx jest --watch --shard=1/2 -c ci.js", "npx jest -c ci.js --runTestsByPath a.test.js --coverage=false"],
  ["npx jest --ci false src", "npx jest --ci false --runTestsByPath a.test.js --coverage=false"],
  ["npx react-scripts test", "npx react-scripts test --watchAll=false --runTestsByPath a.test.js --coverage=false"],
  ["npx c8 --100 node --test", "node --test a.test.js"],
  ["npx nyc --check-coverage mocha", "npx nyc --check-coverage=false mocha a.test.js"],
  ["npx mocha -R dot -r ./up.js test", "npx mocha -R dot -r ./up.js a.test.js"],
  ["node --import tsx --test --test-reporter junit src", "node --import tsx --test a.test.js"],
])("%s is narrowed to one file", (line, expected) => {
  const own = commandOf(line);
  const project = RUNNERS.find((it) => it.claims(own, root)).open(root, own);
  expect(project.command({ tests: [project.parseSelector("a.test.js")] }, own)).toEqual(commandOf(expected));
});

test("a selector is a file of the project, and names in it", () => {
  const { command, parseSelector } = jest.open(root);
  expect(command({ tests: [parseSelector("a.test.js > cart (EUR)")] }).argv).toContain("^cart \\(EUR\\)($| )");
  for (const text of ["--config=x", "../a.test.js", "/etc/passwd", "none.test.js > a"])
    expect(() => parseSelector(text)).toThrow("is not a file of this project");
});

test.each(RUNNERS)("$name takes no name from a log for an option, and no path out of the project", (runner) => {
  const wordsFor = (testClass) =>
    runner.open(root).command({ tests: [{ modulePath: ".", testClass, name: "", selector: ["{}", "--eval=x"] }] }).argv;
  expect(wordsFor("--require=x.js")).toContain("./--require=x.js");
  for (const path of ["../x.test.js", "/etc/x.test.js"]) expect(wordsFor(path).join(" ")).not.toContain("x.test.js");
  expect(wordsFor("a.test.js").filter((word) => word.startsWith("--eval"))).toEqual([]);
});
