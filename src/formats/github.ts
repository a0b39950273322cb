import type { Finding, Report } from "../model/report.js";
import { cleanText, oneLine, plural, truncate } from "../text/clean.js";
import { byPriority } from "../text/priority.js";
import { anchorOf, describeFailure, subjectOf, unfiltered } from "./wording.js";

/** GitHub shows no more of one level for a step. */
const ANNOTATION_LIMIT = 10;
const MESSAGE_LIMIT = 4000;

/** Workflow commands that annotate the failing lines, distinct causes first. */
export function renderGithub(report: Report): string {
  const { firsts, others } = byPriority(unfiltered(report.findings));
  const shown = [...firsts, ...others].slice(0, ANNOTATION_LIMIT);
  const hidden = report.summary.findingCount - shown.length;
  const doubts =
    report.result === "unknown"
      ? ["No proof that the build passed.", ...report.diagnostics.map((it) => it.message)]
      : [];
  const warnings = [
    ...(doubts.length > 0 ? [command("warning", { title: "whyfail: result unknown" }, doubts.join("\n"))] : []),
    ...report.flaky.map((finding) => annotation("warning", finding, report, "Flaky: ")),
  ];
  return [
    ...shown.map((finding) => annotation("error", finding, report)),
    ...warnings.slice(0, ANNOTATION_LIMIT),
    ...(hidden > 0
      ? [command("notice", { title: "whyfail" }, `${plural(hidden, "more finding")} without an annotation`)]
      : []),
  ].join("");
}

function annotation(level: string, finding: Finding, report: Report, titlePrefix = ""): string {
  const anchor = finding.location && anchorOf(finding, report);
  const properties = {
    file: anchor?.file,
    line: anchor?.line,
    col: anchor?.column,
    title: truncate(oneLine(titlePrefix + subjectOf(finding)), 200),
  };
  const reproduce = finding.reproduceCommand ? `\nReproduce: ${finding.reproduceCommand}` : "";
  return command(level, properties, describeFailure(finding) + reproduce);
}

function command(name: string, properties: Record<string, string | number | undefined>, message: string): string {
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value === undefined ? [] : [`${key}=${escapeData(String(value)).replaceAll(":", "%3A").replaceAll(",", "%2C")}`],
  );
  return `::${name} ${pairs.join(",")}::${escapeData(truncate(message, MESSAGE_LIMIT))}\n`;
}

function escapeData(text: string): string {
  return cleanText(text).replaceAll("%", "%25").replaceAll("\n", "%0A");
}
