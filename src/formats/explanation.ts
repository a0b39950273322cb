import type { FormatOptions } from "../model/options.js";
import type { Finding } from "../model/report.js";
import { cleanText, truncate } from "../text/clean.js";
import { foldFrames, withoutMiddle } from "./abridge.js";
import { createColors } from "./colors.js";
import { diffOf } from "./diff.js";
import { findingJson, jsonDocument } from "./json.js";
import { findingLines } from "./text.js";

/** Everything about one finding. With a `limit`, traces lose other people's frames, and long texts their middle. */
function explanationOf(finding: Finding, limit: number | undefined) {
  const { message, assertion, trace, output, source } = finding.detail;
  const shortened = (text: string | undefined): string | undefined =>
    text && limit !== undefined ? withoutMiddle(foldFrames(text, finding.testClass), limit) : text;
  return {
    ...findingJson(finding),
    fullMessage: shortened(message),
    diff: shortened(assertion && diffOf(assertion)),
    trace: shortened(limit !== undefined && message.length > 100 ? trace?.replace(message, "[the message]") : trace),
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
  if (format === "json") return jsonDocument(explanation, options.pretty);
  const colors = createColors(options.color);
  const { fullMessage, message, diff, trace, output, source, location, reportPath, confidence, confidenceReasons } =
    explanation;
  const section = (title: string, text: string | undefined): string[] =>
    text ? ["", colors.bold(`${title}:`), ...quoted(text)] : [];
  const width = String(source?.at(-1)?.line).length;
  const listing = source?.map(
    ({ line, text }) => `${line === location?.line ? ">" : " "} ${String(line).padStart(width)}  ${text}`,
  );
  return `${[
    ...findingLines({ finding: { ...finding, detail: { ...finding.detail, source: undefined } } }, "", colors),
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

function quoted(text: string): string[] {
  const lines = cleanText(text).trimEnd().split("\n");
  return lines.map((line) => `  | ${line}`.trimEnd());
}
