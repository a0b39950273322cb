import { pluginPrefix } from "./plugins.js";

/** A goal as it is typed: `prefix:goal` or `group:artifact[:version]:goal`, and perhaps `@execution`. */
export interface GoalName {
  plugin: string;
  goal: string;
  execution: string;
}

export const TYPED_EXECUTION = "default-cli";

export function parseGoalName(word: string): GoalName | undefined {
  const [name = "", execution = TYPED_EXECUTION] = word.split("@");
  const parts = name.split(":");
  if (parts.length < 2) return undefined;
  // Maven 4 also takes `prefix:version:goal`.
  const hasGroup = parts.length > 3 || (parts.length === 3 && !/^\d/.test(parts[1] as string));
  return { plugin: pluginPrefix(parts[hasGroup ? 1 : 0] as string), goal: parts.at(-1) as string, execution };
}

/** The typed goals up to and including `last`, which may need any earlier goal but `clean`. */
export function goalsThrough(goals: string[], last: number): string[] {
  return goals.slice(0, last + 1).filter((word) => word !== "clean");
}

export function isCompileGoal({ goal = "" }: { goal?: string }): boolean {
  return /^(?:test-?)?compile(?:Tests)?$/i.test(goal);
}
