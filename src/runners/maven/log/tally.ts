import { isTestPlugin, type TestPlugin } from "../plugins.js";
import { isClassName } from "../test-class.js";

/** The failed tests that the log counts, whether or not they failed the build. */
export interface Tally {
  /** The closing totals of each execution that had failed tests. */
  failedTotals: { project?: string; plugin: TestPlugin; failed: number }[];
  /** How many more test classes began than ended. */
  unendedClasses: number;
}

export type TallyKeeper = ReturnType<typeof createTally>;

const MOST_TOTALS = 100_000;
const MOST_OPEN_BUILDS = 100;

interface OpenBuild extends Tally {
  /** The failures since the last closing totals, in case the log lacks the next totals. */
  pending?: Tally["failedTotals"][number];
  /** Builds that began and ended while this one was open. If this one ends too, they were run by its tests. */
  inner: Tally[];
  /** Totals that failed a goal. If this build still passes, they belong to a quiet build that its tests ran. */
  fatal: Set<unknown>;
}

export function createTally() {
  const newBuild = (): OpenBuild => ({ failedTotals: [], unendedClasses: 0, inner: [], fatal: new Set() });
  const open = [newBuild()];
  let hasJustCounted = false;
  const current = (): OpenBuild => open.at(-1) as OpenBuild;
  const settle = (build: OpenBuild): OpenBuild => {
    if (build.pending?.failed && build.failedTotals.length < MOST_TOTALS) build.failedTotals.push(build.pending);
    build.pending = undefined;
    return build;
  };
  return {
    onStart(): void {
      if (open.length < MOST_OPEN_BUILDS) open.push(newBuild());
    },
    onGoal(): void {
      settle(current());
      hasJustCounted = false;
    },
    onRunning(name: string, plugin: string | undefined): void {
      if (isTestPlugin(plugin) && isClassName(name) && /[.A-Z]/.test(name)) current().unendedClasses += 1;
    },
    onCounts(failed: number, isOfClass: boolean, project: string | undefined, plugin: string | undefined): void {
      // Counts under any other plugin come from a nested build.
      if (plugin !== undefined && !isTestPlugin(plugin)) return;
      const build = current();
      const earlier = isOfClass ? (build.pending?.failed ?? 0) : 0;
      build.pending = { project, plugin: plugin ?? "surefire", failed: earlier + failed };
      if (isOfClass) build.unendedClasses = Math.max(0, build.unendedClasses - 1);
      else settle(build);
      hasJustCounted = !isOfClass && failed > 0;
    },
    onGoalFailure(): void {
      const { failedTotals, fatal } = current();
      if (hasJustCounted) fatal.add(failedTotals.at(-1));
      hasJustCounted = false;
    },
    onResult(result: "passed" | "failed"): void {
      const build = current();
      if (result === "passed") build.failedTotals = build.failedTotals.filter((it) => !build.fatal.has(it));
      hasJustCounted = false;
      const ended = open.length > 1 && settle(open.pop() as OpenBuild);
      if (ended && current().inner.length < MOST_TOTALS)
        current().inner.push({ failedTotals: ended.failedTotals, unendedClasses: ended.unendedClasses });
    },
    finish(): Tally {
      const all = open.flatMap((build) => [settle(build), ...build.inner]);
      return {
        failedTotals: all.flatMap(({ failedTotals }) => failedTotals),
        unendedClasses: all.reduce((total, { unendedClasses }) => total + unendedClasses, 0),
      };
    },
  };
}
