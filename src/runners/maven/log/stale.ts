import type { ReadFile } from "../../../readers/reports/collect.js";
import { classOfFileName } from "../../../readers/reports/plain-interpreter.js";
import type { MavenFile } from "../build-files.js";
import { isCompileGoal } from "../goal-name.js";
import { isTestPlugin } from "../plugins.js";
import { withoutVariant } from "../test-class.js";
import type { MavenLog } from "./maven-log.js";
import type { ModuleStates } from "./module-states.js";

/** Keeps those of a folder's reports that the logged build may have written. When in doubt, a report stays. */
export function reportsOfLoggedBuild(log: MavenLog, states: ModuleStates, folder: ReadFile[]): ReadFile[] {
  const kept = folder.filter(({ file }) => !file.kind || pluginMayHaveRun(log, states, file as MavenFile));
  const suites = kept.filter(({ file }) => isTestPlugin(file.kind));
  const project = suites[0]?.file.module.name;
  if (!project || !log.outcome) return kept;

  const printed = new Set<string>();
  for (const [name, projects] of log.finished) {
    if (log.parallel || projects.has(project) || projects.has(undefined)) printed.add(withoutVariant(name));
  }
  const wasPrinted = (report: ReadFile): boolean => namesOf(report).some((name) => printed.has(name));
  const namesNoSuite = log.ranTests && log.finished.size === 0;
  if (namesNoSuite || !isConsoleComparable(printed, suites)) return kept;
  // A quiet log names only the suites that failed.
  const isQuiet = log.pluginsRun.size === 0;
  const wouldBePrinted = ({ cases }: ReadFile): boolean =>
    isQuiet ? !log.hasStart && log.summary.length === 0 && cases.some(({ state }) => state === "failed") : log.hasStart;
  return kept.filter((report) => !isTestPlugin(report.file.kind) || wasPrinted(report) || !wouldBePrinted(report));
}

function pluginMayHaveRun(log: MavenLog, states: ModuleStates, { module, kind = "" }: MavenFile): boolean {
  if (states.get(module) === "skipped" || log.passages.some((passage) => passage.kind === "poms")) return false;
  const failed = log.goalFailures.filter(({ project }) => project === module.name);
  if (failed.some(({ plugin }) => plugin === kind)) return true;
  if (log.hasStart && log.outcome) return log.pluginsRun.get(module.name)?.has(kind) ?? false;
  const stoppedEarlier = failed.some(
    (goal) => !goal.plugin || isCompileGoal(goal) || (goal.plugin === "surefire" && kind === "failsafe"),
  );
  return !(isTestPlugin(kind) && stoppedEarlier);
}

function namesOf({ file, cases }: ReadFile): string[] {
  return [classOfFileName(file), ...cases.flatMap(({ suite, className }) => [suite, className])].map(withoutVariant);
}

/** The console may show display names where the reports have class names. */
function isConsoleComparable(printed: Set<string>, suites: ReadFile[]): boolean {
  const known = new Set(suites.flatMap(namesOf));
  const phrased = [...printed].filter((name) => !name.includes(".") || name.includes(" "));
  return phrased.every((name) => known.has(name));
}
