// Each recording holds both what the probe said and what the tool printed, so one is checked against the other.
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { describe, expect, test, vi } from "vitest";
import { explain } from "../../src/app/explain.ts";
import { render, why } from "../../src/index.ts";
import { placeOf, replay } from "../conformance/replay.js";
import { loadRecording, stage } from "../conformance/stage.js";
import { runners } from "../conformance/table.js";
import { environment } from "../support/cli.js";
import { folderWith } from "../support/folders.js";

const runnerOf = (tool) => runners.find(({ name }) => name === tool);
const printedIn = (tool, name) => {
  const { stdout = "", stderr = "" } = loadRecording(runnerOf(tool), name);
  return stdout + stderr;
};
const fromLog = async (text, project) => {
  const log = join(folderWith({ "build.log": text }), "build.log");
  return JSON.parse(render(await why({ project, log }), "json"));
};

/** What a console cannot tell: which of two tests of one name failed, and which hook threw in a test. */
const UNTOLD = /twin|till|throws-data/;

describe.concurrent.each([
  ["vitest", "trouble"],
  ["vitest", "soft"],
  ["vitest", "rejection"],
  ["jest", "trouble"],
  ["jest", "projects"],
  ["jest", "threshold"],
  ["mocha", "trouble"],
  ["mocha", "slow"],
  ["node-test", "trouble"],
  ["node-test", "spec"],
  ["node-test", "subtest"],
])("the console of %s, %s", (tool, name) => {
  test("gives the probe's findings", async () => {
    const brief = ({ findings }) =>
      findings.filter(({ id }) => !UNTOLD.test(id)).map((it) => [it.id, it.fingerprint, placeOf(it)]);
    const read = await fromLog(printedIn(tool, name), folderWith(runnerOf(tool).cases[name].files));
    expect(brief(read)).toEqual(brief(await replay(tool, name)));
    expect(new Set(read.findings.map(({ confidence }) => confidence))).toEqual(new Set(["medium"]));
  });
});

/** The first line of the tool's failures, and what it prints there that explains nothing. */
const SECTION = { jest: /^ {2}● /m, vitest: /^ FAIL /m, mocha: /^ {2}\d+ failing/m, "node-test": /^✖ failing/m };
const NOISE = [
  /^(?:>? ?\d+ ?)?\|/, // source, which `explain` quotes by itself
  /^(?:at|❯) /, // frames, which it folds
  /^(?:●|FAIL|PASS|⎯|✖|test at|\d+\) |\d+ failing|Cause:|"(?:before|after) )|:$/, // headings
  /^(?:Test Suites|Tests|Snapshots?|Time|Test Files|Start at|Duration|Ran all|›|npm )/, // the summary
  /\[Object\]|stacks: \[\]/, // values that `explain` has whole, and a field of Vitest's own
  /^'test (?:failed|did not finish)/, // what a failed file or set-up did to its tests
];

test.concurrent.each([
  ["jest", "trouble"],
  ["vitest", "trouble"],
  ["vitest", "soft"],
  ["mocha", "trouble"],
  ["node-test", "spec"],
])("explain has all that %s printed for the failures of %s", async (tool, name) => {
  const { play, command, project } = stage(runnerOf(tool), name);
  const { json } = await play(loadRecording(runnerOf(tool), name), ["run", "--format", "json", "--", ...command]);
  vi.stubEnv("XDG_CACHE_HOME", environment().XDG_CACHE_HOME);
  const plain = (text) => text.replace(/\/home\/ci\/shop\/| \[Error\]|\s/g, "");
  const explained = plain(json.findings.map(({ id }) => explain(id, { project, format: "text" })).join());
  const printed = stripVTControlCharacters(printedIn(tool, name));
  const lines = printed
    .slice(printed.search(SECTION[tool]))
    .split("\n")
    .map((line) => line.trim());
  expect(lines.length).toBeGreaterThan(10);
  expect(lines.filter((line) => !NOISE.some((it) => it.test(line)) && !explained.includes(plain(line)))).toEqual([]);
});

describe.concurrent.each(["vitest", "jest", "mocha", "node-test"])("a log of %s", (tool) => {
  test("names the test and its printed place without a checkout", async () => {
    const { findings, summary } = await fromLog(printedIn(tool, "failure"), folderWith({}));
    expect(findings).toMatchObject([{ testName: "culprit", printedLocation: { line: 2 } }]);
    expect(findings[0].reproduceCommand).toContain("^culprit$");
    expect(summary.tests).toMatchObject({ passed: 1, failed: 1 });
  });

  test("is a pass only with its summary", async () => {
    const log = printedIn(tool, "pass");
    const cut = log.slice(0, log.search(/^.*(?:Test Files|Test Suites|passing|# tests)/m));
    expect([(await fromLog(log, folderWith({}))).result, (await fromLog(cut, folderWith({}))).result]).toEqual([
      "passed",
      "unknown",
    ]);
  });
});
