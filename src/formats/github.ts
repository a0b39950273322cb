import type { Finding, Report } from "../model/report.js";
import { byPriority } from "../selection/priority.js";
import { defuseText } from "../text/ci-commands.js";
import { cleanText, oneLine, plural, truncate } from "../text/clean.js";
import { anchorOf } from "./annotation.js";
import { describeFailure, isTest, testLabel, unfiltered } from "./wording.js";

/**
 * GitHub shows only this many of each level for a step:
 * https://github.com/actions/toolkit/blob/4b9afa4c/docs/problem-matchers.md
 */
const ANNOTATION_LIMIT = 10;
/**
 * The runner cuts a message at 4,096 characters:
 * https://github.com/actions/runner/blob/258d6c857/src/Runner.Worker/ExecutionContext.cs#L146
 */
const MESSAGE_LIMIT = 4000;

interface Annotation {
  properties: Record<string, string | number | undefined>;
  message: string;
}

/** Workflow commands that annotate the failing lines, distinct causes first. */
export function renderGithub(report: Report): string {
  const { result, summary, diagnostics, flaky } = report;
  const { firsts, others } = byPriority(unfiltered(report.findings));
  const errors = [...firsts, ...others]
    .slice(0, ANNOTATION_LIMIT)
    .map((finding) => annotate(finding, report, finding.baseline === "existing" ? "Existing: " : ""));
  const verdict = { properties: { title: `whyfail: result ${result}` } };
  if (result === "failed" && errors.length === 0) errors.push({ ...verdict, message: "The build failed." });
  const reasons = ["No proof that the build passed.", ...diagnostics.map(({ message }) => message)].join("\n");
  const warnings = [
    ...(result === "unknown" ? [{ ...verdict, message: reasons }] : []),
    ...flaky.map((finding) => annotate(finding, report, "Flaky: ")),
  ];
  const shown = Math.min(firsts.length + others.length, ANNOTATION_LIMIT);
  return (
    commands("error", errors, summary.findingCount - shown, "more finding") +
    commands("warning", warnings.slice(0, ANNOTATION_LIMIT), warnings.length - ANNOTATION_LIMIT, "more flaky test")
  );
}

function annotate(finding: Finding, report: Report, titlePrefix: string): Annotation {
  const { location, failureType, failureKind, module, reproduceCommand } = finding;
  const anchor = location && anchorOf(finding, report);
  const subject = isTest(finding) ? testLabel(finding) : (failureType ?? `${failureKind} failure in ${module}`);
  const title = truncate(oneLine(titlePrefix + subject), 200);
  return {
    properties: { file: anchor?.file, line: anchor?.line, col: anchor?.column, title },
    message: describeFailure(finding) + (reproduceCommand && `\nReproduce: ${reproduceCommand}`),
  };
}

/** The last annotation also says how many findings got none. */
function commands(level: string, annotations: Annotation[], hidden: number, noun: string): string {
  const lines = annotations.map(({ properties, message }, at) => {
    const pairs = Object.entries(properties).flatMap(([key, value]) =>
      value === undefined ? [] : [`${key}=${escapeData(String(value)).replaceAll(":", "%3A").replaceAll(",", "%2C")}`],
    );
    const rest = hidden > 0 && at === annotations.length - 1 ? `\n(${plural(hidden, noun)} without an annotation)` : "";
    return `::${level} ${pairs.join(",")}::${escapeData(truncate(message, MESSAGE_LIMIT) + rest)}\n`;
  });
  return lines.join("");
}

/** Carriage returns need no escape, since `cleanText` removes them. */
function escapeData(text: string): string {
  return defuseText(cleanText(text)).replaceAll("%", "%25").replaceAll("\n", "%0A");
}
