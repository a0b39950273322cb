import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { render, run } from "../../dist/index.js";
import { recordingDir } from "../maven/project.js";
import { folderWith, testHome } from "../support/folders.js";
import { pom, suite, testcase } from "../support/reports.js";

process.env.XDG_CACHE_HOME = join(testHome, "cache");

const recordedLines = (name) => readFileSync(join(recordingDir({ name }), "maven.log"), "utf8").split("\n");
const green = recordedLines("green");
const line = fc.oneof(fc.constantFrom(...green, ...recordedLines("rerun-sf3")), fc.string({ unit: "binary" }));
const output = fc.oneof(fc.constant(green), fc.array(line, { maxLength: 60 })).map((lines) => lines.join("\n"));

const whole = fc.constantFrom(
  suite("S", testcase("S", "passes")),
  suite("S", testcase("S", "heals", { message: "no", tag: "flakyFailure" })),
  suite("S", testcase("S", "fails", { message: "no" })),
  '<checkstyle><file name="A.java"><error line="1" message="no"/></file></checkstyle>',
);
const report = fc.oneof(
  whole,
  fc.tuple(whole, fc.nat(200)).map(([xml, length]) => xml.slice(0, length)),
  fc.string(),
);

const build = fc.record({
  output,
  report,
  isMaven: fc.boolean(),
  ending: fc.oneof(
    fc.integer({ min: 1, max: 255 }).map((status) => `exit ${status}`),
    fc.constant("kill -KILL $$"),
  ),
  options: fc.record(
    { retry: fc.nat(2), module: fc.constant("."), reports: fc.constant(["**/*.xml"]) },
    { requiredKeys: [] },
  ),
});

test("no output and no report makes a failed command come out as passed", async () => {
  const check = async ({ output, report, isMaven, ending, options }) => {
    const maven = isMaven ? { "pom.xml": pom("shop-parent", { modules: ["core"] }), "core/pom.xml": pom("core") } : {};
    const project = folderWith({ ...maven, output, report });
    const reports = "core/target/surefire-reports";
    const script = `mkdir -p ${reports}; cp report ${reports}/TEST-S.xml; cat output; ${ending}`;
    const result = await run({ project, command: ["sh", "-c", script], ...options });

    expect(readdirSync(join(project, reports))).toEqual(["TEST-S.xml"]);
    expect(result.result).toBe("failed");
    if (!options.module) expect(result.findings).not.toEqual([]);
    expect(render(result, "text")).toMatch(/^FAILED/);
    expect(render(result, "markdown")).not.toMatch(/No (supported Maven )?failures/);
    expect(render(result, "junit")).toMatch(/<(failure|error) /);
    expect(JSON.parse(render(result, "test-json")).summary.result).toBe("failed");
  };
  await fc.assert(fc.asyncProperty(build, check), { seed: 4, numRuns: 300 });
});
