// Joins several runs into one: a build's steps, the commands for a list of tests, or report files.
import type { Module, TestCounts } from "../model/report.js";
import type { Run } from "../model/run.js";
import { compareText, groupBy, unique } from "../text/order.js";

const LISTS = ["tests", "failures", "unfinished", "checks", "steps", "diagnostics", "secrets", "evidence"] as const;
/** The worst first. */
const STATES: Module["state"][] = ["failed", "skipped", "passed"];
const ENDS: Run["end"]["state"][] = ["cut_short", "unknown", "finished"];

/** Lists are concatenated, and any other field replaces the run's own. */
export function addToRun(run: Run, more: Partial<Run>): Run {
  const given = Object.entries(more).filter(([, value]) => value !== undefined);
  const lists = LISTS.flatMap((name) => (more[name] ? [[name, [...(run[name] ?? []), ...more[name]]]] : []));
  return { ...run, ...Object.fromEntries([...given, ...lists]) };
}

/** Fields that cannot be added up are taken from the first run that failed. */
export function joinRuns(runs: [Run, ...Run[]]): Run {
  const [first, second] = runs;
  if (!second) return first;
  const worst = runs.find((it) => it.invocation?.stoppedBy) ?? runs.find(hasFailed) ?? first;
  const [seed, otherSeed] = unique(runs.flatMap((it) => it.seed ?? []));
  const { runner, invocation, loggedOutcome } = worst;
  return {
    ...runs.reduce(addToRun),
    ...{ runner, invocation, loggedOutcome },
    end: ENDS.flatMap((state) => runs.filter(({ end }) => end.state === state))[0]?.end ?? first.end,
    modules: joinModules(runs.flatMap(({ modules }) => modules)),
    counts: addUp(runs.map(({ counts }) => counts)),
    reportCount: runs.reduce((sum, it) => sum + it.reportCount, 0),
    durationUs: runs.reduce((sum, it) => sum + it.durationUs, 0),
    seed: otherSeed === undefined ? seed : undefined,
  };
}

function hasFailed({ invocation, steps = [] }: Run): boolean {
  return Boolean(invocation?.exitStatus) || steps.some(({ result }) => result === "failed");
}

export function joinModules(all: Module[]): Module[] {
  return [...groupBy(all, ({ path }) => path).values()]
    .map((same) => ({ ...same[0], state: STATES.find((state) => same.some((it) => it.state === state)) }))
    .sort((a, b) => compareText(a.path, b.path));
}

export function addUp<T extends Partial<Record<keyof T, number>> = TestCounts>(all: T[]): T {
  const total: Record<string, number> = {};
  for (const [key, count] of all.flatMap((counts) => Object.entries<number | undefined>(counts)))
    if (count !== undefined) total[key] = (total[key] ?? 0) + count;
  return total as T;
}
