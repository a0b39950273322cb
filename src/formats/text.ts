import { failedChecks } from "../model/checks.js";
import { COMPLAINTS_FORMAT } from "../model/complaints.js";
import { isAtLeast } from "../model/diagnostics.js";
import type { FormatOptions } from "../model/options.js";
import type { Finding, Report, TestResult } from "../model/report.js";
import { byCause } from "../selection/priority.js";
import { oneLine, plural, printable, truncate } from "../text/clean.js";
import { bothEnds } from "../text/difference.js";
import { describeInRun, describeJobs, withoutMarks } from "./ci-run.js";
import { type Colors, createColors } from "./colors.js";
import { diagnosisLine } from "./diagnosis.js";
import { briefLines } from "./text-brief.js";
import { evidenceLines, field, findingLines, nameOf, placeOf, reasonOf } from "./text-finding.js";
import { outputLines } from "./text-output.js";
import { hasUntriedCommands, UNTRIED } from "./untried.js";
import { describeOmitted, evidenceTitle, HOW_TO_SEE_ALL, testLabel, unfiltered } from "./wording.js";

export const MOST_IN_FULL = 3;
const MOST_CAUSES = 50;
const MOST_FLAKY = 20;
const MOST_NOTES = 50;
/**
 * With up to this many findings, the first causes are shown in full. With more, only the first is, and fewer repeats
 * are named.
 */
const FEW_FINDINGS = 9;
const FEW = { inFull: MOST_IN_FULL, perCause: 9 };
const MANY = { inFull: 1, perCause: 3 };

type Cause = [Finding, ...Finding[]];

export function renderText(report: Report, { color = false, title }: FormatOptions): string {
  const colors = createColors(color);
  const findings = unfiltered(report.findings);
  const all = byCause(findings);
  // A budget has already chosen what fits.
  const most = <T>(items: T[], count: number): T[] => (report.detail.overBudget ? items : items.slice(0, count));
  const causes = most(all, MOST_CAUSES);
  const { inFull: usual, perCause } =
    Math.max(findings.length, report.detail.selected?.length ?? 0) > FEW_FINDINGS ? MANY : FEW;
  // For a step that no reader knows, the evidence is all there is, so it is shown in full.
  const inFull = Math.max(
    report.ci ? MOST_IN_FULL : usual,
    1 + causes.slice(0, MOST_IN_FULL).findLastIndex(([it]) => it.reportKind === "command"),
  );
  const inRun = (finding: Finding): string => (report.ci ? `   ${describeInRun(finding, report.ci)}` : "");
  const sizes = new Map(report.groups.map(({ findingIds, count }) => [findingIds[0], count]));
  const causeBlocks = causes.map((cause, at) => {
    const [first] = cause;
    const size = Math.max(cause.length, ...cause.slice(0, FEW.perCause).map(({ id }) => sizes.get(id) ?? 0));
    const shown = report.ci ? withoutMarks(first) : first;
    const previous = causes[at - 1]?.[0];
    const [head, ...own] =
      at < inFull
        ? [...findingLines(shown, `${at + 1}. `, colors, { previous }), ...outputLines(first, colors)]
        : briefLines(shown, `${at + 1}. `, colors, previous);
    const isComplaint = first.sourceReportFormat === COMPLAINTS_FORMAT;
    const repeats = repeatLines(cause, size, isComplaint && at < MOST_IN_FULL ? FEW.perCause : perCause, colors, inRun);
    return [head + inRun(first), ...own, ...repeats];
  });
  const flaky = most(report.flaky, MOST_FLAKY);
  const notes = most(
    report.diagnostics.toSorted((a, b) => Number(isAtLeast("gap", b)) - Number(isAtLeast("gap", a))),
    MOST_NOTES,
  );
  const blocks = [
    [...(title ? [oneLine(title)] : []), verdictLine(report, colors), ...contextLines(report)],
    ...causeBlocks.slice(0, inFull),
    causeBlocks.slice(inFull).flat(),
    evidenceLines(report.evidence, `${evidenceTitle(report)}:`, colors),
    heading(
      "Flaky (failed, then passed):",
      flaky.map((it) => flakyLine(it) + inRun(it)),
    ),
    heading("Another run may help:", report.ci?.rerunCommands?.map(printable) ?? []),
    heading("Tests:", report.tests?.map(testLine) ?? []),
    [
      ...notes.map(({ message }) => colors.yellow(`Note: ${oneLine(message)}`)),
      ...(hasUntriedCommands(report) ? [`${UNTRIED}.`] : []),
      ...(causes.length > inFull ? ["Commands, output and traces: `whyfail explain ID`."] : []),
      ...cutLines(report, report.findings.length - findings.length, {
        "more cause": all.length - causes.length,
        "flaky test": report.flaky.length - flaky.length,
        note: report.diagnostics.length - notes.length,
      }),
    ],
  ];
  return `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}

/** The other findings of a cause, each with only what sets it apart. Follow-on failures are only counted. */
function repeatLines(
  [first, ...rest]: Cause,
  size: number,
  perCause: number,
  colors: Colors,
  inRun: (finding: Finding) => string,
): string[] {
  const named = rest.filter(({ detail }) => !detail.followOn).slice(0, perCause - 1);
  const lines = named.flatMap((it) => {
    const marks = inRun(it) === inRun(first) ? "" : ` (${inRun(it).trim()})`;
    // Complaints share only their rule, and their IDs only repeat their places.
    if (it.sourceReportFormat === COMPLAINTS_FORMAT)
      return field("Also", `${placeOf(it)}: ${bothEnds(reasonOf(it) ?? "", 200)}${marks}`, colors);
    const place = placeOf(it) !== placeOf(first) && placeOf(it);
    const reason = perCause === FEW.perCause && reasonOf(it) !== reasonOf(first) && reasonOf(it);
    return field(
      "Also",
      `${nameOf(inRun(it) ? withoutMarks(it) : it)}${place ? ` at ${place}` : ""}${reason ? `: ${bothEnds(reason, 200)}` : ""}${marks}`,
      colors,
    );
  });
  const more = size - 1 - named.length;
  return [...lines, ...field("Also", more > 0 && `${plural(more, "more finding")} with this cause`, colors)];
}

function flakyLine({ id, message, failureKind, diagnosis }: Finding): string {
  return oneLine(`${id}: ${message ?? failureKind}${diagnosis ? ` Diagnosis: ${diagnosisLine(diagnosis)}` : ""}`);
}

function cutLines({ omitted, detail }: Report, filtered: number, capped: Record<string, number>): string[] {
  const left = describeOmitted(omitted);
  const notShown = Object.entries(capped).flatMap(([noun, count]) => (count > 0 ? [plural(count, noun)] : []));
  return [
    filtered > 0 && `Filtered out: ${plural(filtered, "finding")}.`,
    notShown.length > 0 && `Not shown: ${notShown.join(", ")}; --format json lists them.`,
    (left || detail.overBudget) && `Left out: ${left || "parts of messages"}. ${HOW_TO_SEE_ALL}.`,
  ].flatMap((line) => line || []);
}

function heading(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  - ${line}`)] : [];
}

function verdictLine(report: Report, colors: Colors): string {
  const { result, summary, ci } = report;
  const word = { failed: colors.red, passed: colors.green, unknown: colors.yellow }[result](
    colors.bold(result.toUpperCase()),
  );
  if (ci) return `${word}: ${describeJobs(report, ci)}`;
  const { total, failed, skipped, flaky } = summary.tests;
  const exceptions = Object.entries({ failed, skipped, flaky }).flatMap(([state, count]) =>
    count ? [`${count} ${state}`] : [],
  );
  const tests = `${plural(total, "test")}${exceptions.length > 0 ? ` (${exceptions.join(", ")})` : ""}`;
  const verdict = {
    failed: `${word}: ${plural(summary.findingCount, "finding")}`,
    passed: `${word}: no findings`,
    unknown: `${word}: no findings, but no proof of a pass`,
  }[result];
  return total > 0 ? `${verdict}; ${tests}` : verdict;
}

function contextLines({ baseline, coverage, providerContext: context, ci }: Report): string[] {
  const failing = context ? failedChecks(context).map(({ name }) => name) : [];
  return [
    !ci &&
      baseline &&
      `Against the baseline: ${baseline.new} new, ${baseline.existing} existing, ${baseline.fixed} fixed`,
    coverage && `Coverage: ${coverage.percentage}% of ${plural(coverage.totalLines, "line")}`,
    context &&
      oneLine(`Pull request context: ${[context.state, ...context.diagnostics.map(({ code }) => code)].join(", ")}`),
    failing.length > 0 && truncate(oneLine(`Failed checks: ${failing.join(", ")}`), 300),
  ].filter((line) => typeof line === "string");
}

function testLine({ state, name, testClass, durationUs }: TestResult): string {
  return oneLine(
    `${state} ${testLabel({ testClass, testName: name })}${state === "listed" ? "" : ` (${Math.round(durationUs / 1000)} ms)`}`,
  );
}
