// A line of ExUnit's own failure section that `explain` lacks is a fault, unless it is noise.
import { expect, test } from "vitest";
import { renderExplanation } from "../../src/formats/explanation.ts";
import { describeEachRecording } from "./replay.js";
import { RUNS } from "./runs.js";

const NOISE = [
  /^stacktrace:$/,
  /__ex_unit__/, // the runner's own frame
  /^code: test /, // the source at a frame of the trace
];
/** ExUnit's labels, an app's version, and its word for the test's own function. */
const LABELS = /^(?:\*\* \([\w.]+\)|Parameters:|code:|\(\w+ [\d.]+\))| \(test\)$/g;
const bare = (text) => text.replace(/^ *\|/gm, "").replace(/\s+/g, "");

describeEachRecording("explain", (replayed, version, recorded) => {
  test.each(Object.keys(RUNS).filter((name) => name !== "parameters" || version !== "1.14"))(
    "holds all of %s",
    async (name) => {
      const sections =
        recorded(name)
          .stdout.join("\n")
          .match(/^ {2}\d+\) .*(?:\n(?: {5}.*)?$)+/gm) ?? [];
      const explained = bare(
        (await replayed(name)).report.findings.map((it) => renderExplanation(it, "text", {})).join("\n"),
      );
      const lines = sections.flatMap((it) => it.split("\n").slice(1)).map((line) => line.trim());
      const lost = lines.filter(
        (line) => !NOISE.some((it) => it.test(line)) && !explained.includes(bare(line.replace(LABELS, ""))),
      );
      expect(lost).toEqual([]);
    },
  );
});
