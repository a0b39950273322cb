import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { whyfail } from "../support/cli.js";
import { describeWith, isOnPath } from "../support/tools.js";
import { edit, replayed, why } from "./projects.js";

describeWith("Maven", isOnPath("mvn"), "repro with real Maven", () => {
  test("does not take the BUILD SUCCESS of a deleted test for a fix", async () => {
    const cwd = replayed("unit-sf3");
    await why(cwd);
    rmSync(join(cwd, "api/src/test/java/shop/api/DiscountTest.java"));
    const { status, json } = await whyfail(["repro", "api-discount", "--format", "json"], { cwd });
    expect([status, json.outcome, json.report.run.exitStatus]).toEqual([2, "not_reached", 0]);
  });

  test("sees that a @BeforeAll is fixed, though no report lists it any more", async () => {
    const cwd = replayed("junit5-sf3");
    await why(cwd);
    edit(join(cwd, "api/src/test/java/shop/api/StockTest.java"), /throw new .*/, "");
    const { status, stdout } = await whyfail(["repro", "api-stock"], { cwd });
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^Fixed: api-stocktest-error is gone/)]);
    expect((await whyfail(["explain", "api-pricing"], { cwd })).status).toBe(0);
  });
});
