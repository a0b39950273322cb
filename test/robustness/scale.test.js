import { expect, onTestFinished, test } from "vitest";
import { bin, start } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { escapeXml, pom, suite, testcase } from "../support/reports.js";

// Nothing here is timed. Each input is of a size that takes linear code seconds, and quadratic code past any timeout.

/** Repeated, each starts one of our patterns again and again without ever completing it. */
const UNITS = [
  ...[
    ..." a1./-_=@(:\\`'<&#*",
    "a.",
    "a/",
    "/a ",
    "a\\",
    "a:",
    "a@",
    "1.",
    "\n ",
    "\x1b[",
    "\x1b]",
    "C:\\",
    "://",
    "://a:",
  ],
  ...[
    "?a=",
    "token=",
    'a="',
    "-Dkey=",
    "eyJ-",
    "eyJaaaaaaaa.",
    "glpat-",
    "Bearer ",
    "-----BEGIN ",
    "\n\tat ",
    "\tat a.",
  ],
  ...[
    "a.js:1",
    "\nCaused by: ",
    "expected: <",
    "AError: ",
    "connection ",
    "›",
    ".(",
    " @ ",
    " in -",
    "Stream '",
    "[a] ",
  ],
];
const run = (unit, length) => unit.repeat(Math.ceil(length / unit.length));
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at)).join("");
const property = (name) => `$\{${name}}`;

const REPORT = "target/surefire-reports/TEST-a.xml";
const goal = (plugin, execution, text) =>
  `[ERROR] Failed to execute goal a:maven-${plugin}-plugin:1:test (${execution}) on project shop: ${text}\n`;

async function findingsIn(files, ...args) {
  const cwd = folderWith({ "pom.xml": pom("shop"), "src/main/kotlin/a/A.kt": "", ...files });
  const { child, done } = start(process.execPath, [bin, "--format", "markdown", ...args], { cwd });
  onTestFinished(() => child.kill());
  const { stdout, stderr } = await done;
  expect(stderr).toBe("");
  return Number(/^- Findings: (\d+)$/m.exec(stdout)[1]);
}

test("long runs in messages, types and names", async () => {
  const cases = UNITS.map((unit, at) => {
    const text = run(unit, 500_000);
    const places = at % 2 ? [text, "a"] : ["a", text];
    return testcase(places[0], `${at}${places[1]}`, { message: `${text}!`, trace: "" });
  });
  expect(await findingsIn({ [REPORT]: suite("s", ...cases) })).toBe(UNITS.length);
});

test("long runs in traces", async () => {
  const cases = UNITS.map((unit, at) =>
    testcase("A", `t${at}`, { message: "", trace: `\tat ${run(unit, 250_000)}B.c(B.kt:1)` }),
  );
  expect(await findingsIn({ "junit.xml": suite("s", ...cases) }, "--reports", "junit.xml")).toBe(UNITS.length);
});

test("long runs in a rule's name and a file's", async () => {
  const errors = ["a", "a/", "a.", "../"].map((unit) => escapeXml(run(unit, 1_000_000)));
  const files = errors.map((text, at) => `<file name="${text}"><error line="${at + 1}" source="${text}"/></file>`);
  expect(await findingsIn({ "target/checkstyle-result.xml": `<checkstyle>${files.join("")}</checkstyle>` })).toBe(4);
});

test("long runs in a log's lines", async () => {
  const leads = [
    "",
    "[INFO] --- ",
    "[ERROR] ",
    "[INFO] Tests run: 1, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: ",
  ];
  const lines = UNITS.flatMap((unit) => leads.map((lead) => `${lead}${run(unit, 32_000)}\n`));
  const position = `[ERROR]       ${run(' at [row,col,system-id]: [1,1,"', 30_000)}\n`;
  const poms = `[ERROR] The build could not read 1 project\n[ERROR]     x\n${position.repeat(60)}`;
  expect(await findingsIn({ log: lines.join("") + poms }, "--log", "log")).toBe(1);
});

test("many failed executions list a module's tests once", async () => {
  const tests = times(3000, (at) => `[ERROR] a.B.t${at} -- Time elapsed: 1 s <<< FAILURE!\n`);
  const goals = times(3000, (at) => goal("surefire", `e${at}`, "There are test failures."));
  expect(await findingsIn({ log: tests + goals }, "--log", "log")).toBe(3000);
});

test("many outputs and properties in one suite", async () => {
  const properties = `<properties>${'<property name="token" value="not-so-secret"/>'.repeat(200_000)}</properties>`;
  const outputs = '<testcase name="b"/><system-out>x</system-out>'.repeat(200_000);
  expect(await findingsIn({ [REPORT]: suite("s", properties, testcase("A", "a", { message: "no" }), outputs) })).toBe(
    1,
  );
});

test("a property that grows a thousandfold", async () => {
  const properties = `<properties><a>${property("b").repeat(1000)}</a><b>${run("x", 200_000)}</b></properties>`;
  const body = `${properties}<build><directory>${property("a")}</directory></build>`;
  const report = suite("s", testcase("A", "a", { message: "no" }));
  expect(await findingsIn({ "pom.xml": pom(property("a"), { body }), [REPORT]: report })).toBe(1);
});
