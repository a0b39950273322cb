import pico from "picocolors";
import type { FormatOptions } from "../model/options.js";
import type { Finding, Report, TestResult } from "../model/report.js";
import { failedChecks } from "../text/checks.js";
import { oneLine, plural, printable, truncate } from "../text/clean.js";
import { simpleName } from "../text/java-trace.js";
import { groupBy } from "../text/order.js";
import { byPriority } from "../text/priority.js";
import { describeLocation, describeOmitted, HOW_TO_SEE_ALL, isTest, testLabel, unfiltered } from "./wording.js";

export const SHOWN_PER_CAUSE = 10;

type Colors = ReturnType<typeof pico.createColors>;

export function renderText(report: Report, { color = false, title }: FormatOptions): string {
  const colors = pico.createColors(color);
  const { firsts, others } = byPriority(unfiltered(report.findings));
  const causes = [...groupBy([...firsts, ...others], ({ detail }) => detail.cause).values()];
  const shown = causes.flatMap((members) => members.slice(0, SHOWN_PER_CAUSE));
  const repeats = firsts.length + others.length - shown.length;
  const filtered = report.findings.length - firsts.length - others.length;
  const omitted = describeOmitted(report.omitted);
  const blocks = [
    [...(title ? [oneLine(title)] : []), verdictLine(report, colors), ...contextLines(report)],
    heading(
      "Shared causes:",
      report.groups.map(({ cause, count }) => `${count} × ${truncate(oneLine(cause), 200)}`),
    ),
    ...shown.map((finding, at) => findingLines(finding, `${at + 1}. `, colors, shown[at - 1])),
    heading(
      "Flaky (failed, then passed):",
      report.flaky.map((it) => oneLine(`${it.id}: ${it.message ?? it.failureKind}`)),
    ),
    heading("Tests:", report.tests?.map(testLine) ?? []),
    [
      ...report.diagnostics.map(({ message }) => colors.yellow(`Note: ${oneLine(message)}`)),
      ...(filtered > 0 ? [`Filtered out: ${plural(filtered, "finding")}.`] : []),
      ...(repeats > 0 ? [`Not shown: ${repeats} more with the causes above; --format json lists them.`] : []),
      ...(omitted ? [`Left out: ${omitted}. ${HOW_TO_SEE_ALL}.`] : []),
    ],
  ];
  return `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}

function heading(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  - ${line}`)] : [];
}

function verdictLine({ result, summary }: Report, colors: Colors): string {
  const { total, failed, skipped, flaky } = summary.tests;
  const exceptions = Object.entries({ failed, skipped, flaky }).flatMap(([state, count]) =>
    count ? [`${count} ${state}`] : [],
  );
  const tests = `${plural(total, "test")}${exceptions.length > 0 ? ` (${exceptions.join(", ")})` : ""}`;
  const verdict = {
    failed: `${colors.red(colors.bold("FAILED"))}: ${plural(summary.findingCount, "finding")}`,
    passed: `${colors.green(colors.bold("PASSED"))}: no findings`,
    unknown: `${colors.yellow(colors.bold("UNKNOWN"))}: no findings, but no proof of a pass`,
  }[result];
  return total > 0 ? `${verdict}; ${tests}` : verdict;
}

function contextLines({ baseline, coverage, providerContext: context }: Report): string[] {
  const failing = context ? failedChecks(context).map(({ name }) => name) : [];
  return [
    baseline && `Against the baseline: ${baseline.new} new, ${baseline.existing} existing, ${baseline.fixed} fixed`,
    coverage && `Coverage: ${coverage.percentage}% of ${plural(coverage.totalLines, "line")}`,
    context &&
      oneLine(`Pull request context: ${[context.state, ...context.diagnostics.map(({ code }) => code)].join(", ")}`),
    failing.length > 0 && truncate(oneLine(`Failed checks: ${failing.join(", ")}`), 300),
  ].filter((line) => typeof line === "string");
}

/** Every line starts with a word of ours, so that no CI system takes a report's text for a command. */
export function findingLines(finding: Finding, marker: string, colors: Colors, previous?: Finding): string[] {
  const { location, message, rootCause, reproduceCommand, detail } = finding;
  const field = (label: string, text: string | false | undefined): string[] =>
    text ? [`   ${colors.dim(`${label}:`)} ${oneLine(text)}`] : [];
  const tags = [
    finding.baseline,
    finding.prContext?.changedFileRelevance && "module changed",
    finding.confidence === "low" && "low confidence",
  ];
  const type =
    finding.errorType === "assertion" && message ? undefined : finding.failureType && simpleName(finding.failureType);
  const source = detail.source?.find(({ line }) => line === location?.line);
  const command = reproduceCommand === previous?.reproduceCommand ? reproduceCommand && "as above" : reproduceCommand;
  return [
    `${marker}${colors.bold(oneLine(finding.id))}${tags
      .filter(Boolean)
      .map((tag) => ` [${tag}]`)
      .join("")}`,
    ...field("Test", isTest(finding) && testLabel(finding)),
    ...field("Why", type && !message?.includes(type) ? `${type}${message ? `: ${message}` : ""}` : message),
    ...field("Cause", rootCause),
    ...field(
      "At",
      location
        ? describeLocation(location)
        : (finding.failureKind === "violation" || finding.failureKind === "bug") &&
            `${finding.testClass}, ${finding.testName}`,
    ),
    ...(source ? [`     ${colors.dim(`${source.line} |`)} ${colors.red(truncate(oneLine(source.text), 160))}`] : []),
    ...field("Jobs", finding.jobs?.join(", ")),
    // Not `oneLine`: blanks inside quotes are part of the command.
    ...(command ? [`   ${colors.dim("Reproduce:")} ${colors.cyan(printable(command))}`] : []),
  ];
}

function testLine({ state, name, testClass, durationUs }: TestResult): string {
  return oneLine(
    `${state} ${testLabel({ testClass, testName: name })}${state === "listed" ? "" : ` (${Math.round(durationUs / 1000)} ms)`}`,
  );
}
