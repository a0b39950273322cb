// No long piece of a known secret is left in any format or MCP reply, whichever field it was in and however it was spelled.
import escapeStringRegexp from "escape-string-regexp";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { diagnosisJson, runJson } from "../../src/app/agent-replies.ts";
import { redactAgain } from "../../src/app/redaction.ts";
import { FORMAT_NAMES, renderReport } from "../../src/app/render.ts";
import { attemptJson } from "../../src/app/reproduce.ts";
import { DIAGNOSIS_FORMATS } from "../../src/formats/diagnosis.ts";
import { renderExplanation } from "../../src/formats/explanation.ts";
import { emptyRun } from "../../src/readers/reports/empty-run.ts";
import { createRedactor } from "../../src/redaction/redact.ts";
import { createSanitizer } from "../../src/redaction/sanitizer.ts";
import { quoteWord } from "../../src/shell/posix.ts";
import { triage } from "../../src/triage/triage.ts";
import { connectWith, withWrapper } from "../agents/server.js";
import { check } from "../robustness/fuzz.js";
import { escapeXml, suite, testcase } from "../support/reports.js";

const LONG_PIECE = 10;
const ALPHABETS = [
  "0123456789abcdef",
  "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789",
  `ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz0123456789.+*?$^|(){}[]-_/\\'"&<>%#é `,
];
const secrets = fc
  .constantFrom(...ALPHABETS)
  .chain((letters) => fc.array(fc.noBias(fc.constantFrom(...letters)), { minLength: 16, maxLength: 90, size: "max" }))
  .map((letters) => `Z${letters.join("")}7`);

const SPELLINGS = [
  (it) => it,
  (it) => it.toLowerCase(),
  (it) => it.replaceAll(" ", "_"),
  (it) => JSON.stringify(it),
  (it) => it.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
  escapeStringRegexp,
  encodeURIComponent,
  quoteWord,
  // As pytest and Vitest shorten a value.
  (it) => `'${it.slice(0, 12)}...${it.slice(-13)}'`,
  (it) => `'${it.slice(0, -3)}…'`,
];

const lettersOf = (text) => text.toLowerCase().replace(/\\x2d|%[\da-f]{2}|[^a-z\d]/g, "");

function expectNoPiece(secret, documents) {
  const letters = lettersOf(secret.replaceAll("%", ""));
  const pieces = Array.from({ length: letters.length - LONG_PIECE + 1 }, (_, at) => letters.slice(at, at + LONG_PIECE));
  for (const [name, document] of Object.entries(documents)) {
    const shown = lettersOf(typeof document === "string" ? document : JSON.stringify(document));
    expect(
      pieces.filter((piece) => shown.includes(piece)),
      name,
    ).toEqual([]);
  }
}

/** `it` stands in every string of a run that a tool can fill, and in some that no release knows yet. */
function runWith(it) {
  const command = { argv: ["jest", "-t", `^logs in ${it}$`], cwd: `a/${it}`, env: { FILTER: it } };
  const ref = { modulePath: ".", testClass: it, name: `logs in ${it}`, key: `a\n${it}`, file: `${it}.js` };
  const test = { ...ref, state: "failed", durationUs: 1, describe: it, logs: it, tags: { row: [it] } };
  const detail = { command, preparation: `seed ${it} && `, wrappers: [{ command, starts: ["jest", it] }] };
  const step = { tool: "jest", cwd: it, result: "failed", conditions: [it], detail, future: { field: [it] } };
  const assertion = { left: it, right: "stub", expr: `${it} == x` };
  const failure = {
    ...{ module: "shop", modulePath: ".", reportPath: `${it}.xml`, reportKind: "jest", sourceReportFormat: "events" },
    ...{ confidence: "high", confidenceReasons: [`saw ${it}`], scope: "test", failureKind: "failure" },
    ...{ testClass: it, testName: ref.name, arguments: it, idWords: ["a.js", ref.name], failureType: it },
    ...{ message: `${"x ".repeat(240)}${it} was refused`, rootCause: `no ${it}`, trace: `at ${it}`, output: it },
    ...{ location: { file: `${it}.js`, line: 1 }, printedLocation: { file: `/ci/${it}.js`, line: 1 } },
    ...{ evidence: ["+ a", `- ${it}`], takesDown: [`Login ${it}`], reproduce: command, check: it, file: it },
    ...{ assertion, ref, test, step, exceptions: [{ kind: it, message: it, assertion, frames: [{ function: it }] }] },
  };
  const flaky = { ...failure, idWords: undefined, test: { ...test, state: "flaky" } };
  return {
    ...emptyRun("jest", "/shop", [{ name: "shop", path: "." }]),
    ...{ end: { state: "cut_short", reason: it }, invocation: { exitStatus: 1, command }, hint: `try ${it}` },
    ...{ failures: [failure, flaky], tests: [test, flaky.test], steps: [step], evidence: [it], checks: [it] },
    ...{ diagnostics: [{ code: "long_lines", message: it, path: it }], retry: { ran: false, reason: it } },
  };
}

function diagnosisWith(it) {
  const commit = { sha: "a".repeat(40), subject: `Use ${it}` };
  return {
    ...{ schemaVersion: 1, id: "a", fingerprint: "b", verdict: "change", summary: it, runs: { total: 1, failed: 1 } },
    ...{ commit, suspects: [commit], notes: [it], command: `jest ${quoteWord(it)}`, future: [{ field: it }] },
    hunks: [{ file: it, line: 1, diff: `@@ -1 +1 @@\n-a\n+${it}` }],
    polluters: [{ testClass: it, testName: it, file: it }],
    experiments: [{ kind: "among", setting: `after ${it}`, outcome: "neither", reason: it }],
  };
}

function documentsOf(report) {
  const [finding] = report.findings;
  const attempt = { outcome: "reproduced", finding, recurrences: [finding], report };
  const render = (name) => [name, renderReport(report, name, { all: true, includeLogs: true })];
  return {
    ...Object.fromEntries(FORMAT_NAMES.map(render)),
    library: report,
    explain: renderExplanation(finding, "text", {}),
    explain_finding: renderExplanation(finding, "json", {}),
    run_tests: runJson({ report, changes: { new: [finding.id] } }, 20_000),
    reproduce_finding: attemptJson(attempt, {}),
  };
}

const cases = fc.noShrink(fc.tuple(secrets, fc.constantFrom(...SPELLINGS)));

test("in a report", () => {
  check(60, cases, ([secret, spell]) => {
    expectNoPiece(secret, documentsOf(triage(runWith(spell(secret)), { secrets: [secret] })));
  });
});

test("in a report that was saved with --no-redact", () => {
  check(30, cases, ([secret, spell]) => {
    const saved = triage(runWith(spell(secret)), { secrets: false });
    vi.stubEnv("SHOP_API_TOKEN", secret);
    const report = redactAgain(saved);
    vi.unstubAllEnvs();
    expectNoPiece(secret, documentsOf(report));
    expect(report.detail.tests.map(({ findingId }) => findingId)).toContain(report.findings[0].id);
  });
});

test("in a diagnosis", () => {
  check(100, cases, ([secret, spell]) => {
    const document = createSanitizer(createRedactor([secret])).all(diagnosisWith(spell(secret)));
    const formats = Object.entries(DIAGNOSIS_FORMATS).map(([name, render]) => [name, render(document, {})]);
    expectNoPiece(secret, { ...Object.fromEntries(formats), diagnose_finding: diagnosisJson(document, 4000) });
  });
});

test("without redaction, the check finds the secret", () => {
  const secret = "5d1c7be04a9f3e62c8b7";
  for (const [name, document] of Object.entries(documentsOf(triage(runWith(secret), { secrets: false }))))
    expect(() => expectNoPiece(secret, { [name]: document }), name).toThrow();
});

test("in what a server sends, its errors and its progress too", async () => {
  const secret = "Mq4.tR8+zW2x.Lp7-5d1c7be0";
  const failed = testcase("shop.LoginTest", `logsIn[${secret}]`, { message: `${secret.slice(0, 14)}... was refused` });
  const xml = suite("shop.LoginTest", failed.replace("</testcase>", `<system-out>${escapeXml(secret)}</system-out>$&`));
  const script = "mkdir -p target/surefire-reports; cp report target/surefire-reports/TEST-a.xml; exit 1";
  const { call } = await connectWith({ DB_PASSWORD: secret }, withWrapper(script, { report: xml }));
  const progress = [];
  const replies = { run_tests: await call("run_tests", {}, { onprogress: (it) => progress.push(it) }), progress };
  const { id } = replies.run_tests.structuredContent.findings[0];
  replies.read_build = await call("read_build");
  for (const tool of ["explain_finding", "reproduce_finding", "diagnose_finding"])
    replies[tool] = await call(tool, { id });
  replies.error = await call("run_tests", { module: secret });
  expect(replies.explain_finding.structuredContent.message).toBe("<SECRET>... was refused");
  expectNoPiece(secret, replies);
});
