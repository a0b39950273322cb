import type { Finding } from "../model/report.js";
import { groupBy } from "../text/order.js";

/**
 * Groups findings by cause, with the best example first. A broken build leads, then new causes, then the most frequent.
 * The jobs of a CI run take turns, and failures that say nothing about the code come last.
 */
export function byCause(findings: Finding[]): [Finding, ...Finding[]][] {
  const rank = ({ errorType, baseline, filtered, infrastructure, reportKind, confidence }: Finding): number =>
    4 * Number(filtered === true) +
    (infrastructure || (reportKind === "job" && confidence === "low")
      ? 3.5
      : Number(errorType !== "build") + 2 * Number(baseline === "existing"));
  const inCause = (a: Finding, b: Finding): number =>
    Number(a.filtered ?? false) - Number(b.filtered ?? false) ||
    Number(a.detail.followOn ?? false) - Number(b.detail.followOn ?? false) ||
    rank(a) - rank(b);
  const causes = [...groupBy(findings, ({ detail }) => detail.cause).values()]
    .map((members) => members.sort(inCause))
    .sort((a, b) => rank(a[0]) - rank(b[0]) || b.length - a.length);
  const ofJobs = groupBy(causes, ([{ jobs }]) => jobs?.join("\n")).values();
  const turns = new Map([...ofJobs].flatMap((same) => same.map((cause, turn) => [cause, turn])));
  return causes.sort((a, b) => rank(a[0]) - rank(b[0]) || (turns.get(a) ?? 0) - (turns.get(b) ?? 0));
}

/** The order in which to show findings when not all can be: one of each cause, then a second of each, and so on. */
export function byPriority(findings: Finding[]): { firsts: Finding[]; others: Finding[] } {
  const causes = byCause(findings);
  const later = causes.flatMap((members) => members.slice(1).map((finding, round) => ({ finding, round })));
  return {
    firsts: causes.map(([first]) => first),
    others: later.sort((a, b) => a.round - b.round).map(({ finding }) => finding),
  };
}
