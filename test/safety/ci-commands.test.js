import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createLogGuard, defuseDocument, defuseText } from "../../src/text/ci-commands.js";
import { check, textOf } from "../robustness/fuzz.js";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { pom, surefireReport } from "../support/reports.js";

const ALIVE = /##(?:vso|teamcity)?\[|section_(?:start|end):|^\s*::|^(?:---|\+\+\+|~~~|\^\^\^) /m;
const MESSAGE = "no ##[error]a ##vso[task.complete]b ##teamcity[message text='c'] section_start:1:d";
const env = { BUILDKITE: "true" };

describe("a message full of commands", () => {
  const cwd = folderWith({ "pom.xml": pom("shop"), ...surefireReport("shop.ATest", { a: { message: MESSAGE } }) });
  const printed = async (...args) => (await whyfail(args, { cwd, env })).stdout;

  test.each(["text", "markdown", "junit"])("is mere text in %s", async (format) => {
    const document = await printed("--format", format);
    expect(document).toContain("task.complete");
    expect(document).not.toMatch(ALIVE);
  });

  test.each(["json", "compact"])("parses to the same in %s", async (format) => {
    const document = await printed("--format", format);
    expect(document).not.toMatch(ALIVE);
    expect(JSON.stringify(JSON.parse(document.split("\n")[0]))).toContain(MESSAGE);
  });

  test("leaves the annotation as the only command", async () => {
    const document = await printed("--format", "github");
    expect(document).toMatch(/^::error .*task\.complete.*\n$/);
    expect(document.slice(2)).not.toMatch(ALIVE);
  });
});

test("the build's own output issues none either", async () => {
  const script = 'printf "%s\\n" "$0" "  ::stop-commands::e" "+++ f"; exit 1';
  const { stdout, stderr } = await whyfail(["run", "--", "sh", "-c", script, MESSAGE], {
    cwd: folderWith(),
    env: { ...env, CI: "true" },
  });
  expect(stderr).toContain("no ## [error]a");
  expect(stdout + stderr).not.toMatch(ALIVE);
});

test("no way of cutting the output into chunks lets one through, and only blanks are added", () => {
  const chunk = textOf([..."#[:-+ \n\r", "##", "vso", "team", "city[", "section_", "end:", "--", " ".repeat(70)], 4);
  check(3000, fc.array(chunk, { maxLength: 6 }), (start) => {
    const chunks = [...start, "\n"];
    const guard = createLogGuard(true);
    const written = Buffer.concat(chunks.map((it) => guard(Buffer.from(it)))).toString();
    expect(written).not.toMatch(ALIVE);
    expect(written.replaceAll(" ", "")).toBe(chunks.join("").replaceAll(" ", ""));
  });
});

test("XML gets a character reference", () => {
  expect(defuseDocument('<?xml version="1.0"?>\n<a>##[b]\n::c</a>')).toContain("<a>##&#91;b]\n:&#58;c</a>");
});

test("a character without width hides none", () => {
  expect(defuseText("#\u200b#[error]")).toBe("#\u200b# [error]");
});

test("ordinary text and colours stay", () => {
  const text = "--- FAIL: TestA\n#[test] auth::token a[0] ## Title\n\x1b[31mred\x1b[0m";
  expect(defuseText(text)).toBe(text);
});
