// What changed since the last run.
import type { Finding, Report } from "../model/report.js";
import { type Circumstances, circumstancesOf, provenFixed } from "./fixed.js";
import { pairFindings } from "./same-failure.js";

/** A failure that no run has yet shown to be fixed, with the run in which it was seen. */
export interface OpenFinding extends Circumstances {
  finding: Finding;
  testCount: number;
  /** The finding's own command was seen to fail, so the failure does not depend on other tests. */
  failsAlone?: boolean;
}

/** Lists of IDs. Those in `new` and `still` are from this run, and the others from an earlier one. */
export interface Changes {
  fixed: string[];
  new: string[];
  still: string[];
  /** Passed, but among fewer tests than it failed with, so another test may still break it. */
  passedAlone: string[];
  /** Not seen to fail, and not seen to pass. */
  notRun: string[];
  /** Passed, but no file had changed. Absent if there are none. */
  passedUnchanged?: string[];
}

export function openFindingsOf(report: Report): OpenFinding[] {
  return report.findings.map((finding) => ({
    finding,
    ...circumstancesOf(finding, report),
    testCount: report.summary.tests.total,
  }));
}

/** The findings in `carried` stay open, since this run was too narrow or too short to settle them. */
export function changesSince(
  report: Report,
  last: Report,
  open: OpenFinding[],
): { changes: Changes; carried: OpenFinding[] } {
  const base = { ...last, findings: open.map(({ finding }) => finding) };
  const { added, gone } = pairFindings(report, base);
  const [isNew, isGone] = [new Set(added), new Set(gone)];
  const openByFinding = new Map(open.map((it) => [it.finding, it]));
  const hasPassed = provenFixed(report, base, (old) => openByFinding.get(old) ?? {});
  const flaky = new Set(report.flaky.map(({ fingerprint }) => fingerprint));
  const changes: Changes = { fixed: [], new: [], still: [], passedAlone: [], notRun: [] };
  const carried: OpenFinding[] = [];
  for (const finding of report.findings) changes[isNew.has(finding) ? "new" : "still"].push(finding.id);
  for (const old of open.filter(({ finding }) => isGone.has(finding))) {
    const { finding, command, testCount, failsAlone } = old;
    const isAsWide = report.run?.command === command || report.summary.tests.total >= testCount;
    const isProof = isAsWide || failsAlone || finding.errorType === "build" || finding.errorType === "rule";
    const state = flaky.has(finding.fingerprint)
      ? "still"
      : hasPassed(finding)
        ? isProof
          ? "fixed"
          : "passedAlone"
        : "notRun";
    changes[state].push(finding.id);
    // A test that the same command no longer runs was deleted or renamed, so it is not carried.
    if (state === "passedAlone" || (state === "notRun" && (report.run?.command !== command || report.cutShort)))
      carried.push(old);
  }
  return { changes, carried };
}
