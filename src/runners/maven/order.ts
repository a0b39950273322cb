import { resolve } from "node:path";
import { outerClass } from "../../languages/jvm.js";
import type { Run } from "../../model/run.js";
import { statOf } from "../../system/files.js";
import { memoize } from "../../text/memoize.js";
import type { MavenLog } from "./log/maven-log.js";
import { withoutVariant } from "./test-class.js";

/** Numbers the tests in the order that they ran. Classes go by the log, or under `-q` by their reports' times. */
export function numberTests({ tests, projectRoot }: Run, log: MavenLog): void {
  const logged = new Map([...log.finished.keys()].map((suite, at) => [withoutVariant(suite), at]));
  const inLog = tests.map(({ testClass }) => logged.get(outerClass(testClass)) ?? logged.get(testClass));
  const writtenAt = memoize((path: string) => statOf(resolve(projectRoot, path))?.mtimeMs ?? 0);
  const ranks = inLog.includes(undefined) ? tests.map(({ places }) => writtenAt(places?.[0]?.reportPath ?? "")) : inLog;
  const ranked = tests.map((test, at) => ({ test, rank: ranks[at] ?? 0 })).sort((a, b) => a.rank - b.rank);
  for (const [order, { test }] of ranked.entries()) test.order = order;
}

/** Reads the seed that Surefire prints for a random order. It is a Java long, so it may be too large to use. */
export function seedIn(line: string): number | undefined {
  if (!line.includes(".runOrder.random.seed=")) return undefined;
  const seed = Number(/To reproduce ordering use flag \S+=(-?\d+)/.exec(line)?.[1]);
  return Number.isSafeInteger(seed) ? seed : undefined;
}
