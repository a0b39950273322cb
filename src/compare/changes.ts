import type { Finding, Report } from "../model/report.js";
import { provenFixed, type Sighting, sightingOf } from "./fixed.js";
import { pairFindings } from "./same-failure.js";

/** A failure that no run has yet shown to be fixed, with the run in which it was seen. */
export interface OpenFinding extends Sighting {
  finding: Finding;
  testCount: number;
  /** Its own command was seen to fail, so it needs no other test to. */
  failsAlone?: boolean;
}

/** IDs. Those of `new` and `still` are of this run, and the others of an earlier one. */
export interface Changes {
  fixed: string[];
  new: string[];
  still: string[];
  /** Passed, but among fewer tests than it failed with. Another test may be what breaks it. */
  passedAlone: string[];
  /** Not seen to fail, and not seen to pass. */
  notRun: string[];
  /** Passed, but no file had changed. Only where there are any. */
  passedUnchanged?: string[];
}

export function openFindingsOf(report: Report): OpenFinding[] {
  return report.findings.map((finding) => ({
    finding,
    ...sightingOf(finding, report),
    testCount: report.summary.tests.total,
  }));
}

/** What a run changed. `carried` stays open, since this run was too narrow or too short to settle it. */
export function changesSince(
  report: Report,
  last: Report,
  open: OpenFinding[],
): { changes: Changes; carried: OpenFinding[] } {
  const base = { ...last, findings: open.map(({ finding }) => finding) };
  const { added, gone } = pairFindings(report, base);
  const [isNew, isGone] = [new Set(added), new Set(gone)];
  const sightings = new Map(open.map((it) => [it.finding, it]));
  const hasPassed = provenFixed(report, base, (old) => sightings.get(old) ?? {});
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
    // What the same command no longer has was deleted or renamed.
    if (state === "passedAlone" || (state === "notRun" && (report.run?.command !== command || report.cutShort)))
      carried.push(old);
  }
  return { changes, carried };
}
