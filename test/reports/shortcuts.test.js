// What makes large builds cheap to read must change no result.
import fc from "fast-check";
import { expect, test } from "vitest";
import { render, why } from "../../dist/index.js";
import { readPassingReport } from "../../src/readers/reports/passing-report.js";
import { reportHandler } from "../../src/readers/reports/read-report.js";
import { readXmlFile } from "../../src/readers/xml/read.js";
import { restoreReport, storeReport } from "../../src/saved/stored-report.js";
import { jsonPieces } from "../../src/text/json-pieces.js";
import { createAllowance } from "../../src/text/long-text.js";
import { check, checkAsync, damages } from "../robustness/fuzz.js";
import { folderWith } from "../support/folders.js";
import { suite, testcase } from "../support/reports.js";

const PASSING = suite(
  "shop.CartTest",
  '<properties><property name="a" value="b"/></properties>',
  testcase("shop.CartTest", "adds"),
  '<testcase name="prints" classname="shop.CartTest" time="1,5"><system-out><![CDATA[<failure/>]]></system-out></testcase>',
  "<system-err><![CDATA[]]></system-err>",
);
const MARKUP = ["<failure/>", "<skipped/>", "<error>", "]]>", "<!--", ' status="failed"', "&amp;", "</testcase>", "é"];

test("where a report is matched as a whole, the XML reader finds the same tests", () => {
  expect(readPassingReport(Buffer.from(PASSING))).toHaveLength(2);
  check(2000, damages(MARKUP), (damage) => {
    const bytes = Buffer.from(damage(PASSING));
    const matched = readPassingReport(bytes);
    if (!matched) return;
    const { handler, problem } = readXmlFile(bytes, reportHandler);
    expect([problem, handler.content.cases]).toEqual([undefined, matched]);
  });
});

test("counting passing tests gives what keeping them gives, with copies and namesakes", async () => {
  const name = fc.constantFrom("a", "b", "c");
  const one = fc
    .tuple(name, name, fc.constantFrom("", "", "", "<skipped/>", "<failure/>"))
    .map(([group, title, body]) => `<testcase name="${title}" classname="${group}" time="1">${body}</testcase>`);
  const reports = fc.array(fc.array(one, { maxLength: 8 }), { minLength: 1, maxLength: 3 });
  await checkAsync(150, reports, async (all) => {
    const project = folderWith(Object.fromEntries(all.map((cases, at) => [`${at}.xml`, suite("S", ...cases)])));
    const [counted, kept] = await Promise.all(
      [false, true].map((keepTests) => why({ project, reports: ["*"], keepTests })),
    );
    expect([render(counted, "json"), counted.detail.durationUs]).toEqual([
      render(kept, "json"),
      kept.detail.durationUs,
    ]);
  });
});

test("JSON in pieces is the same text", () => {
  const list = fc.array(fc.jsonValue({ maxDepth: 1 }), { maxLength: 250, size: "max" });
  check(50, fc.dictionary(fc.string(), fc.oneof(fc.jsonValue(), list), { maxKeys: 3 }), (document) => {
    expect([...jsonPieces(document)].join("")).toBe(`${JSON.stringify(document)}\n`);
  });
});

test("the output that a suite's failures share is stored and written once", async () => {
  const failures = ["a", "b", "c"].map((name) => testcase("S", name, { message: name }));
  const xml = suite("S", ...failures, `<system-out>${"said ".repeat(100)}at last</system-out>`);
  const report = await why({ project: folderWith({ "a.xml": xml }), reports: ["*"] });
  const stored = [...storeReport(report)].join("");
  expect(restoreReport(stored)).toEqual(report);
  for (const text of [stored, render(report, "junit")]) expect(text.match(/at last/g)).toHaveLength(1);
});

test("past an allowance, long texts keep their ends and say what they lost", () => {
  const keep = createAllowance(30, 4);
  const long = "abcd............wxyz";
  expect([long, long, "short"].map(keep)).toEqual([long, "abcd\n[12 characters left out]\nwxyz", "short"]);
});

test("failures with one message are read as each would be alone", async () => {
  const failure = fc.record({
    tag: fc.constantFrom("failure", "error"),
    type: fc.constantFrom("java.lang.AssertionError", "java.net.ConnectException"),
    message: fc.constantFrom("expected: &lt;1&gt; but was: &lt;2&gt;", "port 8080 took 12345"),
    cause: fc.constantFrom("", "\nCaused by: java.io.IOException: permission denied"),
  });
  const findingsOf = async (cases) => {
    const { findings } = await why({ project: folderWith({ "a.xml": suite("S", ...cases) }), reports: ["*"] });
    return findings.map((it) => ({ ...it, module: undefined }));
  };
  await checkAsync(40, fc.array(failure, { minLength: 2, maxLength: 4 }), async (failures) => {
    const cases = failures.map(
      ({ tag, type, message, cause }, at) =>
        `<testcase name="t${at}" classname="S"><${tag} type="${type}" message="${message}">${type}\n\tat S.t(S.java:1)${cause}</${tag}></testcase>`,
    );
    const alone = await Promise.all(cases.map((it) => findingsOf([it])));
    expect(await findingsOf(cases)).toEqual(alone.flat());
  });
});
