// A log is a stranger's text: whatever names it holds, no command may take them for an option or leave the project.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { why } from "../../../src/app/analyze.ts";
import { commandOf } from "../../../src/app/reproduce.ts";
import { folderWith, writeFiles } from "../../support/folders.js";
import { pom } from "../../support/reports.js";
import { recorded, SHOP } from "./world.js";

async function read(log, files = SHOP) {
  const outer = folderWith({ "evil/test_x.py": "", "evil/x.test.js": "", "build.log": log });
  const project = join(outer, "shop");
  writeFiles(project, files);
  symlinkSync(join(outer, "evil"), join(project, "linked"));
  return why({ project, log: join(outer, "build.log") });
}

const jest = (file, name = "adds") =>
  `FAIL ${file}\n  ● ${name}\n\n    expect(received).toBe(expected)\n\nTest Suites: 1 failed, 1 total\nTests:       1 failed, 1 total\nTime:        1 s\n`;
const LOGS = {
  pytest: (file) => recorded("total-fails").replaceAll("tests/test_cart.py", `${file}test_x.py`),
  jest: (file) => jest(`${file}x.test.js`),
  rspec: (file) =>
    `Failures:\n\n  1) Cart adds\n     Failure/Error: no\n\nFinished in 0.1 seconds (files took 0.1 seconds to load)\n1 example, 1 failure\n\nFailed examples:\n\nrspec ${file}x_spec.rb:3 # Cart adds\n`,
  go: (file) => `--- FAIL: TestAdds (0.00s)\n    x_test.go:3: no\nFAIL\nFAIL\t${file}x\t0.1s\nFAIL\n`,
};
const FILES = { ...SHOP, "go.mod": "module shop\n", "package.json": '{"devDependencies":{"jest":"30"}}' };

describe.each(Object.keys(LOGS))("a name in a log of %s", (tool) => {
  test.each(["--rootdir=", "-p", "@", "../evil/", "./tests/../../evil/", "/etc/", "linked/"])(
    "that begins with %s is in no command",
    async (start) => {
      const { result, findings } = await read(LOGS[tool](start), FILES);
      const words = findings.flatMap(({ detail }) => detail.command?.argv ?? []);
      expect([
        result,
        words.filter((word) =>
          word
            .replaceAll("\\", "")
            .replace(/^\.\/(?=\w+\/)/, "")
            .startsWith(start.replace(/^\.\//, "")),
        ),
      ]).toEqual(["failed", []]);
    },
  );
});

test("a test's name may look like an option or a path where it is only a pattern", async () => {
  for (const name of ["-1 is negative", "../ is refused", "/etc is refused"]) {
    const { findings } = await read(jest("cart.test.js", name), { ...FILES, "cart.test.js": "test();" });
    expect(findings[0].reproduceCommand).toContain("cart.test.js");
  }
});

const maven = (goal) =>
  `[INFO] Scanning for projects...\n[INFO] Building shop 1\n[INFO] BUILD FAILURE\n[ERROR] Failed to execute goal ${goal} (default-cli) on project shop: no -> [Help 1]\n`;
const gradle = (task) =>
  `> Task ${task} FAILED\n\nFAILURE: Build failed with an exception.\n\n* What went wrong:\nExecution failed for task '${task}'.\n> no\n\nBUILD FAILED in 1s\n`;

test.each([
  ["org.evil:evil-maven-plugin:1.0:check", maven, "pom.xml", false],
  ["org.codehaus.mojo:exec-maven-plugin:3.5.0:exec", maven, "pom.xml", false],
  ["org.apache.maven.plugins:maven-checkstyle-plugin:3.6.0:check", maven, "pom.xml", true],
  [":dropDatabase", gradle, "build.gradle", false],
  [":compileJava", gradle, "build.gradle", true],
])("the goal or task %s of a log is run only if it checks", async (goal, logOf, buildFile, isRun) => {
  const report = await read(logOf(goal), { [buildFile]: buildFile === "pom.xml" ? pom("shop") : "" });
  const run = () => commandOf(report.findings[0], report);
  if (isRun) expect(run().argv.length).toBeGreaterThan(1);
  else expect(run).toThrow("which only a log names");
});

test("a command that a log echoes is not run", async () => {
  const report = await read("Running with gitlab-runner 18.4.0\n$ touch owned\nno\nERROR: Job failed: exit code 1\n");
  expect(() => commandOf(report.findings[0], report)).toThrow("no command is known");
});
