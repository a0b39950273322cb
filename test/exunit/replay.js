import { readdirSync, readFileSync } from "node:fs";
import { describe } from "vitest";
import { conclude } from "../../src/app/analyze.ts";
import { renderReport } from "../../src/app/render.ts";
import { readOutput } from "../../src/readers/console/output.ts";
import { exunitWith } from "../../src/runners/exunit/runner.ts";
import { readScript } from "../../src/scripts/calls.ts";
import { withEnding } from "../../src/steps/ending.ts";
import { createFold } from "../../src/steps/fold.ts";
import { folderWith } from "../support/folders.js";
import { testDocument } from "../test-json/schema.js";
import { RUNS, recordingOf } from "./runs.js";

process.env.XDG_CACHE_HOME = folderWith();

/** What whyfail makes of a `mix test` that printed and wrote these lines. */
export async function replay(
  root,
  { status, stdout = [], stderr = [], events, cover },
  args = [],
  argv = ["mix", "test", ...args],
) {
  const [command, runner, execution] = [{ argv }, exunitWith({ obeysConfig: true, cover }), { exitStatus: status }];
  const script = readScript(command, root, [runner]);
  const fold = createFold({ projectRoot: root, runners: [runner] });
  const request = {
    projectRoot: root,
    openStep: fold.openStep,
    given: command,
    calls: script.calls,
    scratch: () => root,
  };
  const probe = runner.attach(command, request);
  const output = readOutput({ ...request, readers: [runner.console], buildTools: [], request: { reportGlobs: [] } });
  const here = (line) => line.replaceAll("/home/ci/shop", root);
  for (const line of events) probe.events.onLine(here(line));
  for (const [stream, lines] of Object.entries({ stdout, stderr }))
    for (const line of lines.map(here)) {
      probe.onLine(line, stream);
      output.add(line);
    }
  probe.finish(execution);
  const [unclaimed, invocation] = [
    await output.finish(status === 0 ? "passed" : "failed"),
    { command, script, execution },
  ];
  const folded = fold.finish(invocation);
  const run = withEnding(folded.run, { ...invocation, calls: folded.calls, unclaimed, failureLines: [] });
  const project = runner.open(root);
  const report = conclude(run, {});
  return { project, run, report, document: testDocument(renderReport(report, "test-json")) };
}

/** Describes the same tests for each recorded Elixir. `body` gets a function that replays one of RUNS. */
export function describeEachRecording(title, body) {
  describe.each(readdirSync(new URL("../recordings/exunit", import.meta.url)))(`${title} (%s)`, (version) => {
    const recorded = (name) => JSON.parse(readFileSync(recordingOf(version, name), "utf8"));
    return body(
      (name, changes, argv) =>
        replay(folderWith(RUNS[name].files), { ...recorded(name), ...changes }, RUNS[name].args, argv),
      version,
      recorded,
    );
  });
}
