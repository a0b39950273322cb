// What `mix test.json` offers works for Maven's reports too.
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { replayScenario } from "../maven/project.js";
import { scenarios } from "../maven/scenarios.js";
import { repository, whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { testDocument } from "./schema.js";

function replay(name) {
  const cwd = folderWith();
  const { logPath } = replayScenario(
    cwd,
    scenarios.find((it) => it.name === name),
  );
  const why = (...args) => whyfail(["why", "--log", logPath, ...args], { cwd });
  return { why, document: async (...args) => testDocument((await why("--format", "test-json", ...args)).stdout) };
}

const namesOf = (tests) => tests.map(({ name }) => name);

describe("failed JUnit 5 tests", () => {
  let build;
  beforeAll(() => {
    build = replay("junit5-sf3");
  });

  test("make a test-json document of either version", async () => {
    const { summary, tests } = await build.document();
    expect(summary).toMatchObject({ total: 13, passed: 5, failed: 8, result: "failed" });
    expect(tests).toHaveLength(8);
    const file = "api/src/test/java/shop/api/BasketTest.java";
    expect(tests[0]).toMatchObject({
      name: "countsDeposit",
      module: "shop.api.BasketTest$WhenFilled",
      file,
      failure_message: "deposit ==> expected: <125> but was: <100>",
      reproduce: expect.stringMatching(/^mvn .*BasketTest/),
      failures: [{ kind: "assertion", assertion: { left: "125", right: "100" }, stacktrace: [{ file, line: 18 }] }],
    });
    expect(namesOf((await build.document("--schema-version", "1")).tests)).toEqual(namesOf(tests));
  });

  test.each([
    [["--all"], 13],
    [["--failures-only", "--all"], 8],
    [["--all", "--failures-only"], 13],
    [["--first-failure", "--all"], 1],
    [["--summary-only", "--first-failure"], undefined],
    [["--filter-in", "no rate", "--filter-in", "rounding"], 3],
    [["--filter-in", "NO RATE"], 0],
    [["--min-duration", "0"], 13],
    [["--min-duration", "60000"], 0],
  ])("%j lists %s of them, and changes no total", async (flags, count) => {
    const { summary, tests } = await build.document(...flags);
    expect(tests?.length).toBe(count);
    expect(summary).toMatchObject({ total: 13, failed: 8, result: "failed" });
  });

  test("--filter-out marks them, and keeps them out of the error groups", async () => {
    const { summary, tests, error_groups } = await build.document("--filter-out", "no rate", "--group-by-error");
    expect(summary).toMatchObject({ failed: 8, filtered: 2 });
    expect(namesOf(tests.filter(({ filtered }) => filtered))).toEqual(["addsTax", "addsTax"]);
    expect(error_groups).toHaveLength(6);
  });

  test("--group-by-error groups all with --summary-only, and one with --first-failure", async () => {
    expect((await build.document("--group-by-error", "--summary-only")).error_groups).toHaveLength(8);
    expect((await build.document("--group-by-error", "--first-failure")).error_groups).toHaveLength(1);
  });

  test("--group-by-module-prefix groups them by package", async () => {
    const { groups } = await build.document("--group-by-module-prefix");
    expect(groups).toMatchObject({
      "shop.api": { total: 10, failed: 6 },
      "shop.api.eu": { total: 1, failed: 1, tests: [{ name: "addsTax" }] },
      "shop.core": { total: 1, failed: 0, tests: [] },
    });
  });

  test("a budget keeps the document valid, and says what it cut", async () => {
    const { summary, tests, omitted } = await build.document("--budget", "900");
    expect(omitted.findings).toBeGreaterThan(0);
    expect([summary.failed, tests.length + omitted.findings]).toEqual([8, 8]);
  });

  test("--compact gives a line for each, then the summary", async () => {
    const lines = (await build.why("--compact", "--filter-out", "rounding")).stdout.trim().split("\n").map(JSON.parse);
    expect(lines).toHaveLength(9);
    expect(lines).toContainEqual({
      f: "api/src/test/java/shop/api/PricingTest.java:11",
      n: "roundsUp",
      s: "failed",
      e: "rounding ==> expected: <105> but was: <101>",
      x: true,
    });
    expect(lines.at(-1)).toEqual({ summary: expect.objectContaining({ failed: 8, filtered: 1 }) });
  });

  test("the selection flags work in the other formats", async () => {
    const { json, status } = await build.why("--format", "json", "--filter-in", "no rate");
    expect([status, json.findings.length, json.summary.findingCount]).toEqual([1, 2, 8]);
    const { stdout } = await build.why("--format", "github", "--first-failure");
    expect(stdout.match(/^::error .*?,line=\d+/gm)).toEqual([
      "::error file=api/src/test/java/shop/api/BasketTest.java,line=18",
    ]);
  });

  test("--format junit can be read again", async () => {
    const cwd = folderWith({ "junit.xml": (await build.why("--format", "junit")).stdout });
    const { json } = await whyfail(["why", "--reports", "junit.xml", "--format", "json"], { cwd });
    expect(json.summary.tests).toMatchObject({ total: 13, passed: 5, failed: 8 });
  });

  test("the example template renders them", async () => {
    const template = join(repository, "examples/summary.liquid");
    expect((await build.why("--template", template, "--filter-in", "rounding")).stdout).toMatchInlineSnapshot(`
      "### Failed: 5 of 13 tests passed

      - \`api-pricingtest-roundsup-failure\`: rounding ==> expected: <105> but was: <101>
        - At \`api/src/test/java/shop/api/PricingTest.java:11\`
        - Run \`mvn -pl api -am -Dtest=PricingTest -Dsurefire.failIfNoSpecifiedTests=false test\`
      "
    `);
  });
});

test("compile errors are under `errors`, whatever the selection", async () => {
  const { summary, errors } = await replay("compile-main").document("--summary-only", "--filter-in", "nothing");
  expect(summary.result).toBe("failed");
  const file = "api/src/main/java/shop/api/Coupon.java";
  expect(errors).toMatchObject([
    { kind: "compile", file, line: 5, column: 16 },
    { kind: "compile", file, line: 9, column: 12 },
  ]);
});

test("Surefire's reruns are under `flaky`", async () => {
  const { summary, flaky } = await replay("rerun-sf3").document();
  expect([summary.flaky, namesOf(flaky)]).toEqual([2, ["failsOnce", "throwsOnce"]]);
});

test("long values keep their difference", async () => {
  const [{ failure_message, failures }] = (await replay("long-strings").document()).tests;
  expect(failure_message.length).toBeLessThanOrEqual(500);
  for (const text of [failure_message, failures[0].assertion.left]) expect(text).toContain("total 2.00 EUR");
});

test("a build that left no proof does not read as passed", async () => {
  const cwd = folderWith({ "pom.xml": "<project><artifactId>shop</artifactId></project>" });
  const document = testDocument((await whyfail(["why", "--format", "test-json"], { cwd })).stdout);
  expect(document).toMatchObject({ summary: { result: "failed" }, errors: [{ kind: "no_reports" }] });
});
