import type { Finding, Report } from "../model/report.js";
import { groupBy } from "../text/order.js";

/** Marks each finding `new` or `existing`, and counts those of the base branch that are gone. */
export function compareWithBaseline(report: Report, base: Report, modulePath?: string): Report {
  const unmatched: Map<string, Finding[]> = groupBy(base.findings, ({ fingerprint }) => fingerprint);
  const existing = new Set<Finding>();
  // Findings may share a fingerprint, such as one rule broken twice in a file: those that kept their line match first.
  for (const needsSameLine of [true, false]) {
    for (const finding of report.findings) {
      const candidates = existing.has(finding) ? [] : (unmatched.get(finding.fingerprint) ?? []);
      const at = candidates.findIndex(({ location }) => !needsSameLine || location?.line === finding.location?.line);
      if (at < 0) continue;
      candidates.splice(at, 1);
      existing.add(finding);
    }
  }
  const wasChecked = checkedBy(report);
  const fixed = [...unmatched.values()]
    .flat()
    .filter((it) => wasChecked(it) && (!modulePath || it.modulePath === modulePath));
  return {
    ...report,
    findings: report.findings.map((finding) => ({ ...finding, baseline: existing.has(finding) ? "existing" : "new" })),
    baseline: { new: report.findings.length - existing.size, existing: existing.size, fixed: fixed.length },
  };
}

/** A finding is not fixed just because this build never got to it. */
function checkedBy({ result, modules, findings, flaky }: Report): (finding: Finding) => boolean {
  const skipped = new Set(modules.filter(({ state }) => state === "skipped").map(({ path }) => path));
  const stopped = findings.filter(({ detail, errorType }) => detail.scope === "build" && errorType !== "rule");
  const stoppedAll = stopped.some(({ modulePath, mavenPhase }) => modulePath === "." || mavenPhase === "validate");
  const broken = new Set(stopped.map(({ modulePath }) => modulePath));
  const stillFlaky = new Set(flaky.map(({ fingerprint }) => fingerprint));
  return ({ modulePath, fingerprint, errorType }) =>
    result !== "unknown" &&
    !skipped.has(modulePath) &&
    !stillFlaky.has(fingerprint) &&
    (errorType === "build" || !(stoppedAll || broken.has(modulePath)));
}
