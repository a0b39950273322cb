import { type Changes, changesSince, type OpenFinding, openFindingsOf } from "../compare/changes.js";
import type { Report } from "../model/report.js";
import { lastRunTime, loadCarried, loadLastRun, loadReproduced, saveCarried } from "../saved/last-run.js";
import type { AnalysisOptions } from "./analyze.js";
import { hasChangedBetween } from "./changed-files.js";
import { remembering, succeeds } from "./last-run.js";
import { projectRootOf } from "./project.js";

const IDS_NAMED = 3;
const LABELS = {
  fixed: "fixed",
  new: "new",
  still: "still there",
  passedAlone: "passed alone",
  passedUnchanged: "passed with no file changed",
  notRun: "not run",
};

export interface Earlier {
  report: Report;
  open: OpenFinding[];
}

/**
 * Saves a run as the last one, and compares it with the run before. If findings are open, `build` must keep passing
 * tests.
 */
export async function runAndCompare(
  options: AnalysisOptions,
  onNotice: (text: string) => void,
  build: (earlier: Earlier | undefined) => Promise<Report>,
): Promise<{ report: Report; changes?: Changes }> {
  const projectRoot = projectRootOf(options.project);
  const earlier = earlierRun(projectRoot);
  const startedAt = Date.now();
  const report = await remembering(options, onNotice, () => build(earlier));
  if (!earlier) return { report };
  const { changes, carried } = changesSince(report, earlier.report, earlier.open);
  if (carried.length > 0) succeeds(() => saveCarried(projectRoot, carried));
  if (changes.fixed.length === 0 || (await hasChangedBetween(projectRoot, earlier.report.detail.endedAt, startedAt)))
    return { report, changes };
  return { report, changes: { ...changes, fixed: [], passedUnchanged: changes.fixed } };
}

function earlierRun(projectRoot: string): Earlier | undefined {
  let earlier: Earlier | undefined;
  if (lastRunTime(projectRoot) === undefined) return undefined;
  succeeds(() => {
    const report = loadLastRun(projectRoot);
    const reproduced = new Set(loadReproduced(projectRoot));
    const own = openFindingsOf(report).map((it) => ({ ...it, failsAlone: reproduced.has(it.finding.id) }));
    earlier = { report, open: [...own, ...loadCarried<OpenFinding>(projectRoot)] };
  });
  return earlier;
}

/** One line, or none if neither run had a finding. */
export function describeChanges(changes: Changes): string | undefined {
  const parts = (Object.keys(LABELS) as (keyof Changes)[]).flatMap((state) => {
    const ids = changes[state] ?? [];
    const named = state !== "still" && ids.length <= IDS_NAMED ? ` (${ids.join(", ")})` : "";
    return ids.length > 0 ? `${ids.length} ${LABELS[state]}${named}` : [];
  });
  return parts.length > 0 ? `Since the last run: ${parts.join(", ")}.` : undefined;
}
