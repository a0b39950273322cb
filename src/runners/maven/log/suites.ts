import type { RunningGoal } from "./goals.js";
import type { LogLine } from "./line.js";
import { MOST_NAMES, nameOf } from "./names.js";
import type { TallyKeeper } from "./tally.js";

/** What Surefire's lines say of the test classes. */
export interface Suites {
  /** For each suite that printed a result, the modules that it ran in. */
  finished: Map<string, Set<string | undefined>>;
  /** Suites that began and never printed a result, with their module. */
  unfinished: Map<string, string | undefined>;
  /** Whether tests ran, even if the log does not name their suites. */
  ranTests: boolean;
  flakes: Set<string>;
}

/** `Tests run: 3, Failures: 1, Errors: 0, Skipped: 0, Time elapsed: 0.1 s`. The closing totals have no time. */
const COUNTS = /^Tests run: (\d+), Failures: (\d+), Errors: (\d+), Skipped: \d+(?:, Flakes: \d+)?(, Time elapsed: )?/;
const RUNNING = "Running ";
const OLD_RUNNING = /^Running (?:[a-z_]\w*\.)*[A-Z][\w$]*$/;

export function createSuiteReader(tally: TallyKeeper, onSuite: (tests: number) => void) {
  const suites: Suites = { finished: new Map(), unfinished: new Map(), ranTests: false, flakes: new Set() };
  let last: string | undefined;
  let isAmongFlakes = false;

  function onCounts(counts: RegExpExecArray, { project, plugin }: RunningGoal, isParallel: boolean): void {
    const isOfSuite = counts[4] !== undefined;
    // In a parallel build, the last header may be another module's.
    const knownPlugin = isParallel && plugin !== "failsafe" ? undefined : plugin;
    tally.onCounts(Number(counts[2]) + Number(counts[3]), isOfSuite, project, knownPlugin);
    suites.ranTests ||= counts[1] !== "0";
    isAmongFlakes = false;
    if (!isOfSuite) return;
    // Before 2.19, the line did not name its suite.
    const named = / -{1,2} in (.+)/.exec(counts.input)?.[1];
    last = named && named !== last ? nameOf(named) : (last ?? "");
    suites.unfinished.delete(last);
    if (suites.finished.size < MOST_NAMES)
      suites.finished.set(last, (suites.finished.get(last) ?? new Set()).add(project));
    onSuite(Number(counts[1]));
  }

  return {
    suites,
    /** The suite that was named last. */
    last: (): string | undefined => last,
    add({ level, text }: LogLine, goal: RunningGoal, isParallel: boolean): void {
      const counts = COUNTS.exec(text);
      if (counts) onCounts(counts, goal, isParallel);
      else if (text.startsWith(RUNNING) && (level === "INFO" || (goal.isOldSurefire && OLD_RUNNING.test(text)))) {
        if (suites.unfinished.size >= MOST_NAMES) return;
        last = nameOf(text.slice(RUNNING.length));
        suites.unfinished.set(last, goal.project);
        tally.onRunning(last, goal.plugin);
      } else if (text === "Flakes:") isAmongFlakes = true;
      else if (isAmongFlakes && level === "WARNING" && suites.flakes.size < MOST_NAMES) suites.flakes.add(nameOf(text));
    },
  };
}
