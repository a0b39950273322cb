// How much of a report's `evidence` is shown under a budget.
import type { Finding, Report } from "../model/report.js";
import { plural } from "../text/clean.js";

/** Keeps the first lines, since the cause comes first, and says how many were cut. */
export function firstEvidence(evidence: string[] | undefined, lines: number): string[] | undefined {
  if (!evidence || evidence.length <= lines) return evidence;
  return lines > 0 ? [...evidence.slice(0, lines), `… ${plural(evidence.length - lines, "more line")}`] : undefined;
}

export function longestEvidence({ evidence, findings }: Report): number {
  return findings.reduce((most, it) => Math.max(most, it.evidence?.length ?? 0), evidence?.length ?? 0);
}

/** For a failure that no reader knows, `output` holds more of the relevant blocks than `evidence` does. */
export function hasMoreEvidence({ reportKind, evidence, detail }: Finding): boolean {
  return reportKind === "command" && evidence !== undefined && detail.output !== undefined && !detail.ref;
}

export function withMoreEvidence(report: Report): Report {
  const findings = report.findings.map((it) =>
    hasMoreEvidence(it) ? { ...it, evidence: it.detail.output?.split("\n") } : it,
  );
  return { ...report, findings };
}
