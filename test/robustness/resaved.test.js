import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { render, why } from "../../src/index.js";
import { replayScenario } from "../maven/project.js";
import { scenarios } from "../maven/scenarios.js";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { pom, suite, testcase } from "../support/reports.js";

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const declared = (text, encoding) => text.replace(/(<\?xml[^>]*encoding=["'])[^"']+/, `$1${encoding}`);
const crlf = (text) => text.replaceAll("\n", "\r\n");
const asOnWindows = (path) => `C:\\Users\\Zoë Lee${path.replaceAll("/", "\\")}`;

const WAYS = {
  "a BOM": (text) => `\ufeff${text}`,
  CRLF: crlf,
  "UTF-16 with CRLF, as PowerShell redirects": (text) => utf16(crlf(text)),
  "big-endian UTF-16": (text) => utf16(declared(text, "UTF-16")).swap16(),
  "UTF-8 that still declares UTF-16": (text) => declared(text, "UTF-16"),
  "decimal commas": (text) => text.replace(/(time="\d+|elapsed: \d+|\[ +\d+)\.(?=\d)/g, "$1,"),
  "no final line feed": (text) => text.trimEnd(),
  "Windows paths": (text) => text.replace(/(?<![\w:/])\/(?:home|builds?)\/[\w./-]+/g, asOnWindows),
};

async function resultOf(name, resave, folder = "shop") {
  const project = join(folderWith(), folder);
  const { logPath: log } = replayScenario(
    project,
    scenarios.find((it) => it.name === name),
  );
  for (const file of readdirSync(project, { recursive: true }).filter((path) => /\.(?:xml|log|java)$/.test(path))) {
    writeFileSync(join(project, file), resave(readFileSync(join(project, file), "utf8")));
  }
  const report = await why({ project, log, keepTests: true });
  return { ...JSON.parse(render(report, "json")), projectRoot: "", durationUs: report.detail.durationUs };
}

const NAMES =
  "junit5-sf3 compile-main compile-kotlin checkstyle spotbugs pmd enforcer-36 jacoco crash-exit-sf3 missing-version";

describe.each(NAMES.split(" "))("%s gives the same result", (name) => {
  let clean;
  const cleanResult = () => {
    clean ??= resultOf(name, (text) => text);
    return clean;
  };

  test.each(Object.entries(WAYS))("with %s", async (_way, resave) => {
    expect(await resultOf(name, resave)).toEqual(await cleanResult());
  });

  test("in a folder with spaces and accents", async () => {
    expect((await cleanResult()).result).toBe("failed");
    expect(await resultOf(name, (text) => text, "Zoë's [old] shop (1)")).toEqual(await cleanResult());
  });
});

test.each([
  ["ISO-8859-1", [0xe9], "é"],
  ["windows-1252", [0x80, 0x93], "€“"],
  ["Shift_JIS", [0x8b, 0xe0], "金"],
  ["GBK", [0xbd, 0xf0], "金"],
])("a POM and a report may declare %s", async (encoding, bytes, word) => {
  const encoded = (xml) =>
    Buffer.from(declared(xml, encoding).replace("WORD", Buffer.from(bytes).toString("latin1")), "latin1");
  const project = folderWith({
    "pom.xml": encoded(`<?xml version="1.0" encoding="UTF-8"?>${pom("shop", { modules: ["my WORD"] })}`),
    [`my ${word}/pom.xml`]: pom("a"),
    [`my ${word}/target/surefire-reports/TEST-A.xml`]: encoded(
      suite("A", testcase("a.A", "a", { message: "WORD" }).replace(/>[^<]+</, "><")),
    ),
  });
  const { findings } = await why({ project });
  expect(findings).toMatchObject([{ message: word, reproduceCommand: expect.stringContaining(`-pl 'my ${word}'`) }]);
});

test("a module may be written with backslashes", async () => {
  const project = folderWith({ "pom.xml": pom("shop", { modules: ["a\\b"] }), "a/b/pom.xml": pom("b") });
  expect((await why({ project })).modules.map(({ path }) => path)).toEqual([".", "a/b"]);
});

test("a log in UTF-16 may come on standard input", async () => {
  const input = utf16("[ERROR] Failed to execute goal a:b:1:c (d) on project shop: café -> [Help 1]\r\n");
  const { json } = await whyfail(["--log", "-", "--format", "json"], {
    cwd: folderWith({ "pom.xml": pom("shop") }),
    input,
  });
  expect(json.findings).toMatchObject([{ message: "café" }]);
});
