import type { Finding, Place, Report } from "../model/report.js";
import { groupBy } from "../text/order.js";

type Match = (now: Finding, old: Finding) => boolean;

/**
 * Pairs a report's findings one to one with those of an earlier report, and gives the unpaired ones of each side. A
 * fingerprint is not enough, since it holds only a test's names and two suites may share those.
 */
export function pairFindings(report: Report, base: Report): { added: Finding[]; gone: Finding[] } {
  const waiting = groupBy(
    base.findings.flatMap((old) => fingerprintsOf(old).map((print) => ({ print, old }))),
    ({ print }) => print,
  );
  const gone = new Set(base.findings);
  const pair = (findings: Finding[], matches: Match): Finding[] =>
    findings.filter((now) => {
      for (const print of fingerprintsOf(now)) {
        const candidates = waiting.get(print) ?? [];
        const at = candidates.findIndex(({ old }) => gone.has(old) && isSameTest(now, old) && matches(now, old));
        if (at >= 0) return !gone.delete((candidates.splice(at, 1)[0] as { old: Finding }).old);
      }
      return true;
    });
  // Findings may share a fingerprint, as when one rule is broken twice in a file. Those on the same line pair first.
  const rounds: Match[] = [
    (now, old) => isInPlace(now, old) && now.location?.line === old.location?.line,
    isInPlace,
    mayHaveMoved(report, base),
  ];
  return { added: rounds.reduce(pair, report.findings), gone: [...gone] };
}

function fingerprintsOf({ fingerprint, aliases = [] }: Finding): string[] {
  return [fingerprint, ...aliases];
}

/** An alias matches only across sources, since two failures from one source may share an alias. */
export function sharesFingerprint(a: Finding, b: Finding): boolean {
  if (a.fingerprint === b.fingerprint) return true;
  const isOneSource = a.reportKind === b.reportKind && a.sourceReportFormat === b.sourceReportFormat;
  const isOtherModule = a.reportKind === b.reportKind && a.modulePath !== b.modulePath;
  return !isOneSource && !isOtherModule && fingerprintsOf(a).some((print) => fingerprintsOf(b).includes(print));
}

/** A field that only one side has is ignored, since older reports have none of these. */
function isSameTest(now: Finding, old: Finding): boolean {
  const isOtherTool = now.reportKind !== old.reportKind && ![now, old].some(({ reportKind }) => reportKind === "junit");
  return (
    !isOtherTool &&
    sharesFingerprint(now, old) &&
    takesDownNoMore(now, old) &&
    (now.occurrence ?? old.occurrence) === (old.occurrence ?? now.occurrence) &&
    (now.jobs?.length ?? 0) <= (old.jobs?.length ?? Number.POSITIVE_INFINITY)
  );
}

/** A set-up that now fails for more tests than before is a new failure. */
function takesDownNoMore({ takesDown = [] }: Finding, old: Finding): boolean {
  const known = old.takesDown ?? (old.tool ? takesDown.slice(0, 1) : takesDown);
  return takesDown.every((it) => known.includes(it));
}

function isInPlace(now: Finding, old: Finding): boolean {
  const areOfReports = [now, old].every((it) => it.sourceReportFormat === "junit-xml");
  return !areOfReports || now.reportKind !== old.reportKind || isAt(old, now);
}

export function isAt(finding: Finding, place: Place): boolean {
  const { reportPath, suite, reportKind } = finding;
  // A build tool names its reports itself, and moves nested tests between those of one folder.
  const where = (path: string): string => (reportKind === "junit" ? path : path.slice(0, path.lastIndexOf("/") + 1));
  return where(reportPath) === where(place.reportPath) && (suite ?? place.suite) === (place.suite ?? suite);
}

/** A report may be renamed, or a test may land in another shard, unless the old place still has a test of that name. */
function mayHaveMoved(report: Report, base: Report): Match {
  const byName = groupBy(report.detail.tests, ({ testClass, name }) => `${testClass}\n${name}`);
  const alike = (a: string, b: string): boolean => a.replace(/\d+/g, "") === b.replace(/\d+/g, "");
  return (now, old) =>
    !byName.get(`${old.testClass}\n${old.testName}`)?.some(({ places }) => places?.some((it) => isAt(old, it))) &&
    (!now.suite || !old.suite || alike(now.suite, old.suite)) &&
    report.summary.reportCount >= base.summary.reportCount;
}
