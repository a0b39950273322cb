import { join } from "node:path";
import { expect, test } from "vitest";
import { describeWith, isOnPath } from "../support/tools.js";
import { edit, unbuilt } from "./projects.js";
import { connect } from "./server.js";

describeWith("Maven", isOnPath("mvn"), "the server on a real Maven project", () => {
  test("takes an agent through the loop: run, explain, fix, reproduce", async () => {
    const project = unbuilt("unit-sf3");
    const { result } = await connect(project);
    const progress = [];
    const report = await result("run_tests", {}, { timeout: 250_000, onprogress: (it) => progress.push(it) });
    expect(report).toMatchObject({ result: "failed", findings: [{ testName: "takesTenPercentOff" }] });
    expect(progress.map((it) => it.progress)).toEqual(progress.map((_, at) => at + 1));
    expect(progress.length).toBeGreaterThan(1);

    const { id } = report.findings[0];
    const { location, source, diff } = await result("explain_finding", { id });
    expect(source.find(({ line }) => line === location.line).text).toContain("assertEquals(90,");
    expect(diff).toContain("- 90\n+ 100");
    expect(await result("reproduce_finding", { id })).toMatchObject({ outcome: "reproduced", id });

    edit(join(project, location.file), "assertEquals(90,", "assertEquals(100,");
    expect(await result("reproduce_finding", { id })).toMatchObject({ outcome: "fixed", id });
    // One class has passed, which says nothing of the build.
    expect(await result("read_build")).toEqual(report);
  });

  test("runs only the tests that are named, and does not pass when there are none", async () => {
    const { result } = await connect(unbuilt("unit-sf3"));
    const narrowed = await result("run_tests", { module: "api", tests: ["DiscountTest#startsEmpty"] });
    expect(narrowed).toMatchObject({ result: "passed", summary: { tests: { total: 1 } } });
    expect((await result("run_tests", { module: "api", tests: ["NoSuchTest"] })).result).toBe("unknown");
  });
});
