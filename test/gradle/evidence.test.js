// The places and commands are read off the sources in scenarios/evidence.js.
import { expect, test } from "vitest";
import gradle from "../conformance/runners/gradle.js";
import { stage } from "../conformance/stage.js";
import { recorded, run } from "./replay.js";

test("Spock, Kotest and classes of one name have their own place and command", async () => {
  const { findings } = await run("evidence");
  const rows = findings.map(({ location: at, reproduceCommand }) => [at && `${at.file}:${at.line}`, reproduceCommand]);
  expect(rows).toEqual([
    [undefined, "gradle :covered:test :covered:jacocoTestCoverageVerification"],
    ["kotest/src/test/kotlin/PriceSpec.kt:4", "gradle :kotest:test --tests shop.PriceSpec"],
    ["sets/src/test/java/shop/CartTest.java:2", "gradle :sets:test --tests shop.CartTest.total"],
    ["sets/src/integrationTest/java/shop/CartTest.java:3", "gradle :sets:integrationTest --tests shop.CartTest.total"],
    ["soft/src/test/java/shop/CartTest.java:3", "gradle :soft:test --tests shop.CartTest.hasTwoFaults"],
    ["soft/src/test/java/shop/CartTest.java:4", "gradle :soft:test --tests shop.CartTest.wraps"],
    [
      "spock/src/test/groovy/shop/PriceSpec.groovy:7",
      "gradle :spock:test --tests 'shop.PriceSpec.#a and/or #b make #c'",
    ],
    ["spock/src/test/groovy/shop/PriceSpec.groovy:4", "gradle :spock:test --tests 'shop.PriceSpec.rounds 2*5 up'"],
  ]);
  expect(findings[0].evidence).toEqual(["covered/src/main/java/shop/Cart.java: not covered: 3-4"]);
  expect(findings[4]).toMatchObject({
    message: expect.stringMatching(/^count .*1 more/),
    assertion: { left: "1", right: "2" },
  });
  expect(findings[6].evidence).toEqual(["a + b == c", "| | | |  |", "2 5 3 |  4", "      false"]);
});

test("a failed task keeps the filter that it was given", async () => {
  const { stdout, ...tape } = recorded("pass");
  const failure =
    "* What went wrong:\nExecution failed for task ':test'.\n> No tests found for given includes: [Gone]\n\nBUILD FAILED in 1s\n";
  const events = tape["scratch/gradle-events"].replace('":test","outcome":"ran"', '":test","outcome":"failed"');
  const failed = {
    stdout: stdout.replace(/BUILD SUCCESSFUL.*/s, failure),
    "scratch/gradle-events": events,
    status: "1",
  };
  const { findings } = await run("pass", { tape: failed, args: ["test", "--tests", "Gone"] });
  expect(findings.map((it) => it.reproduceCommand)).toEqual(["gradle :test --tests Gone"]);
});

test("where the probe loses events, the log and the reports tell", async () => {
  const tape = recorded("pass");
  const events = tape["scratch/gradle-events"].replace(/\{"event":"end".*/s, "");
  const { result, summary } = await run("pass", { tape: { ...tape, "scratch/gradle-events": events } });
  expect([result, summary.tests.passed]).toEqual(["passed", 2]);
});

/** Frames are folded, and Gradle's wrapper repeats what it holds. */
const NOISE = /^\s*(?:at |\.\.\. \d+ more)|Multiple Failures/;
const bare = (text) => text.replace(/^\s*(?:Suppressed|Cause \d+): /, "").replace(/\s+/g, "");

test.each(["evidence", "frameworks"])("explain holds every line of what failed in %s", async (name) => {
  const { play, command } = stage({ name: "gradle", ...gradle }, name);
  const { json } = await play(recorded(name), ["run", "--format", "json", "--", ...command]);
  const explained = await Promise.all(json.findings.map(({ id }) => play({}, ["explain", id, "--format", "json"])));
  const held = bare(explained.map((it) => `${it.json.trace}\n${it.json.output}`).join("\n"));
  const ends = recorded(name)
    ["scratch/gradle-events"].split("\n")
    .filter((line) => line.includes('"result":"FAILURE"'))
    .map(JSON.parse);
  const lines = ends.flatMap(({ errors }) => errors.flatMap(({ trace }) => trace.split("\n")));
  expect(lines.length).toBeGreaterThan(100);
  expect(lines.filter((line) => !NOISE.test(line) && !held.includes(bare(line)))).toEqual([]);
});
