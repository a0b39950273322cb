// The formats that other programs read, on recorded builds of every kind.
import { createRequire } from "node:module";
import { join } from "node:path";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { describe, expect, test } from "vitest";
import { render, why } from "../../src/index.ts";
import { recorded, save, shop } from "../ci/shop.js";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";

// The schema is of draft 4, and uses nothing that draft 7 reads otherwise, apart from these two keys.
const {
  $schema: _,
  id: __,
  ...sarifSchema
} = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(sarifSchema);

function sarifRun(text) {
  const log = JSON.parse(text);
  validate(log);
  expect(validate.errors).toBeNull();
  return log.runs[0];
}

const BUILDS =
  "green junit5-sf3 rerun-sf3 compile-main crash-exit-sf3 checkstyle pmd spotbugs jacoco enforcer-36 malformed-pom";

describe.each(BUILDS.split(" "))("%s", (name) => {
  const project = recorded(name);
  const reading = () => why({ project, log: join(project, "maven.log"), keepTests: true });

  test("gives valid SARIF, with a rule and a place for each finding", async () => {
    const report = await reading();
    const { results, tool } = sarifRun(render(report, "sarif"));
    expect(results.map((it) => it.partialFingerprints["whyfail/v1"])).toEqual(
      report.findings.map((it) => it.fingerprint),
    );
    for (const { ruleId, locations } of results) {
      expect(tool.driver.rules.map(({ id }) => id)).toContain(ruleId);
      expect(locations[0].physicalLocation.artifactLocation.uri).toMatch(/^\w.*\.(java|xml)$/);
    }
  });

  test("gives the keys that Code Quality needs, and no fingerprint twice", async () => {
    const report = await reading();
    const issues = JSON.parse(render(report, "codequality"));
    expect(new Set(issues.map(({ fingerprint }) => fingerprint)).size).toBe(report.findings.length);
    for (const issue of issues) {
      expect(issue).toEqual({
        description: expect.stringMatching(/^.+$/),
        check_name: expect.stringMatching(/^[\w-]+\/.+/),
        fingerprint: expect.any(String),
        severity: expect.stringMatching(/^(info|minor|major|critical|blocker)$/),
        location: { path: expect.stringMatching(/^\w/), lines: { begin: expect.toSatisfy((line) => line >= 1) } },
      });
    }
  });

  test("gives JUnit that reads back with as many failures", async () => {
    const report = await reading();
    const back = await why({ project: folderWith({ "all.xml": render(report, "junit") }), reports: ["all.xml"] });
    expect([back.result, back.findings.length, back.flaky.length]).toEqual([
      report.result,
      report.findings.length,
      report.flaky.length,
    ]);
  });
});

test("SARIF says what is new, and a message is neither a link nor a placeholder", async () => {
  const baseline = await save(shop({ api: { adds: "no" } }));
  const cwd = shop({ api: { adds: "no", removes: "see [this](1) for {0}" } });
  const { results } = sarifRun((await whyfail(["--baseline", baseline, "--format", "sarif"], { cwd })).stdout);
  expect(results.map(({ baselineState, message }) => [baselineState, message.text])).toEqual([
    ["unchanged", "shop.CartTest#adds: no"],
    ["new", "shop.CartTest#removes: see \\[this\\](1) for {{0}}"],
  ]);
});

test("a rule broken twice, at line 0 of a file with an odd name, is two valid entries", async () => {
  const error = '<error line="0" column="0" severity="error" message="Tab" source="Tabs"/>';
  const xml = `<checkstyle><file name="a b/Größe#1.java">${error}${error.replace('line="0"', 'line="2"')}</file></checkstyle>`;
  const report = await why({
    project: folderWith({ "a b/Größe#1.java": "\n\n", "style.xml": xml }),
    reports: ["style.xml"],
  });
  const uris = sarifRun(render(report, "sarif")).results.map(
    (it) => it.locations[0].physicalLocation.artifactLocation.uri,
  );
  expect(uris).toEqual(Array(2).fill("a%20b/Gr%C3%B6%C3%9Fe%231.java"));
  expect(new Set(JSON.parse(render(report, "codequality")).map(({ fingerprint }) => fingerprint)).size).toBe(2);
});

test("a result that is unknown is no success in SARIF or JUnit", async () => {
  const report = await why({ project: folderWith({ "cut.xml": "<testsuite><testc" }), reports: ["cut.xml"] });
  expect(sarifRun(render(report, "sarif")).invocations).toMatchObject([{ executionSuccessful: false }]);
  expect(render(report, "junit")).toContain(`<error message="the build's result is unknown;`);
});
