// Nobody should need to run the plain tool again: `explain` holds every line that it printed for a failure.
import { expect, test } from "vitest";
import { loadRecording, stage } from "../conformance/stage.js";
import { runners } from "../conformance/table.js";

const SECTIONS = {
  pytest: /^=+ (?:ERRORS|FAILURES) =+$(.*?)^=+ short test summary/ms,
  unittest: /^={70}$(.*)^Ran \d/ms,
};
const NOISE = [
  /^[=_ -]+$|^([=_-])\1* .* \1+$/, // rules and titles
  /^(?:FAIL|ERROR): /, // a title of unittest
  /^Every size fits\.$/, // the docstring below one
  /^\[gw\d\] /, // the worker's Python
];

test.concurrent.each([
  ...["long", "shortInWorkers", "loadError"].map((name) => ["pytest", name]),
  ...["trouble", "django"].map((name) => ["unittest", name]),
])("%s, %s", async (tool, name) => {
  const runner = runners.find((it) => it.name === tool);
  const recording = loadRecording(runner, name);
  const { play, command } = stage(runner, name);
  const { findings } = (await play(recording, ["run", "--format", "json", "--", ...command])).json;
  const explained = await Promise.all(findings.map(async ({ id }) => (await play({}, ["explain", id])).stdout));
  const lines = SECTIONS[tool]
    .exec(`${recording.stdout}${recording.stderr}`)[1]
    .replaceAll("/home/ci/shop/", "")
    .split("\n");
  const own = lines.map((line) => line.trim()).filter((line) => line && !NOISE.some((it) => it.test(line)));
  expect(own.length).toBeGreaterThan(3);
  expect(own.filter((line) => !explained.some((text) => text.includes(line)))).toEqual([]);
});
