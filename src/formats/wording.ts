// Phrases that several formats share.
import type { Finding, Location, Omitted, Report } from "../model/report.js";
import { plural } from "../text/clean.js";

export const HOW_TO_SEE_ALL =
  "Raise the budget, or see all with `whyfail why --last --format json` and one in full with `whyfail explain ID`";

export function describeLocation({ file, line, column }: Location): string {
  return `${file}:${line}${column ? `:${column}` : ""}`;
}

export function isTest({ failureKind }: Finding): boolean {
  return failureKind === "failure" || failureKind === "error";
}

export function testLabel({ testClass, testName }: Pick<Finding, "testClass" | "testName">): string {
  return testClass && testName && testName !== testClass ? `${testClass}#${testName}` : testClass || testName;
}

/** All that says why, for formats with a single field for it. */
export function describeFailure({ message, failureType, failureKind, rootCause }: Finding): string {
  return `${message ?? failureType ?? failureKind}${rootCause ? `\nCaused by: ${rootCause}` : ""}`;
}

/** Such as "3 findings, 1 flaky test". Omitted modules and groups are not worth mentioning. */
export function describeOmitted(omitted: Omitted | undefined): string {
  const counts = {
    finding: omitted?.findings,
    "flaky test": omitted?.flaky,
    diagnostic: omitted?.diagnostics,
    test: omitted?.tests,
  };
  return Object.entries(counts)
    .flatMap(([noun, count]) => (count ? [plural(count, noun)] : []))
    .join(", ");
}

export function evidenceTitle({ result, summary }: Report): string {
  if (result === "passed") return "Output";
  return summary.findingCount > 0 ? "From the output" : "The most telling output";
}

export function unfiltered(findings: Finding[]): Finding[] {
  return findings.filter(({ filtered }) => !filtered);
}
