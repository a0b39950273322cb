import { describe, expect, test } from "vitest";
import { why as read } from "../../dist/index.js";
import { whyfail } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/folders.js";
import { suite, surefireReport, testcase } from "../support/reports.js";
import { failing, replayed, thrown, why } from "./projects.js";

/** The names of the tests in each group. */
async function groupsOf(failures) {
  const { groups, findings } = await read({ project: failing(failures) });
  return groups.map(({ findingIds }) => findingIds.map((id) => findings.find((it) => it.id === id).testName));
}

describe("volatile parts", () => {
  test.each([
    ["ports", "Connection to localhost:40001 refused", "Connection to localhost:5432 refused"],
    ["addresses", "no route to /10.0.0.7:80", "no route to /10.0.3.112:80"],
    ["UUIDs", "no 0b0e9a52-7c1f-4a0e-8d57-2f6f3a1c9e10", "no f47ac10b-58cc-4372-a567-0e02b2c3d479"],
    ["named IDs", "no order with id=7", "no order with id=12"],
    ["random IDs", "request req_8fK3kA9sd0Lq failed", "request req_Zx1p7Qm2n4Tb failed"],
    ["identity hashes", "shop.Pool@1b6d3586 is closed", "shop.Pool@4554617c is closed"],
    ["times", "expired at 2026-01-05T10:00:01.250Z", "expired at 2026-01-06T23:59:58Z"],
    ["durations", "no answer after 31 ms (PT0.031S)", "no answer after 2.5 s (PT2.5S)"],
    ["PIDs", "#PID<0.123.0> and pid 77 are down", "#PID<0.98.0> and pid 4012 are down"],
    ["threads", "pool-1-thread-3 died", "pool-2-thread-11 died"],
    ["temporary folders", "/tmp/tmpk_x9abqz/a.csv is empty", "/tmp/tmpwuvyeoat/a.csv is empty"],
  ])("%s are masked", async (_, ...messages) => {
    expect(await groupsOf(messages.map((message) => thrown(message)))).toEqual([["t0", "t1"]]);
  });

  test.each([
    ["HTTP 404", "HTTP 500"],
    ["status:404", "status:503"],
    ["error code 1045", "error code 1062"],
    ["no bean Base64Encoder", "no bean Sha256Encoder"],
    ["payment.url is not set", "mail.url is not set"],
  ])("%s is another cause than %s", async (...messages) => {
    expect(await groupsOf(messages.map((message) => thrown(message)))).toEqual([]);
  });
});

describe("failures of one line", () => {
  const at = (line, message) => thrown(message, { frames: [["Checks", line], 5] });

  test("are one cause though a number differs", async () => {
    const failures = [
      at(3, "row 1 has 4 of 7 columns"),
      at(3, "row 12 has 5 of 7 columns"),
      at(9, "row 2 has 4 of 7 columns"),
    ];
    expect((await read({ project: failing(failures) })).groups).toMatchObject([
      { cause: "IllegalStateException: row <n> has <n> of 7 columns at src/test/java/shop/Checks.java:3", count: 2 },
    ]);
  });

  test.each([
    ["HTTP 404", "HTTP 500"],
    ["no bean Base64", "no bean Base32"],
  ])("stay apart for %s and %s", async (...messages) => {
    expect(await groupsOf(messages.map((message) => at(3, message)))).toEqual([]);
  });

  test("are each named in the text of a saved report", async () => {
    const cwd = failing([at(3, "row 1 has 4 of 7 columns"), at(3, "row 12 has 5 of 7 columns")]);
    await whyfail(["why", "--format", "json", "--output", "saved.json"], { cwd });
    const { stdout } = await whyfail(["merge", "saved.json"], { cwd });
    expect(stdout).toContain("row 1 has 4 of 7 columns");
    expect(stdout).toContain("row 12 has 5 of 7 columns");
  });

  test("are one cause for the rows of a parameterized test", async () => {
    const trace = "java.lang.AssertionError\n\tat shop.CartTest.adds(CartTest.java:5)";
    const row = (n) => [`adds(int)[${n}]`, { message: `expected: <${n}> but was: <0>`, trace }];
    const project = writeFiles(failing([]), surefireReport("shop.CartTest", Object.fromEntries([1, 2].map(row))));
    expect((await read({ project })).groups).toMatchObject([{ count: 2 }]);
  });
});

describe("the innermost exception", () => {
  const refused = "java.net.ConnectException: Connection refused";

  test("decides, whatever wraps it and whether or not the wrapper quotes it", async () => {
    const groups = await groupsOf([
      { message: "Connection refused", type: "java.net.ConnectException" },
      thrown("cannot load the cart", { causedBy: refused }),
      thrown(refused, { causedBy: refused }),
      thrown(`GET /orders failed; nested exception is ${refused}`, { causedBy: refused }),
      thrown("cannot load the cart", { causedBy: "java.io.IOException: disk full" }),
    ]);
    expect(groups).toEqual([["t0", "t1", "t2", "t3"]]);
  });

  test("without a message relates only the failures of one line", async () => {
    const npe = (line) => ({ message: "", type: "java.lang.NullPointerException", frames: [line] });
    expect(await groupsOf([npe(5), npe(5), npe(9)])).toEqual([["t0", "t1"]]);
  });
});

describe("assertions", () => {
  const wrong = (frames, message = "expected: <1> but was: <2>") => ({ message, frames });
  const untrue = (frames) => wrong(frames, "expected: <true> but was: <false>");

  test("merge only when they fail alike on one line", async () => {
    expect(await groupsOf([wrong([5]), wrong([9]), wrong([5])])).toEqual([["t0", "t2"]]);
  });

  test("stay apart inside a wrapper", async () => {
    const wrapped = thrown("the task failed", { causedBy: "java.lang.AssertionError: not empty" });
    expect(await groupsOf([wrapped, wrapped])).toEqual([]);
  });

  test("stay apart in one helper, when their values differ or say nothing", async () => {
    const helper = (line) => [["Checks", 3], line];
    const groups = await groupsOf([
      wrong(helper(5), "expected: <1000> but was: <2000>"),
      wrong(helper(6), "expected: <3000> but was: <4000>"),
      untrue(helper(7)),
      untrue(helper(8)),
      untrue(helper(8)),
    ]);
    expect(groups).toEqual([["t3", "t4"]]);
  });

  test("without a location merge only as runs of one parameterized test", async () => {
    const names = ["adds(int)[1]", "adds(int)[2]", "[1] tea", "[1] milk", "parses (a)", "parses (b)"];
    const cases = names.map((name) => testcase("CartTest", name, { message: "wrong" }));
    const project = folderWith({ "report.xml": suite("CartTest", ...cases) });
    const { groups } = await read({ project, reports: ["*.xml"] });
    expect(groups.map(({ findingIds }) => findingIds)).toEqual([
      ["carttest-adds-int-1-failure", "carttest-adds-int-2-failure"],
    ]);
  });
});

test("compile errors merge for one missing name, not for equal words", async () => {
  const error = (file, text) => `[ERROR] /ci/src/${file}.java:[3,1] ${text}\n`;
  const missing = (file) =>
    `${error(file, "cannot find symbol")}[ERROR]   symbol: class Money\n[ERROR]   location: class ${file}\n`;
  const goal = "org.apache.maven.plugins:maven-compiler-plugin:3.13.0:compile (default-compile)";
  const log = `[INFO] BUILD FAILURE\n[ERROR] Failed to execute goal ${goal} on project shop: Compilation failure:\n`;
  const errors = [missing("A"), missing("B"), error("C", "';' expected"), error("D", "';' expected")];
  const project = folderWith({ "maven.log": log + errors.join("") });
  const { findings, groups } = (await why(project, "--log", "maven.log", "--format", "json")).json;
  expect(findings).toHaveLength(4);
  expect(groups).toMatchObject([{ cause: "cannot find symbol; symbol: class Money", count: 2 }]);
});

describe("follow-on failures", () => {
  describe.each([
    ["spring-context", "IllegalStateException: payment.url is not set"],
    ["static-initializer", "IllegalStateException: rates.csv is missing"],
  ])("of the recorded %s build", (name, cause) => {
    test("join the first one, and leave the unrelated assertion alone", async () => {
      const { findings, groups } = (await why(replayed(name), "--format", "json")).json;
      expect(groups).toMatchObject([{ cause, count: 6 }]);
      const alone = findings.filter(({ id }) => !groups[0].findingIds.includes(id));
      expect(alone.map(({ testName }) => testName)).toEqual(["takesTenPercentOff"]);
    });

    test("come after the group and the first one, in text and Markdown", async () => {
      const project = replayed(name);
      const text = (await why(project)).stdout;
      expect(text).toContain("\n1. api-invoicetest-updates-error\n");
      expect(text).toContain(cause);
      expect(text).toContain("Also: 5 more findings with this cause\n");
      expect(text).toContain("\n2. api-discounttest-takestenpercentoff-failure\n");
      const markdown = (await why(project, "--format", "markdown")).stdout;
      expect(markdown.split("### Finding 1")[0]).toContain(`6 findings: ${cause}`);
    });
  });

  const broken = (causedBy) => ({ message: "", type: "java.lang.ExceptionInInitializerError", causedBy });
  const initializer = (name) => `\n\tat shop.${name}.<clinit>(${name}.java:3)`;
  const echo = (name, more) => ({
    message: `Could not initialize class shop.${name}`,
    type: "java.lang.NoClassDefFoundError",
    ...more,
  });

  test("join the right one of two initializers, also through a class that uses it", async () => {
    const groups = await groupsOf([
      broken(`java.io.IOException: no rates${initializer("Rates")}`),
      broken(`java.io.IOException: no zones${initializer("Zones")}`),
      echo("Zones"),
      echo("Tax"),
      echo("Rates", { frames: [["Tax", 3, "<clinit>"]] }),
    ]);
    expect(groups).toEqual([
      ["t0", "t3", "t4"],
      ["t1", "t2"],
    ]);
  });

  test("join a first failure whose trace was trimmed", async () => {
    expect(await groupsOf([broken("java.io.IOException: no rates"), echo("Rates")])).toEqual([["t0", "t1"]]);
    const other = echo("Zones", { causedBy: "java.io.IOException: no zones" });
    expect(await groupsOf([broken("java.io.IOException: no rates"), other])).toEqual([]);
  });

  test("name the cause that the JVM quotes, when the first failure was swallowed", async () => {
    const causedBy =
      'java.lang.ExceptionInInitializerError: Exception java.io.IOException: no rates [in thread "main"]';
    const { groups } = await read({ project: failing([echo("Rates", { causedBy }), echo("Rates", { causedBy })]) });
    expect(groups).toMatchObject([{ cause: "IOException: no rates", count: 2 }]);
  });
});
