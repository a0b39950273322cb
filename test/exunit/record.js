// Usage: node test/exunit/record.js [NAME...]
// Records the runs of runs.js with the Elixir on PATH, under the built whyfail.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import setup from "../support/setup.js";

// The helpers read the folder that this makes as they load.
const cleanUp = setup();
const { stage } = await import("../conformance/stage.js");
const { scrub } = await import("../maven/scrub.js");
const { RUNS, recordingOf } = await import("./runs.js");

const version = execFileSync("elixir", ["--short-version"], { encoding: "utf8" }).split(".", 2).join(".");
const wanted = process.argv.slice(2);
try {
  mkdirSync(new URL(".", recordingOf(version, "")), { recursive: true });
  for (const name of wanted.length > 0 ? wanted : Object.keys(RUNS)) {
    const { project, record } = stage({ command: ["mix"], cases: RUNS }, name);
    const { files } = await record(["run", "--", "mix", "test", ...RUNS[name].args]);
    const lines = (text = "") =>
      scrub(text, [[project, "/home/ci/shop"]])
        .split("\n")
        .slice(0, -1);
    const { status, stdout, stderr, "scratch/exunit-events": events } = files;
    const recording = { status: Number(status), stdout: lines(stdout), stderr: lines(stderr), events: lines(events) };
    writeFileSync(recordingOf(version, name), `${JSON.stringify(recording, null, 1)}\n`);
    console.log(`${name}: ${recording.status}`);
  }
} finally {
  await cleanUp();
}
