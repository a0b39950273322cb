import { isTestPlugin, pluginPrefix } from "../plugins.js";
import type { Step } from "./goal-failure.js";
import { MOST_NAMES, nameOf } from "./names.js";

/** What the goals' headers say. Modules are named by artifactId. */
export interface Goals {
  /** The plugins that ran in each module. Empty under `-q`. */
  pluginsRun: Map<string, Set<string>>;
  /** Their executions, each as the plugin and its ID. */
  executions: Map<string, Set<string>>;
  /** The goals that began and were not skipped. */
  steps: Step[];
}

export interface RunningGoal extends Step {
  /** Up to 2.19, Surefire bypasses Maven's logger, so its lines have no level. */
  isOldSurefire?: boolean;
}

/** `--- surefire:3.2.5:test (default-test) @ api ---` */
export const GOAL_HEADER = /^--- ([^\s:]+):([^\s:]+):(\S+) (?:\(([^)]{0,200})\) )?@ (\S+) ---/;
const WITHOUT_LEVELS = /^2\.1?\d(?:\.|$)/;
/** The first line of a goal that will do nothing: `Tests are skipped.`, `Not compiling test sources` */
const SKIPS_WORK =
  /^Skip(?:ping|ped)\b|\b(?:is|are|be|been|check|execution) skipped\b|^Not (?:compiling|executing|running)\b/i;

export function createGoalReader() {
  const goals: Goals = { pluginsRun: new Map(), executions: new Map(), steps: [] };
  const lastProjectOf = new Map<string, string>();
  const note = (names: Map<string, Set<string>>, project: string, name: string): unknown =>
    names.set(project, (names.get(project) ?? new Set<string>()).add(name));
  return {
    goals,
    lastProjectOf,
    /** The goal that begins at this line, if the line is a header. */
    begin(text: string): RunningGoal | undefined {
      const [, artifactId, version = "", ...names] = GOAL_HEADER.exec(text) ?? [];
      if (!artifactId) return undefined;
      const [goal, execution, project = ""] = names.map((it) => nameOf(it ?? ""));
      const plugin = nameOf(pluginPrefix(artifactId));
      const step = { project, plugin, goal, execution };
      if (goals.steps.length < MOST_NAMES && goals.pluginsRun.size < MOST_NAMES) {
        lastProjectOf.set(plugin, project);
        goals.steps.push(step);
        note(goals.pluginsRun, project, plugin);
        note(goals.executions, project, `${plugin} ${execution}`);
      }
      return { ...step, isOldSurefire: isTestPlugin(plugin) && WITHOUT_LEVELS.test(version) };
    },
    onFirstLine(text: string): void {
      if (SKIPS_WORK.test(text)) goals.steps.pop();
    },
  };
}
