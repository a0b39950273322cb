import { describe, expect, test } from "vitest";
import { placeOf, replay } from "../conformance/replay.js";

describe.concurrent.each([
  ["vitest", "npm test --"],
  ["jest", "npm test -- --runTestsByPath"],
])("recorded runs of %s", (tool, start) => {
  test("each failure has its place and its command, and a set-up fails once", async () => {
    const { findings } = await replay(tool, "trouble");
    const values = (pattern) => `${start} values.test.js -t '^${pattern}$'`;
    expect(findings.map((it) => [it.id, placeOf(it), it.reproduceCommand])).toEqual([
      ["hooks-test-js-archive-error", "hooks.test.js:3", `${start} hooks.test.js -t '^archive '`],
      ["hooks-test-js-pool-lends-error", "hooks.test.js:10", `${start} hooks.test.js -t '^pool lends$'`],
      ["load-test-js-error", "src/cart.js:1", `${start} load.test.js`],
      [expect.stringMatching(/costs-5-net/), "values.test.js:3", values("cart \\(EUR\\) costs \\$5 \\[net\\]")],
      [expect.stringMatching(/twin/), "values.test.js:6", values("cart \\(EUR\\) twin")],
      ["values-test-js-snapshot-failure", "values.test.js:24", values("snapshot")],
      ["values-test-js-throws-data-error", "values.test.js:15", values("throws data")],
      ["values-test-js-till-error", "values.test.js:10", `${start} values.test.js -t '^till '`],
      ["values-test-js-waits-timeout", "values.test.js:22", values("waits")],
      ["values-test-js-wraps-error", "values.test.js:20", values("wraps")],
    ]);
    const named = (part) => findings.find(({ id }) => id.includes(part));
    expect(named("costs").assertion).toEqual({ left: expect.stringMatching(/42/), right: expect.stringMatching(/41/) });
    expect(named("snapshot").assertion).toEqual({ left: '"green"', right: '"red"' });
    expect(named("throws-data").message).toMatch(/thrown: .*code.*7/s);
    expect(named("wraps")).toMatchObject({ message: "cannot pay", rootCause: "RangeError: over the limit" });
    expect(named("waits").rootCause).toBeUndefined();
  });

  test("a pattern that matches nothing fails, though the tool exits with 0", async () => {
    expect(await replay(tool, "noMatch")).toMatchObject({
      result: "failed",
      findings: [{ message: "no test matches -t ads up" }],
    });
  });

  test("a global set-up that throws is the cause", async () => {
    const { findings, cutShort } = await replay(tool, "globalSetUp");
    expect(findings.map((it) => [placeOf(it), it.message])).toEqual([
      ["up.js:2", expect.stringMatching(/no database/)],
    ]);
    expect(cutShort).toMatch(/before it had run its tests/);
  });

  test("a step that a failure kept from running cuts the run short", async () => {
    const { findings, cutShort } = await replay(tool, "stepAfter");
    expect(cutShort).toBe("the failure kept `eslint .` from running");
    expect(findings[0].reproduceCommand).toMatch(new RegExp(`^npx ${tool} .*cart.test.js -t '\\^culprit\\$'$`));
  });

  test.each([
    ["a damaged event", (events) => events.replace('"type":"result"', '"type":')],
    ["no end", (events) => events.replace(/.*"type":"end".*\n/, "")],
  ])("status 0 with %s is no pass", async (_, damage) => {
    const change = (recording) => ({
      ...recording,
      [`scratch/${tool}-events`]: damage(recording[`scratch/${tool}-events`]),
    });
    expect((await replay(tool, "pass", change)).result).toMatch(/unknown|failed/);
  });
});

test.concurrent.each([
  ["vitest", "rejection", { id: "cart-test-js-unhandled", message: "no stamp", location: { line: 3 } }],
  ["jest", "threshold", { id: "coverage-functions", failureKind: "threshold" }],
  ["jest", "threshold", { evidence: ["cart.js: 50% of functions"] }],
  [
    "jest",
    "projects",
    { id: "api-test-js-api-culprit-failure", reproduceCommand: expect.stringMatching(/--selectProjects=api$/) },
  ],
  [
    "jest",
    "lateLog",
    { message: expect.stringContaining('Attempted to log "polled"'), location: { file: "poll.test.js", line: 2 } },
  ],
  ["vitest", "soft", { message: expect.stringMatching(/'Ada' to be 'Grace'.*1 more/) }],
  ["mocha", "noMatch", { message: "no test matches --grep ads up" }],
  ["mocha", "slow", { failureKind: "timeout", message: "Timeout of 50ms exceeded.", location: { line: 2 } }],
  ["node-test", "subtest", { testName: "checkout > pays", reproduceCommand: expect.stringContaining("=^checkout$") }],
  ["node-test", "lateError", { message: expect.stringContaining("no answer"), location: { file: "cart.test.js" } }],
  ["jest", "deadWorker", { id: "cart-test-js-culprit-crash", message: expect.stringContaining("SIGKILL") }],
])("%s: %s is a finding", async (tool, name, finding) => {
  expect((await replay(tool, name)).findings).toMatchObject([finding]);
});

test("a test that is expected to fail has not passed", async () => {
  expect((await replay("vitest", "soft")).summary.tests).toMatchObject({ passed: 1, failed: 1, skipped: 1 });
});

test.concurrent.each(["mocha", "node-test"])(
  "%s: each failure has its place, and a set-up fails once",
  async (tool) => {
    const { findings } = await replay(tool, "trouble");
    expect(findings.filter(({ testName }) => testName).map((it) => `${it.testName} ${placeOf(it)}`)).toEqual([
      "archive hooks.test.js:3",
      // Mocha gives up the group, where node:test fails the test.
      `${tool === "mocha" ? "pool" : "pool > lends"} hooks.test.js:10`,
      "cart (EUR) > costs $5 [net] values.test.js:3",
      "cart (EUR) > twin values.test.js:6",
      "throws data values.test.js:15",
      "till values.test.js:10",
      "wraps values.test.js:20",
    ]);
  },
);
