// A report of PMD or SpotBugs holds violations of every priority, but only those down to a threshold fail the build.
import type { Failure, Run } from "../../../model/run.js";
import { priorityOf } from "../../../readers/reports/quality.js";
import { plural } from "../../../text/clean.js";
import { memoize } from "../../../text/memoize.js";
import { unique } from "../../../text/order.js";
import type { GoalFailure } from "../log/goal-failure.js";
import { type KnownPlugin, PLUGINS } from "../plugins.js";
import { interpolate, type MavenModule, parameterValues, propertyOf } from "../project/module.js";
import type { Reactor } from "../project/reactor.js";

interface Ranked extends Failure {
  priority?: number;
}

/** The plugin parameter that sets the threshold, and the property behind it. */
const THRESHOLDS: Record<string, [parameter: string, property: string]> = {
  pmd: ["failurePriority", "pmd.failurePriority"],
  spotbugs: ["failThreshold", "spotbugs.failThreshold"],
};
const COUNTED = /\b(\d+) (?:Checkstyle |PMD )?violation/;

export function withPriority(failure: Failure, priority: number | undefined): Ranked {
  return Object.assign(failure, { priority });
}

/** The violations that did not count towards a failed check. The number in the log beats the threshold in the POM. */
export function toleratedViolations(
  module: MavenModule,
  plugin: KnownPlugin,
  logged: GoalFailure | undefined,
  failures: Ranked[],
): Set<Failure> {
  if (!logged) return new Set();
  const all = failures.filter(({ reportKind }) => reportKind === plugin);
  const below = (least: number): Failure[] => all.filter(({ priority = 0 }) => priority > least);
  const counted = Number(COUNTED.exec(logged.lines[0] ?? "")?.[1]);
  const byCount = unique(all.map(({ priority = 0 }) => priority))
    .map(below)
    .find(({ length }) => all.length - length === counted);
  const tolerated = byCount ?? below(thresholdOf(module, plugin));
  // The check did fail, so at least one violation must count.
  return new Set(tolerated.length < all.length ? tolerated : []);
}

/** Without a log, only the POMs tell which violations are below the threshold. */
export function dropTolerated(run: Run, reactor: Reactor): void {
  const thresholdIn = memoize((path: string) =>
    memoize((kind: string) => thresholdOf(reactor.atPath(path) ?? reactor.root, kind)),
  );
  const kept = run.failures.filter(
    ({ priority, modulePath, reportKind }: Ranked) => !priority || priority <= thresholdIn(modulePath)(reportKind),
  );
  const dropped = run.failures.length - kept.length;
  if (dropped === 0) return;
  run.failures = kept;
  run.diagnostics.push({
    code: "ignored_violations",
    message: `${plural(dropped, "quality violation")} below the priority that fails the build`,
  });
}

/** The lowest priority that fails any execution. */
function thresholdOf(module: MavenModule, plugin: string): number {
  const [parameter, property] = THRESHOLDS[plugin] ?? [];
  if (!parameter || !property) return Number.POSITIVE_INFINITY;
  const stated = parameterValues(module, PLUGINS[plugin as KnownPlugin].artifactId, parameter);
  const values = stated.length > 0 ? stated : [propertyOf(module, property) ?? ""];
  return Math.max(...values.map((it) => priorityOf(interpolate(module, it) ?? "") ?? Number.POSITIVE_INFINITY));
}
