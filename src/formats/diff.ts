import { structuredPatch } from "diff";
import type { Assertion } from "../model/report.js";
import { aroundDifference, firstDifference } from "../text/difference.js";

const WIDTH = 120;
// The time to compare grows with the square of the changes.
const MOST_CHANGED_LINES = 1000;

/** The changed lines. For values of one line, it points at the first difference. */
export function diffOf({ left, right }: Assertion): string | undefined {
  if (left === right) return undefined;
  const patch =
    `${left}${right}`.includes("\n") &&
    structuredPatch("", "", `${left}\n`, `${right}\n`, "", "", { context: 2, maxEditLength: MOST_CHANGED_LINES });
  if (patch) {
    return patch.hunks
      .flatMap(({ oldStart, lines }) => [`@@ line ${oldStart}`, ...lines.map((line) => `${line[0]} ${line.slice(1)}`)])
      .join("\n");
  }
  const near = aroundDifference({ left: left.replaceAll("\n", "⏎"), right: right.replaceAll("\n", "⏎") }, WIDTH);
  const pointer = `${" ".repeat(firstDifference(near.left, near.right))}^ character ${firstDifference(left, right) + 1}`;
  return `- ${near.left}\n+ ${near.right}\n  ${pointer}`;
}
