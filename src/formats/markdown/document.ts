import type { FormatOptions, ShellName } from "../../model/options.js";
import type { Finding, Report } from "../../model/report.js";
import { plural, truncate } from "../../text/clean.js";
import { groupBy } from "../../text/order.js";
import { diagnosisMarkdown } from "../diagnosis.js";
import { describeOmitted, evidenceTitle, testLabel, unfiltered } from "../wording.js";
import { code, inline, itemText, shellBlock, textBlock } from "./escape.js";
import { bullets, findingBlock } from "./finding.js";
import { providerSection } from "./provider-context.js";

const NOTHING_FOUND = {
  passed: "No failures were found.",
  unknown: "**The result is unknown.** Nothing shows a failure, but nothing proves that the build passed.",
  failed: "**The build failed**, though no finding is listed here.",
};

/** The six sections of the pull request summary. Optional parts appear only when they have content. */
export function renderMarkdown(report: Report, { title, wording, shell }: FormatOptions): string {
  const findings = unfiltered(report.findings);
  const hasNone = report.summary.findingCount === 0;
  const blocks = [
    `# ${inline(truncate(title ?? wording?.markdown?.title ?? `${wording?.tool ?? "Build"} Summary`, 200))}`,
    "## Summary",
    summary(report, wording?.countsReports),
    "## Findings",
    causes(report),
    hasNone && ((report.result === "passed" && wording?.markdown?.nothingFound) || NOTHING_FOUND[report.result]),
    ...findings.map((finding, at) => findingBlock(finding, at + 1)),
    report.evidence && `**${evidenceTitle(report)}**\n\n${textBlock(report.evidence)}`,
    flakyTests(report.flaky),
    notShown(report, report.findings.length - findings.length),
    "## Reproduction",
    ...(hasNone ? ["No reproduction command is available because there are no findings."] : commands(findings, shell)),
    "## Confidence",
    hasNone ? "No findings were emitted." : confidence(findings) || "No finding is shown.",
    "## Provider Context",
    providerSection(report, wording?.markdown?.preserved),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function summary(
  { result, summary: counts, baseline, coverage, diagnostics, findings, detail, ci }: Report,
  countsReports = false,
): string {
  const modules = new Set((detail.all ?? findings).map(({ modulePath }) => modulePath)).size;
  const hasFindings = counts.findingCount > 0;
  return bullets([
    ["Result", !hasFindings && result !== "passed" && code(result)],
    ["Findings", String(counts.findingCount)],
    hasFindings ? ["Modules with findings", String(modules)] : ["Modules discovered", String(counts.moduleCount)],
    countsReports ? ["Reports analyzed", String(counts.reportCount)] : ["Tests", String(counts.tests.total)],
    ["Flaky tests", counts.tests.flaky > 0 && String(counts.tests.flaky)],
    ["Baseline", baseline && `${baseline.new} new, ${baseline.existing} existing, ${baseline.fixed} fixed`],
    [
      "Jobs",
      ci &&
        `${ci.jobs.failed} of ${ci.jobs.total} failed${ci.jobs.running > 0 ? `, ${ci.jobs.running} still running` : ""}`,
    ],
    ["Another run may help", ci?.rerunCommands?.map(code).join(", ")],
    ["Coverage", coverage && `${coverage.percentage}%`],
    ...diagnostics.map((it): [string, string] => [`Warning ${code(it.code)}`, inline(it.message)]),
  ]);
}

function causes({ groups }: Report): string | false {
  const lines = groups.map(({ cause, count }) => `- ${count} findings: ${inline(truncate(cause, 300))}`);
  return lines.length > 0 && `**Shared causes**\n\n${lines.join("\n")}`;
}

function flakyTests(flaky: Finding[]): string | false {
  const lines = flaky.flatMap((it) => [
    `- ${code(testLabel(it))}${it.message ? `: ${inline(it.message)}` : ""}`,
    ...(it.diagnosis ? [`  - Diagnosis: ${diagnosisMarkdown(it.diagnosis)}`] : []),
  ]);
  return lines.length > 0 && `**Flaky tests** (failed, then passed)\n\n${lines.join("\n")}`;
}

function notShown({ omitted }: Report, filtered: number): string {
  const cut = describeOmitted(omitted);
  return [
    filtered > 0 ? `Filtered out: ${plural(filtered, "finding")}.` : "",
    cut && `Omitted from this summary: ${cut}. \`whyfail why --last --format json\` lists all.`,
  ]
    .join(" ")
    .trim();
}

function commands(findings: Finding[], shell: ShellName | undefined): string[] {
  const byCommand = groupBy(
    findings.filter(({ reproduceCommand }) => reproduceCommand),
    (it) => it.reproduceCommand,
  );
  if (byCommand.size === 0) return ["No reproduction command is known for the findings shown."];
  return [...byCommand].map(([command, covered]) =>
    covered.length === 1
      ? shellBlock(command, shell)
      : `${shellBlock(command, shell)}\n\nCovers: ${covered.map(({ id }) => code(id)).join(", ")}`,
  );
}

function confidence(findings: Finding[]): string {
  return findings
    .flatMap(({ id, confidence: level, confidenceReasons }) => [
      `- ${code(id)}: ${code(level)}`,
      ...confidenceReasons.map((it) => `  - ${itemText(it)}`),
    ])
    .join("\n");
}
