import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { readLogLines } from "../../src/readers/console/read-log.ts";
import { maskedValues } from "../../src/system/masks.ts";
import { createLogGuard } from "../../src/text/ci-commands.ts";
import { maskedValueOf } from "../../src/text/mask-commands.ts";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { suite, testcase } from "../support/reports.js";

const VALUE = "lantern4471quiet";
const MASK = `::add-mask::${VALUE}\n`;

describe("a value that the build masks", () => {
  const cwd = folderWith({ "mix.exs": "" });
  const script = `#!/bin/sh\nprintf '${MASK}'; echo "error: ${VALUE} was refused"; exit 1`;
  writeFileSync(join(cwd, "mix"), script, { mode: 0o755 });
  const env = { CI: "true", GITHUB_ACTIONS: "true", PATH: cwd + delimiter + process.env.PATH };

  test.each(["run -- sh mix", "mix --quiet"])("is masked by GitHub and gone from the report of %s", async (line) => {
    const { stdout, stderr } = await whyfail(line.split(" "), { cwd, env });
    expect(stderr.startsWith(MASK)).toBe(true);
    expect(stdout).toContain("error: <SECRET> was refused");
    expect(stdout).not.toContain(VALUE);
  });

  test("is gone from the report of a saved log", async () => {
    const xml = suite("s", testcase("A", "logsIn", { message: `${VALUE} was refused` }));
    const cwd = folderWith({ "junit.xml": xml, "build.log": `2026-01-02T03:04:05.0000000Z ${MASK}error: ${VALUE}\n` });
    const { stdout } = await whyfail(["--log", "build.log", "--reports", "junit.xml", "--format", "json"], { cwd });
    expect(stdout).toContain("<SECRET> was refused");
    expect(stdout).not.toContain(VALUE);
  });
});

test("a mask is learned in a part of a log that is only skimmed, and across chunks", async () => {
  const filler = Buffer.from("[INFO] nothing\n".repeat(150_000));
  const skimming = { cues: [], turnCues: [], turn: /^$/, isAttentive: () => false, onGap() {} };
  const output = { add() {}, onGap() {}, skimming: () => skimming };
  await readLogLines([filler, Buffer.from("::add-mask::skimmed-4471\n"), filler], output);
  await readLogLines([filler, Buffer.from("a\n::add-"), Buffer.from("mask::in-two-4471\nb\n")], {
    ...output,
    skimming() {},
  });
  expect(maskedValues()).toEqual(["skimmed-4471", "in-two-4471"]);
});

test.each([
  ["  ::add-mask::two words", "two words"],
  ["::add-mask::a%0Ab%2525", "a\nb%25"],
  ["##[add-mask]old", "old"],
  ["##vso[task.setvariable variable=a;issecret=true]azure", "azure"],
  ['{"Action":"output","Output":"::add-mask::a\\u0026b\\n"}', "a&b\n"],
  ['echo "::add-mask::$TOKEN"', undefined],
  ["+ echo ::add-mask::$TOKEN", undefined],
])("%s masks %j", (line, value) => {
  expect(maskedValueOf(line)).toBe(value);
});

test("the guard lets a mask through wherever it is cut, and no other command", () => {
  const text = `a\n${MASK}##[add-mask]b\n::add-path::c\n::add-mask::d\r::error::e\n`;
  for (let cut = 0; cut < text.length; cut++) {
    const guard = createLogGuard(false);
    const written = [text.slice(0, cut), text.slice(cut)].map((it) => guard(Buffer.from(it))).join("");
    expect(written).toBe(`a\n${MASK}##[add-mask]b\n: :add-path::c\n::add-mask::d\r: :error::e\n`);
  }
});

test("Azure's secret variable is not set, but its value is hidden", () => {
  const line = Buffer.from("##vso[task.setvariable variable=a;issecret=true]b\n");
  expect(String(createLogGuard(false)(line))).toBe("##vso[task.setsecret]b\n");
});
