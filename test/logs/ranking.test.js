import { expect, test } from "vitest";
import { renderReport } from "../../src/app/render.js";
import { fitsTokens } from "../../src/selection/tokens.js";
import { chatter, JOBS, placeOf, reportOf } from "./read.js";

const failing = (...lines) => reportOf(JOBS.github([["./check", lines, 1]]), { "src/cart.rb": "", "gen.py": "" });
const findingOf = async (...lines) => (await failing(...lines)).findings[0];
const logged = (count) =>
  Array.from({ length: count }, (_, n) => `12:00:01.${n} ERROR worker ${n} lost its connection`);
const passing = (count) =>
  Array.from({ length: count }, (_, n) => `  ✓ reports error ${n} when the payment has failed`);

test("logged errors and passing tests do not crowd out the cause", async () => {
  const cause = ["  ✗ adds the fee", "      expected: 225", "      actual: 240"];
  const { message, evidence } = await findingOf(
    logged(300),
    passing(200),
    cause,
    passing(200),
    chatter(50),
    "399 of 400 passed",
  );
  expect(message).toMatch(/^✗ adds the fee \| expected: 225 \| actual: 240/);
  expect(evidence.slice(0, 3)).toEqual(cause);
  expect(evidence.filter((line) => line.includes("lost its connection")).length).toBeLessThan(11);
  expect(evidence.join()).not.toMatch(/✓|Downloading/);
});

test("a cause with no error word is found at the step's end", async () => {
  const { message, evidence } = await findingOf(chatter(200), "These files lack a licence:", "  src/a.c", "  src/b.c");
  expect(message).toContain("its output ends: src/b.c");
  expect(evidence).toEqual(["These files lack a licence:", "  src/a.c", "  src/b.c"]);
});

test("a diff keeps its lines, also those that repeat", async () => {
  const diff = [
    "not ok 3 renders the page",
    "--- expected",
    "+++ actual",
    "@@ -1,4 +1,4 @@",
    "-  <li>",
    "+  <ol>",
    "-  <li>",
    "+  <ol>",
  ];
  expect((await findingOf(chatter(9), diff, chatter(9))).evidence).toEqual(diff);
});

test("a place that stands a line away from its message is found", async () => {
  expect(placeOf(await findingOf("Error: no such rate", "  in /ci/shop/src/cart.rb:12"))).toBe("src/cart.rb:12");
  expect(placeOf(await findingOf("/ci/shop/src/cart.rb:12", "Error: no such rate"))).toBe("src/cart.rb:12");
});

test("a traceback gives its last line and its innermost place", async () => {
  const frames = [1, 2].map((line) => [`  File "/ci/shop/gen.py", line ${line}, in main`, "    load()"]);
  const finding = await findingOf(
    "Traceback (most recent call last):",
    frames,
    "KeyError: 'rate'",
    "make: *** [gen] Error 1",
  );
  expect([finding.message, placeOf(finding)]).toEqual([expect.stringMatching(/^KeyError: 'rate'/), "gen.py:2"]);
});

test("a budget cuts evidence from its end, says so, and a large one shows more", async () => {
  const rows = Array.from(
    { length: 120 },
    (_, n) => `    column ${"abcdefghij"[n % 10]}${"klmnopqrstuv"[Math.floor(n / 10)]} differs`,
  );
  const report = await failing("error: the tables differ", rows);
  const [usual, small, large] = [undefined, 250, 20_000].map((budget) => renderReport(report, "text", { budget }));
  expect(small).toMatch(/\| error: the tables differ\n[\s\S]*… \d+ more lines/);
  expect(fitsTokens(small, 250)).toBe(true);
  expect(usual.split("\n").length).toBeLessThan(60);
  expect(large.split("\n").length).toBeGreaterThan(100);
});

test("evidence stays text in Markdown, and loses its secrets", async () => {
  const report = await failing("error: login refused", "  ```", "  ``` password=hunter2hunter2 <b>", "/close all");
  const markdown = renderReport(report, "markdown");
  expect(markdown).toMatch(/\n````text\nerror: login refused\n[\s\S]*\n \/close all\n````\n/);
  expect(markdown).not.toContain("hunter2");
});
