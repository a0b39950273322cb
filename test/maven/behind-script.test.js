// A script's Maven and Gradle builds, played by wrappers that print a log and write a report.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { run } from "../../dist/index.js";
import { folderWith } from "../support/folders.js";

const pom = (name) => `<project><artifactId>${name}</artifactId></project>`;
const report = (fails) =>
  `<testsuite name="shop.CartTest" tests="1"><testcase classname="shop.CartTest" name="total">${
    fails
      ? `<failure message="no" type="java.lang.AssertionError">at shop.CartTest.total(CartTest.java:3)</failure>`
      : ""
  }</testcase></testsuite>`;
const TEST_FILE = { "src/test/java/shop/CartTest.java": "package shop;\n\nclass CartTest { @Test void total() {} }\n" };

function maven(fails, isQuiet) {
  const failure = `[ERROR] Failed to execute goal org.apache.maven.plugins:maven-surefire-plugin:3.5.2:test (default-test) on project shop: There are test failures.
[ERROR] See $PWD/target/surefire-reports for the individual test results.
[ERROR] [Help 1] http://cwiki.apache.org/confluence/display/MAVEN/MojoFailureException`;
  const loud = `[INFO] Scanning for projects...\n[INFO] BUILD ${fails ? "FAILURE" : "SUCCESS"}`;
  const log = [isQuiet ? [] : loud, fails ? failure : []].flat().join("\n");
  return { ...TEST_FILE, "pom.xml": pom("shop"), mvnw: wrapper("target/surefire-reports", fails, log) };
}

function gradle(fails) {
  const failure = `> Task :test FAILED\n\nFAILURE: Build failed with an exception.\n\n* What went wrong:
Execution failed for task ':test'.\n> There were failing tests. See the report at: file://$PWD/build/reports/tests\n\nBUILD FAILED in 1s`;
  const log = fails ? failure : "> Task :test\n\nBUILD SUCCESSFUL in 1s";
  return { ...TEST_FILE, "settings.gradle": "", gradlew: wrapper("build/test-results/test", fails, log) };
}

function wrapper(folder, fails, log) {
  const write = `mkdir -p ${folder}\necho '${report(fails)}' > ${folder}/TEST-shop.CartTest.xml`;
  return `#!/bin/sh\n${write}\ncat <<END\n${log}\nEND\nexit ${Number(fails)}\n`;
}

function play(folders, command, others = {}) {
  const files = Object.entries(folders).flatMap(([folder, own]) =>
    Object.entries(own).map(([path, text]) => [`${folder}/${path}`, text]),
  );
  const project = folderWith({ ...Object.fromEntries(files), ...others });
  for (const [path] of files) if (path.endsWith("w")) chmodSync(join(project, path), 0o755);
  return run({ project, command: Array.isArray(command) ? command : ["sh", "-c", command] });
}

const stepsOf = ({ steps }) => steps.map(({ tool, cwd, result }) => `${tool} ${cwd} ${result}`);
const rowsOf = ({ findings }) => findings.map((it) => [it.location?.file, it.reproduceCommand]);
const FILE = "src/test/java/shop/CartTest.java";

describe.concurrent("behind a script", () => {
  test("each build is a step in its own folder", async () => {
    const script = "(cd a && ./mvnw test); (cd b && REGION=eu ./mvnw test); cd c && ./gradlew test";
    const report = await play({ a: maven(false), b: maven(true), c: gradle(true) }, script);
    expect(stepsOf(report)).toEqual(["maven a passed", "maven b failed", "gradle c failed"]);
    expect(rowsOf(report)).toEqual([
      [`b/${FILE}`, "cd b && REGION=eu ./mvnw -Dtest=CartTest test"],
      [`c/${FILE}`, "cd c && ./gradlew :test --tests shop.CartTest.total"],
    ]);
    expect(report.summary.tests).toMatchObject({ total: 3, failed: 2 });
  });

  test("a quiet build counts by the reports that it wrote", async () => {
    const script = "(cd a && ./mvnw -q test) && cd b && ./mvnw -q test";
    expect(stepsOf(await play({ a: maven(false, true), b: maven(true, true) }, script))).toEqual([
      "maven a passed",
      "maven b failed",
    ]);
  });

  test("a build that never started is no step, and its old report no finding", async () => {
    const old = {
      "target/surefire-reports/TEST-shop.CartTest.xml": report(true),
      "build/test-results/test/TEST-shop.CartTest.xml": report(true),
    };
    const seen = await play(
      { ".": { ...maven(true), ...gradle(true) } },
      "false && ./mvnw test && ./gradlew test",
      old,
    );
    expect([stepsOf(seen), seen.summary.tests.total]).toEqual([["generic . failed"], 0]);
  });

  test.each([
    ["maven", maven(true), "./mvnw", "./mvnw -Dtest=CartTest test"],
    ["gradle", gradle(true), "./gradlew", "./gradlew :test --tests shop.CartTest.total"],
  ])("%s is found in a subfolder where the script cannot be read", async (tool, files, program, command) => {
    const driver = `process.exit(require("child_process").spawnSync("${program}", { cwd: "shop", stdio: "inherit" }).status)`;
    const report = await play({ shop: files }, [process.execPath, "-e", driver]);
    expect([stepsOf(report), rowsOf(report)]).toEqual([
      [`${tool} shop failed`],
      [[`shop/${FILE}`, `cd shop && ${command}`]],
    ]);
  });
});
