import type { FormatOptions } from "../model/options.js";
import type { ErrorType, Report } from "../model/report.js";
import { oneLine } from "../text/clean.js";
import { anchorOf, describeWithTest, ruleOf } from "./annotation.js";
import { jsonDocument } from "./json.js";
import { unfiltered } from "./wording.js";

const SEVERITIES: Partial<Record<ErrorType, string>> = { build: "blocker", rule: "minor" };

/** GitLab's Code Quality report. */
export function renderCodeQuality(report: Report, { pretty }: FormatOptions): string {
  const seen = new Map<string, number>();
  const issues = unfiltered(report.findings).map((finding) => {
    const anchor = anchorOf(finding, report);
    // GitLab shows only one entry for each fingerprint, but one rule may be broken twice in a file.
    const nth = (seen.get(finding.fingerprint) ?? 0) + 1;
    seen.set(finding.fingerprint, nth);
    return {
      description: oneLine(describeWithTest(finding)),
      check_name: ruleOf(finding),
      fingerprint: nth === 1 ? finding.fingerprint : `${finding.fingerprint}-${nth}`,
      severity: SEVERITIES[finding.errorType] ?? "major",
      location: { path: anchor.file, lines: { begin: anchor.line } },
    };
  });
  return jsonDocument(issues, pretty);
}
