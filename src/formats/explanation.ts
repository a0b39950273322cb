// The output of `whyfail explain`.
import type { FormatOptions } from "../model/options.js";
import type { Finding } from "../model/report.js";
import { hasMoreEvidence } from "../selection/evidence.js";
import { cleanText, plural, truncate } from "../text/clean.js";
import { withoutMiddle } from "./abridge.js";
import { createColors } from "./colors.js";
import { diffOf } from "./diff.js";
import { foldFrames } from "./fold-frames.js";
import { findingJson, jsonDocument } from "./json.js";
import { findingLines } from "./text-finding.js";

/**
 * Everything about one finding. Library frames are folded in text, and with a `limit` also in JSON. With a `limit`,
 * long texts lose their middle.
 */
function explanationOf(finding: Finding, format: "text" | "json", limit: number | undefined) {
  const { message, assertion, trace, output, source } = finding.detail;
  const note = (count: number): string =>
    limit === undefined ? `[${plural(count, "library frame")}]` : `[${plural(count, "frame")} over the budget]`;
  const shortened = (text: string | undefined): string | undefined => {
    const folded = text && (format === "text" || limit !== undefined) ? foldFrames(text, finding, note) : text;
    return folded && limit !== undefined ? withoutMiddle(folded, limit) : folded;
  };
  // A formatter's output is the diff that it wants applied.
  const isDiff = !assertion && output?.startsWith("@@ ");
  return {
    ...findingJson(finding),
    evidence: hasMoreEvidence(finding) ? undefined : shortened(wholeEvidence(finding)?.join("\n"))?.split("\n"),
    fullMessage: shortened(message),
    diff: shortened(isDiff ? output : assertion && diffOf(assertion)),
    trace: shortened(limit !== undefined && message.length > 100 ? trace?.replace(message, "[the message]") : trace),
    output: isDiff ? undefined : shortened(output),
    source: source?.map(({ line, text }) => ({ line, text: truncate(text, 200) })),
  };
}

/** Leaves out evidence that was taken from the message or the compared values, which have their own sections here. */
function wholeEvidence({ evidence, detail }: Finding): string[] | undefined {
  return detail.scope === "build" ? evidence : detail.evidence;
}

export function renderExplanation(
  finding: Finding,
  format: "text" | "json",
  options: FormatOptions,
  limit?: number,
): string {
  const explanation = explanationOf(finding, format, limit);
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
    ...findingLines(
      { ...finding, evidence: explanation.evidence, detail: { ...finding.detail, source: undefined } },
      "",
      colors,
    ),
    ...section("Message", fullMessage === message ? undefined : fullMessage),
    ...section(
      finding.detail.assertion ? "Diff (- left or expected, + right or actual)" : "Diff (- now, + wanted)",
      diff,
    ),
    ...section("Source", listing?.join("\n")),
    ...section(
      trace === finding.detail.trace || limit !== undefined ? "Trace" : "Trace (--format json has every frame)",
      trace,
    ),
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
