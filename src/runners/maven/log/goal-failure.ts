import type { OutputLine } from "../../../readers/console/kept-output.js";
import { pluginPrefix } from "../plugins.js";

/** One run of a plugin's goal. */
export interface Step {
  groupId?: string;
  version?: string;
  artifactId?: string;
  /** `surefire` for `maven-surefire-plugin`. */
  plugin?: string;
  goal?: string;
  execution?: string;
  /** The module's artifactId. */
  project?: string;
}

/** One of the errors that Maven prints at the end of a build. Only a goal's error names a plugin and a project. */
export interface GoalFailure extends Step {
  /** The text of the closing error. */
  lines: string[];
  /** Its stack trace, under `-e`. */
  trace?: string;
  /** What the goal printed as it ran, without levels. */
  output?: OutputLine[];
  /** Under `-T` or `-q`, the output holds the lines of other goals too. */
  isOutputShared?: boolean;
  /** The output lacks lines from its middle. */
  isOutputCut?: boolean;
}

export const GOAL_FAILED = "Failed to execute goal ";
export const HELP_LINK = / ?-> \[Help \d+\]$/;
/** `Failed to execute goal org.x:y-plugin:1.0:check (default) on project api: ` */
const HEADING =
  /^Failed to execute goal (?:([^\s:]+):([^\s:]+):([^\s:]+):([^\s:]+) \(([^)]{0,200})\) ?)?(?:on project ([^\s:]+))?:? ?/;

const LEVEL_WIDTH = "[ERROR] ".length;

export function parseGoalFailure(closing: string[]): GoalFailure {
  const [first = "", ...rest] = withWholeHeading(closing);
  const [heading = "", groupId, artifactId, version, goal, execution, project] = HEADING.exec(first) ?? [];
  const lines = [first.slice(heading.length), ...rest]
    .map((line) => line.replace(HELP_LINK, ""))
    .filter((line) => line.trim());
  return {
    groupId,
    artifactId,
    version,
    plugin: artifactId && pluginPrefix(artifactId),
    goal,
    execution,
    project,
    lines,
  };
}

/** A log copied from a terminal has its long lines broken at the window's edge. */
function withWholeHeading(lines: string[]): string[] {
  const [first = ""] = lines;
  if (HEADING.exec(first)?.[0].includes(": ") !== false || first.endsWith(":")) return lines;
  const width = Math.max(LEVEL_WIDTH + first.length, lines[1]?.length ?? 0);
  // The terminal trimmed a space at the end of a row.
  const count = lines.findIndex((line, at) => at > 0 && line.length < width - 1) + 1 || lines.length;
  const parts = lines.slice(0, count).map((line, at) => line.padEnd(at === 0 ? width - LEVEL_WIDTH : width));
  const whole = parts.join("").trimEnd();
  return HEADING.exec(whole)?.[0].includes(": ") ? [whole, ...lines.slice(count)] : lines;
}
