import { Readable } from "node:stream";
import { describe, expect, test } from "vitest";
import { readJobLog } from "../../src/app/read-log.js";
import { folderWith } from "../support/folders.js";
import { JOBS, MAVEN_FAILS, MAVEN_PASSES, placeOf, recorded, reportOf } from "./read.js";

const CAUSE = "The bucket shop-site is in another region.";
const HARMLESS = ["error: no cache was found, so all is built", "built in 3 s"];
const FAILED_TEST = [
  "--- FAIL: TestRate (0.00s)",
  "    tax_test.go:6: got 3, want 4",
  "FAIL",
  "FAIL\texample.com/tax\t0.1s",
];

describe.each(Object.entries(JOBS))("a job on %s", (_name, job) => {
  test("has failed though Maven passed, and its failing step tells why", async () => {
    const report = await reportOf(
      job([
        ["mvn package", [HARMLESS, MAVEN_PASSES]],
        ["./deploy", ["uploading 3 files", CAUSE], 1],
      ]),
    );
    expect(report.result).toBe("failed");
    const [finding, ...others] = report.findings;
    expect([finding.message, others]).toEqual([expect.stringContaining(CAUSE), []]);
    expect(finding.evidence).toContain(CAUSE);
    expect(finding.evidence.join()).not.toMatch(/could not lock|no cache/);
    expect(finding.reproduceCommand).toBe("");
  });

  test("that passes is green, whatever errors and complaints its steps print", async () => {
    const report = await reportOf(
      job([
        ["make", HARMLESS],
        ["ruff check || true", recorded("ruff")],
      ]),
    );
    expect([report.result, report.findings]).toEqual(["passed", []]);
  });

  test("that passes with a failed test in it is no pass", async () => {
    const report = await reportOf(job([["go test || true", FAILED_TEST]]));
    expect([report.result, report.diagnostics[0].code]).toEqual(["unknown", "failures_in_log"]);
    expect(report.evidence.join()).toContain("got 3, want 4");
  });

  test("is no pass when its log is cut off", async () => {
    const lines = job([
      ["mvn package", MAVEN_PASSES],
      ["./deploy", ["uploading 3 files"]],
    ]).flat(Infinity);
    for (let length = 1; length < lines.length; length += 1)
      expect((await reportOf(lines.slice(0, length))).result, lines[length - 1]).toBe("unknown");
  });

  test("takes complaints only from the step that failed", async () => {
    const report = await reportOf(
      job([
        ["ruff check || true", recorded("ruff")],
        ["mypy", recorded("mypy"), 1],
      ]),
    );
    expect(report.findings.map(({ tool }) => tool)).toEqual(["mypy", "mypy"]);
  });

  test("has Maven's own finding, and no other, where Maven failed", async () => {
    const report = await reportOf(job([["mvn package", MAVEN_FAILS, 1]]));
    expect(report.findings.map(placeOf)).toEqual(["/ci/shop/src/main/java/shop/Cart.java:17"]);
  });
});

test("each failed step is a finding, in the order that they ran", async () => {
  const report = await reportOf(
    JOBS.travis([
      ["./spell", ["error: recieve"], 1],
      ["go test", FAILED_TEST, 1],
      ["./links", [CAUSE], 2],
    ]),
  );
  expect(report.findings.map(({ message }) => message).sort()).toEqual([
    'error: recieve (The command "./spell" exited with 1)',
    "got 3, want 4",
    expect.stringContaining(CAUSE),
  ]);
  expect(report.findings.map(({ id }) => id).filter((id) => id.startsWith("step"))).toEqual([
    "step-1-spell-failed",
    "step-2-links-failed",
  ]);
});

test("a step that fails without a word shows its script, and the step before it", async () => {
  const { findings } = await reportOf(
    JOBS.github([
      ["./check", [CAUSE]],
      ["test -f ok", [], 1],
    ]),
  );
  expect(findings[0].evidence).toEqual(["test -f ok", "… the step before it printed:", CAUSE]);
});

describe("on GitHub", () => {
  const action = (lines) => [
    "##[group]Run shop/deploy@v2",
    "with:",
    "  token: ***",
    "##[endgroup]",
    lines,
    "Cleaning up orphan processes",
  ];

  test("an action fails by an error at its end", async () => {
    const { result, findings } = await reportOf(action(`##[error]${CAUSE}`));
    expect([result, findings[0].message]).toEqual(["failed", `${CAUSE} (step "shop/deploy@v2")`]);
  });

  test("an action that may have failed without a mark is no pass", async () => {
    expect((await reportOf(action(["##[command]/usr/bin/docker run --rm deploy", CAUSE]))).result).toBe("unknown");
    expect((await reportOf(action(["TypeError: region is undefined", "    at run (index.js:3:9)"]))).result).toBe(
      "unknown",
    );
  });

  test("what `gh run view --log` adds is taken off", async () => {
    const lines = JOBS.github([["tsc", recorded("tsc-pretty"), 2]]).map(
      (line) => `build\tRun tsc\t${line.replaceAll("\x1b", "^[")}`,
    );
    expect((await reportOf(lines)).findings.map(placeOf)).toEqual(["src/box.ts:1", "src/box.ts:2", "src/box.ts:3"]);
  });
});

test("on Travis, a command may have several lines, and a tool may quote one of its own", async () => {
  const log = ["Worker information", "$ if true; then", "  ./deploy", "fi", 'The command "git push" failed.', CAUSE];
  const { findings } = await reportOf([log, 'The command "if true; then', "  ./deploy", 'fi" exited with 1.']);
  expect(findings[0].message).toContain('(step "if true; then": exited with 1)');
  expect(findings[0].evidence).toContain(CAUSE);
});

test("where the CI stopped a step, its words are the cause", async () => {
  const stalled = "No output has been received in the last 10m0s";
  const { findings } = await reportOf(["Worker information", "$ ./test", "error: a harmless one", stalled]);
  expect(findings[0].message).toBe(`${stalled} (step "./test")`);
});

test("GitLab's continued lines are joined", async () => {
  const lines = JOBS.gitlab([["./deploy", ["fatal: the bucket is", "MORE gone"], 1]]).map((line) =>
    line.replace("O MORE", "O+"),
  );
  expect((await reportOf(lines)).findings[0].message).toContain("fatal: the bucket is gone");
});

test("the CI service's word outweighs the log's, and no report of the project is read", async () => {
  const stale = '<testsuite><testcase classname="CartTest" name="adds"><failure/></testcase></testsuite>';
  const projectRoot = folderWith({
    "pom.xml": "<project><artifactId>shop</artifactId></project>",
    "target/surefire-reports/TEST-CartTest.xml": stale,
  });
  const run = await readJobLog(
    { projectRoot, keepTests: false },
    Readable.from([Buffer.from(MAVEN_PASSES.join("\n"))]),
    "failed",
  );
  expect([run.loggedOutcome, run.failures]).toEqual(["failed", []]);
});
