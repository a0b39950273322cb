import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { MAX_DEPTH, MAX_TAG_LENGTH } from "../../src/readers/xml/events.js";
import { MAX_ELEMENTS } from "../../src/readers/xml/tree.js";
import { MAX_MODULES } from "../../src/runners/maven/project/reactor.js";
import { MAX_LINE_LENGTH } from "../../src/system/lines.js";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { pom, suite, surefireReport, testcase } from "../support/reports.js";

const REPORT = "bad/target/surefire-reports/TEST-shop.BadTest.xml";
const failing = (module) => surefireReport("shop.CartTest", { adds: { message: "no" } }, module);
const passing = surefireReport("shop.CartTest", { adds: {} }, "good");

function project(files) {
  const poms = { "pom.xml": pom("shop", { modules: ["bad", "good"] }), "bad/pom.xml": pom("bad") };
  return folderWith({ ...poms, "good/pom.xml": pom("good"), ...failing("good"), ...files });
}

const why = (cwd, ...args) => whyfail(["--format", "json", ...args], { cwd });
const messages = ({ findings }) => findings.map(({ message }) => message);
const nested = (depth) => "<a>".repeat(depth) + "</a>".repeat(depth);
const tooLong = () => "x".repeat(MAX_TAG_LENGTH + 200_000);

function expectRefused({ status, json }, path, reason) {
  expect(json.diagnostics).toContainEqual({ code: expect.any(String), path, message: expect.stringMatching(reason) });
  expect([status, ...json.findings.map(({ id }) => id)]).toEqual([1, "good-carttest-adds-failure"]);
}

describe.each([
  ["report", REPORT, "testsuite"],
  ["POM", "bad/pom.xml", "project"],
])("a bad %s", (_kind, path, root) => {
  test.each([
    ["empty", "", /is empty/],
    ["cut off", `<${root}><a name="b`, /is cut off/],
    ["malformed", `<${root}>\n<a></b></${root}>`, /not well-formed XML \(line 2/],
    ["binary", Buffer.from([0, 0, 0xff, 0xfe, 0x80, 1, 2]), /could not be read/],
    ["a web page", "<html></html>", /not a report of a known format|root element/],
    ["too deep", `<${root}>${nested(MAX_DEPTH)}</${root}>`, /more than 200 deep/],
  ])("that is %s is named, loses no other finding, and is never a pass", async (_what, content, reason) => {
    const [red, green] = await Promise.all([{}, passing].map((files) => why(project({ [path]: content, ...files }))));
    expectRefused(red, path, reason);
    expect([green.status, green.json.result]).toEqual([2, "unknown"]);
  });
});

describe("limits", () => {
  test.each([
    ["an attribute", REPORT, () => `<testsuite name="${tooLong()}"/>`, /longer than/],
    ["a text after a DOCTYPE", REPORT, () => `<!DOCTYPE a><testsuite>${tooLong()}</testsuite>`, /longer than/],
    ["elements in a POM", "bad/pom.xml", () => pom("bad", { body: "<a/>".repeat(MAX_ELEMENTS) }), /elements/],
    ["modules", "bad/pom.xml", () => pom("bad", { modules: Array(MAX_MODULES).fill(".") }), /20000 modules/],
  ])("on %s", async (_what, path, content, reason) => {
    expectRefused(await why(project({ [path]: content() })), path, reason);
  });

  test("a file within them is read", async () => {
    const long = testcase("A", "a", { message: "y".repeat(1_000_000) });
    const output = `<system-out>${tooLong()}</system-out>`;
    const { json } = await why(project({ [REPORT]: suite("s", nested(MAX_DEPTH - 1), output, long) }));
    expect(json).toMatchObject({ diagnostics: [], summary: { findingCount: 2 } });
  });

  test("a log's line is cut, and the next one is read", async () => {
    const failure = "[ERROR] Failed to execute goal a:b:1:c (d) on project good: broken -> [Help 1]";
    const { json } = await why(project({ log: `${"x".repeat(100 * MAX_LINE_LENGTH)}\n${failure}\n` }), "--log", "log");
    expect(messages(json)).toContain("broken");
  });

  test("on a saved report", async () => {
    const cwd = folderWith({ "huge.json": Buffer.alloc(128 * 1024 * 1024 + 1, " ") });
    const { status, stderr } = await whyfail(["merge", "huge.json"], { cwd });
    expect(stderr).toMatch(/huge\.json.*larger than 128 MiB/);
    expect(status).toBe(2);
  });
});

test("a failure before the cut is still reported", async () => {
  const whole = suite("s", testcase("shop.BadTest", "a", { message: "seen" }));
  const { json } = await why(project({ [REPORT]: whole.slice(0, whole.indexOf("</failure>")) }));
  expect(messages(json)).toEqual(["seen", "no"]);
});

test("the modules of a root POM that is cut off are still read", async () => {
  expectRefused(await why(project({ "pom.xml": "<project><modu" })), "pom.xml", /cut off/);
});

test.each(["", "<!DOCTYPE testsuite>"])("U+FFFF and control characters are ordinary %s", async (doctype) => {
  const report = `${doctype}<testsuite><testcase name="a"><failure message="a\uffff\x01\0 \x1b[31mb&#27;[0m&#0;"/></testcase></testsuite>`;
  const { json } = await why(project({ [REPORT]: report }));
  expect([json.diagnostics, messages(json)]).toEqual([[], ["a b", "no"]]);
});

test("entities are never expanded, and DTDs never fetched", async () => {
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  const outside = join(folderWith({ private: "private" }), "private");
  const laughs = Array.from({ length: 9 }, (_, at) => `<!ENTITY l${at + 1} "${`&l${at};`.repeat(10)}">`).join("");
  const doctype = `<!DOCTYPE a SYSTEM "${url}/dtd" [<!ENTITY l0 "ha">${laughs}<!ENTITY file SYSTEM "file://${outside}">
    <!ENTITY web SYSTEM "${url}/entity"><!ENTITY % more SYSTEM "${url}/more">%more;]>`;
  const cwd = project({
    [REPORT]: `${doctype}<testsuite><testcase name="a"><failure>&l9; &file; &web;</failure></testcase></testsuite>`,
    "bad/pom.xml": doctype + pom("&file;"),
  });
  const { json } = await why(cwd);
  expect(json.findings[0]).toMatchObject({ module: "&file;", message: "&l9; &file; &web;" });
  expect(requests).toEqual([]);
});

describe("what could go on for ever ends", () => {
  const parent = (name, path) =>
    `<parent><artifactId>${name}</artifactId><relativePath>${path}</relativePath></parent>`;

  test("cycles of modules, parents and properties", async () => {
    const property = (name) => `$\{${name}}`;
    const body = `<properties><a>${property("a").repeat(9)}</a></properties><build><directory>${property("a")}</directory></build>`;
    const { json } = await why(
      project({
        "bad/pom.xml": pom("bad", { modules: ["..", ".", "../good"], body: parent("good", "../good") + body }),
        "good/pom.xml": pom("good", { modules: ["../bad"], body: parent("bad", "../bad") }),
      }),
    );
    expect([json.modules.map(({ path }) => path), messages(json)]).toEqual([[".", "bad", "good"], ["no"]]);
  });

  test("loops of links", async () => {
    const cwd = project({ "bad/pom.xml": pom("bad", { modules: ["up", "self"] }), "good/src/test/java/A.java": "" });
    const links = { "bad/up": "..", "bad/self": "self", "bad/target": "target", "good/src/test/java/up": ".." };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, join(cwd, path));
    expectRefused(await why(cwd, "--reports", "**/TEST-*.xml"), "bad/self/pom.xml", /no such file/);
  });

  test("pipes in the place of a POM and a report", async () => {
    const cwd = project({ "bad/pom.xml": pom("bad", { modules: ["target"] }), [`${REPORT}.txt`]: "" });
    execFileSync("mkfifo", ["bad/target/pom.xml", REPORT], { cwd });
    expectRefused(await why(cwd), "bad/target/pom.xml", /no such file/);
  });
});

test.each([
  [["--module", "god"], /there is no module god\n.*good/],
  [["--project", "nowhere"], /there is no folder .*nowhere\n.*--project/],
  [["--project", "good/target"], /there is no pom.xml or build.gradle in .*\n.*--reports/],
  [["--log", "good"], /cannot read the log good: .*\n.*--log/],
])("%j exits 2 with a hint", async (args, said) => {
  expect(await why(project(), ...args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(said) });
});
