import { structuredPatch } from "diff";
import pico from "picocolors";
import type { FormatOptions } from "../model/options.js";
import type { Assertion, Finding } from "../model/report.js";
import { cleanText, sliceWhole, truncate } from "../text/clean.js";
import { aroundDifference, firstDifference } from "../text/difference.js";
import { findingJson } from "./json.js";
import { findingLines } from "./text.js";

const DIFF_WIDTH = 120;
// The time to compare grows with the square of the changes.
const MOST_CHANGED_LINES = 1000;

/** Everything about one finding. `limit` cuts the middle out of each long text. */
export function explanationOf(finding: Finding, limit = Number.POSITIVE_INFINITY) {
  const { message, assertion, trace, output, source } = finding.detail;
  const shortened = (text: string | undefined): string | undefined => text && withoutMiddle(text, limit);
  return {
    ...findingJson(finding),
    fullMessage: shortened(message),
    diff: shortened(assertion && diffOf(assertion)),
    trace: shortened(trace),
    output: shortened(output),
    source: source?.map(({ line, text }) => ({ line, text: truncate(text, 200) })),
  };
}

export function renderExplanation(
  finding: Finding,
  format: "text" | "json",
  options: FormatOptions,
  limit?: number,
): string {
  const explanation = explanationOf(finding, limit);
  if (format === "json") return `${JSON.stringify(explanation, null, options.pretty ? 2 : undefined)}\n`;
  const colors = pico.createColors(options.color ?? false);
  const { fullMessage, message, diff, trace, output, source, location, reportPath, confidence, confidenceReasons } =
    explanation;
  const section = (title: string, text: string | undefined): string[] =>
    text
      ? [
          "",
          colors.bold(`${title}:`),
          ...cleanText(text)
            .trimEnd()
            .split("\n")
            .map((line) => `  | ${line}`.trimEnd()),
        ]
      : [];
  const width = String(source?.at(-1)?.line).length;
  const listing = source?.map(
    ({ line, text }) => `${line === location?.line ? ">" : " "} ${String(line).padStart(width)}  ${text}`,
  );
  return `${[
    ...findingLines({ ...finding, detail: { ...finding.detail, source: undefined } }, "", colors),
    ...section("Message", fullMessage === message ? undefined : fullMessage),
    ...section("Diff (- left or expected, + right or actual)", diff),
    ...section("Source", listing?.join("\n")),
    ...section("Trace", trace),
    ...section("Output", output),
    ...section(
      `Confidence ${confidence}`,
      [...confidenceReasons, ...(reportPath ? [`read from ${reportPath}`] : [])].join("\n"),
    ),
  ].join("\n")}\n`;
}

function diffOf({ left, right }: Assertion): string | undefined {
  if (left === right) return undefined;
  const patch =
    `${left}${right}`.includes("\n") &&
    structuredPatch("", "", `${left}\n`, `${right}\n`, "", "", { context: 2, maxEditLength: MOST_CHANGED_LINES });
  if (patch)
    return patch.hunks
      .flatMap(({ oldStart, lines }) => [`@@ line ${oldStart}`, ...lines.map((line) => `${line[0]} ${line.slice(1)}`)])
      .join("\n");
  const near = aroundDifference({ left: left.replaceAll("\n", "⏎"), right: right.replaceAll("\n", "⏎") }, DIFF_WIDTH);
  const pointer = `${" ".repeat(firstDifference(near.left, near.right))}^ character ${firstDifference(left, right) + 1}`;
  return `- ${near.left}\n+ ${near.right}\n  ${pointer}`;
}

function withoutMiddle(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const [head, tail] = [Math.ceil(limit * 0.7), Math.floor(limit * 0.3)];
  return `${sliceWhole(text, 0, head)}\n[${text.length - head - tail} characters over the budget]\n${sliceWhole(text, text.length - tail, text.length)}`;
}
