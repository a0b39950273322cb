import type { Finding, Place, Report } from "../model/report.js";
import { groupBy } from "../text/order.js";

type Match = (now: Finding, old: Finding) => boolean;

/**
 * Pairs a report's findings one to one with those of an earlier report, and gives those left over on each side.
 * A fingerprint holds a test's names alone, and two suites may each have a test of those names.
 */
export function pairFindings(report: Report, base: Report): { added: Finding[]; gone: Finding[] } {
  const waiting = groupBy(
    base.findings.flatMap((old) => printsOf(old).map((print) => ({ print, old }))),
    ({ print }) => print,
  );
  const gone = new Set(base.findings);
  const pair = (findings: Finding[], matches: Match): Finding[] =>
    findings.filter((now) => {
      for (const print of printsOf(now)) {
        const candidates = waiting.get(print) ?? [];
        const at = candidates.findIndex(({ old }) => gone.has(old) && isSameTest(now, old) && matches(now, old));
        if (at >= 0) return !gone.delete((candidates.splice(at, 1)[0] as { old: Finding }).old);
      }
      return true;
    });
  // Findings may share a fingerprint, such as one rule broken twice in a file: those that kept their line match first.
  const rounds: Match[] = [
    (now, old) => isInPlace(now, old) && now.location?.line === old.location?.line,
    isInPlace,
    mayHaveMoved(report, base),
  ];
  return { added: rounds.reduce(pair, report.findings), gone: [...gone] };
}

function printsOf({ fingerprint, aliases = [] }: Finding): string[] {
  return [fingerprint, ...aliases];
}

/** Aliases join what two sources say of one failure. Two failures of one source may share an alias. */
export function hasSamePrint(a: Finding, b: Finding): boolean {
  if (a.fingerprint === b.fingerprint) return true;
  const isOneSource = a.reportKind === b.reportKind && a.sourceReportFormat === b.sourceReportFormat;
  const isOtherModule = a.reportKind === b.reportKind && a.modulePath !== b.modulePath;
  return !isOneSource && !isOtherModule && printsOf(a).some((print) => printsOf(b).includes(print));
}

/** A key that only one side has tells nothing: a report of an earlier release has none of these. */
function isSameTest(now: Finding, old: Finding): boolean {
  const isOtherTool = now.reportKind !== old.reportKind && ![now, old].some(({ reportKind }) => reportKind === "junit");
  return (
    !isOtherTool &&
    hasSamePrint(now, old) &&
    takesDownNoMore(now, old) &&
    (now.occurrence ?? old.occurrence) === (old.occurrence ?? now.occurrence) &&
    (now.jobs?.length ?? 0) <= (old.jobs?.length ?? Number.POSITIVE_INFINITY)
  );
}

/** A set-up that failed for one test is no excuse for the next. */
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

/** A report may be renamed, or a test land in another shard. Not while the old place still has such a test. */
function mayHaveMoved(report: Report, base: Report): Match {
  const byName = groupBy(report.detail.tests, ({ testClass, name }) => `${testClass}\n${name}`);
  const alike = (a: string, b: string): boolean => a.replace(/\d+/g, "") === b.replace(/\d+/g, "");
  return (now, old) =>
    !byName.get(`${old.testClass}\n${old.testName}`)?.some(({ places }) => places?.some((it) => isAt(old, it))) &&
    (!now.suite || !old.suite || alike(now.suite, old.suite)) &&
    report.summary.reportCount >= base.summary.reportCount;
}
