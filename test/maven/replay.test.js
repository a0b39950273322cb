import { describe, expect, test } from "vitest";
import { whyfail } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { expectValidReport } from "../support/schema.js";
import { expectOutcome } from "./outcome.js";
import { replayScenario } from "./project.js";
import { scenarios } from "./scenarios.js";

describe("recorded Maven builds", () => {
  test.each(scenarios)("$name", async (scenario) => {
    const cwd = folderWith();
    const { logPath } = replayScenario(cwd, scenario);
    const { json, status } = await whyfail(["why", "--log", logPath, "--format", "json"], { cwd });
    expectOutcome(expectValidReport(json), scenario);
    expect(status).toBe(scenario.result === "failed" ? 1 : 0);
  });
});
