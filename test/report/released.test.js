// test/saved/v1-released-RUNNER-CASE.json is what commit f744fce printed for a conformance case, with the real tool.
// saved.test.js shows that each opens whole.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadRecording, stage } from "../conformance/stage.js";
import { runners } from "../conformance/table.js";
import { repository } from "../support/cli.js";

const folder = join(repository, "test/saved");
const files = readdirSync(folder).flatMap((file) => {
  const [, name, each] = /^v1-released-(\w+)-(\w+)\.json$/.exec(file) ?? [];
  return name ? [[name, each, join(folder, file)]] : [];
});
const namesOf = ({ findings }) => findings.map(({ id, fingerprint }) => ({ id, fingerprint }));

test.concurrent.each(files)("a released report of %s's %s is a baseline for today's", async (name, each, path) => {
  const runner = runners.find((it) => it.name === name);
  const { play, command } = stage(runner, each);
  const flags = ["--baseline", path, "--fail-on", "new", "--format", "json"];
  const { json, status } = await play(loadRecording(runner, each), ["run", ...flags, "--", ...command]);
  expect(json.baseline).toEqual({ new: 0, existing: 1, fixed: 0 });
  expect(namesOf(json)).toEqual(namesOf(JSON.parse(readFileSync(path, "utf8"))));
  // After an error in loading, tests have not run, so nothing shows that none of them is new.
  if (each === "failure") expect(status).toBe(0);
});
