import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { repository } from "../support/cli.js";
import { writeFiles } from "../support/folders.js";
import { expectValidReport } from "../support/schema.js";
import { loadRecording, stage } from "./stage.js";
import { runners, TABLE } from "./table.js";

const FLAGS = { hang: ["--max-time", "5"], noTests: ["--require-reports"] };

test("every runner has a row", () => {
  const folders = readdirSync(join(repository, "src/runners")).filter((name) => !name.endsWith(".ts"));
  expect(runners.map(({ name }) => name)).toEqual(folders);
});

describe.concurrent.each(runners)("$name", (runner) => {
  test.each(Object.keys(TABLE))("%s", async (name) => {
    const { play, command } = stage(runner, name);
    const flags = [...(FLAGS[name] ?? []), ...(runner.flags ?? [])];
    const { json, status } = await play(loadRecording(runner, name), [
      "run",
      "--format",
      "json",
      ...flags,
      "--",
      ...command,
    ]);
    expect(expectValidReport(json).runner).toBe(runner.cases[name].runner ?? runner.name);
    (runner.cases[name].expect ?? TABLE[name])(json, status, runner.cases[name]);
  });
});

describe.concurrent("after a crash", () => {
  async function sinceCrash(runner, next) {
    const { play, command, project } = stage(runner, "crash");
    const run = (name) => play(loadRecording(runner, name), ["run", "--", ...command]);
    await run("crash");
    writeFiles(project, { "edited.txt": "" });
    return (await run(next)).stderr;
  }
  const named = (...names) => runners.filter(({ name }) => names.includes(name));
  // These cannot be sure which test ended the process.
  const blamesNone = named("exunit", "generic", "dotnet", "minitest", "phpunit", "playwright", "rspec");

  test.each(runners.filter((it) => !blamesNone.includes(it)))("$name sees no fix in a skipped test", async (runner) => {
    expect(await sinceCrash(runner, "skipped")).toContain("Since the last run: 1 not run");
  });

  test.each(named("maven", "pytest"))("$name sees a fix once the test or class passes", async (runner) => {
    expect(await sinceCrash(runner, "pass")).toContain("Since the last run: 1 fixed");
  });
});
