import type { MavenLog } from "./maven-log.js";

/** Joins several builds that shared one log. The whole passed only if each build did. */
export function mergeLogs(logs: MavenLog[]): MavenLog {
  const [first, second] = logs as [MavenLog, ...MavenLog[]];
  if (!second) return first;
  const outcomes = logs.map(({ outcome }) => outcome);
  const passed = outcomes.every((it) => it === "passed") ? "passed" : undefined;
  const united = <T>(pick: (log: MavenLog) => Map<string, Set<T>>): Map<string, Set<T>> => {
    const all = new Map<string, Set<T>>();
    for (const [key, values] of logs.flatMap((log) => [...pick(log)]))
      all.set(key, new Set([...(all.get(key) ?? []), ...values]));
    return all;
  };
  return {
    ...first,
    hasStart: logs.some(({ hasStart }) => hasStart),
    outcome: outcomes.includes("failed") ? "failed" : passed,
    parallel: logs.some(({ parallel }) => parallel),
    pluginsRun: united(({ pluginsRun }) => pluginsRun),
    executions: united(({ executions }) => executions),
    finished: united(({ finished }) => finished),
    unfinished: new Map(logs.flatMap(({ unfinished }) => [...unfinished])),
    steps: logs.flatMap(({ steps }) => steps),
    failedTotals: logs.flatMap(({ failedTotals }) => failedTotals),
    unendedClasses: logs.reduce((total, { unendedClasses }) => total + unendedClasses, 0),
    ranTests: logs.some(({ ranTests }) => ranTests),
    flakes: new Set(logs.flatMap(({ flakes }) => [...flakes])),
    summary: logs.flatMap(({ summary }) => summary),
    goalFailures: logs.flatMap(({ goalFailures }) => goalFailures),
    passages: logs.flatMap(({ passages }) => passages),
    losses: logs.flatMap(({ losses }) => losses),
  };
}
