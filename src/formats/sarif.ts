import type { FormatOptions } from "../model/options.js";
import type { Finding, Report } from "../model/report.js";
import { byPriority } from "../selection/priority.js";
import { truncate } from "../text/clean.js";
import { compareText } from "../text/order.js";
import { anchorOf, describeWithTest, ruleOf } from "./annotation.js";
import { jsonDocument } from "./json.js";
import { unfiltered } from "./wording.js";

/**
 * GitHub refuses a run with more:
 * https://docs.github.com/en/code-security/code-scanning/troubleshooting-sarif-uploads/results-exceed-limit
 */
const RESULT_LIMIT = 25_000;
/** For a rule's descriptions. GitHub allows 1,024 characters, and escaping may double them. */
const DESCRIPTION_LIMIT = 500;
const HELP =
  "To see this on your machine, run the build as `whyfail run -- COMMAND`. It prints the cause, and a command that " +
  "repeats just this failure. `whyfail explain ID` then shows the whole message, trace and output.";

export function renderSarif(report: Report, { pretty }: FormatOptions): string {
  const { firsts, others } = byPriority(unfiltered(report.findings));
  const kept = new Set([...firsts, ...others].slice(0, RESULT_LIMIT));
  const findings = report.findings.filter((finding) => kept.has(finding));
  const hidden = report.summary.findingCount - findings.length;
  const notes = [
    ...report.diagnostics.map(({ message }) => message),
    ...(hidden > 0 ? [`${hidden} findings are left out`] : []),
  ];
  const rules = [...new Map(findings.map((finding) => [ruleOf(finding), finding])).values()]
    .map(rule)
    .sort((a, b) => compareText(a.id, b.id));
  const run = {
    tool: { driver: { name: "whyfail", rules } },
    invocations: [
      {
        executionSuccessful: report.result !== "unknown",
        toolExecutionNotifications: notes.map((note) => ({ level: "warning", message: { text: plainText(note) } })),
      },
    ],
    results: findings.map((finding) => result(finding, report)),
  };
  const log = { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] };
  return jsonDocument(log, pretty);
}

/** Says only what all findings of the rule have in common. */
function rule(finding: Finding) {
  const { reportKind, failureKind, failureType, errorType } = finding;
  const id = ruleOf(finding);
  const description =
    errorType === "rule" && failureType
      ? `The build's ${reportKind} check reports a breach of ${failureType}.`
      : `The build has a finding of the kind "${failureKind}", which whyfail read from ${reportKind}.`;
  const described = (text: string) => ({ text: plainText(truncate(text, DESCRIPTION_LIMIT)) });
  return { id, shortDescription: described(id), fullDescription: described(description), help: { text: HELP } };
}

function result(finding: Finding, report: Report): object {
  const anchor = anchorOf(finding, report);
  const { line, column = 1 } = anchor;
  const physicalLocation = {
    artifactLocation: {
      uri: anchor.file.toWellFormed().split("/").map(encodeURIComponent).join("/"),
      uriBaseId: "%SRCROOT%",
    },
    // GitHub requires an end. Tools name only where a failure starts, so the region is that one character.
    region: { startLine: line, startColumn: column, endLine: line, endColumn: column + 1 },
  };
  return {
    ruleId: ruleOf(finding),
    level: "error",
    message: { text: plainText(describeWithTest(finding)) },
    locations: [{ physicalLocation }],
    partialFingerprints: { "whyfail/v1": finding.fingerprint },
    baselineState: finding.baseline && (finding.baseline === "new" ? "new" : "unchanged"),
    properties: { id: finding.id, reproduceCommand: finding.reproduceCommand },
  };
}

// In a plain message, SARIF reads `[text](target)` as a link and `{0}` as a placeholder.
function plainText(text: string): string {
  return (text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text).replace(/[{}]/g, "$&$&");
}
