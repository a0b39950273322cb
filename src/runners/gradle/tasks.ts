import type { Module } from "../../model/report.js";

/** `reused` is up to date or from the build cache. */
export type Outcome = "ran" | "reused" | "skipped" | "failed";

/** A task of one build. A log gives only its path and outcome, and the probe gives the rest. */
export interface Task {
  /** Such as `:cart:test`. A bare name is relative to the module's folder. */
  path: string;
  module: Module;
  /** None for a task that the build did not get to. */
  outcome?: Outcome;
  /** The innermost exception of a failed task. */
  cause?: string;
  type?: string;
  isTest?: boolean;
  /** False for a lifecycle task such as `check`, which only depends on others. */
  hasWork?: boolean;
  failsFast?: boolean;
  /** This Gradle is known to have `--rerun`. */
  takesRerun?: boolean;
  /** A checker's XML report, or the folder of a test task's. */
  xml?: string;
  /** Its dependencies and finalizers. */
  triggers?: string[];
}

export function taskName(path: string): string {
  return path.slice(path.lastIndexOf(":") + 1);
}

const PUBLISHES = /^(?:publish|release|deploy|push|migrate|upload|promote|flyway|liquibase|jib|jreleaser)$/;
/** Tasks that never publish, whatever else their name holds, such as Android's `compileReleaseKotlin`. */
const ONLY_BUILDS =
  /^(?:compile|test|check|assemble|lint|process|generate|merge|bundle|package|pre|javaPre|kapt|ksp|pmd|spotbugs|checkstyle|detekt|jacoco|minify|extract|parse|map|link|dex|desugar|validate|write|run\w+Check|create\w+(?:Manifests|Redirect))(?![a-z])|Tests?$/;
const STANDARD = /^(?:(?:compile|checkstyle|pmd|spotbugs|jacoco)[A-Z]\w*|test|classes|jar|javadoc|assemble)$/;

/** Whether a task of this name changes something outside the project. */
export function publishes(path: string): boolean {
  const name = taskName(path);
  return !ONLY_BUILDS.test(name) && name.split(/(?=[A-Z])|[\W_]/).some((word) => PUBLISHES.test(word.toLowerCase()));
}

/** The publishing tasks that running `task` would trigger. */
export function publishersBehind(task: Task, tasks: Map<string, Task>): string[] {
  const triggered = new Set(task.triggers ?? mayTrigger(task, [...tasks.keys()]));
  const found: string[] = [];
  for (const path of triggered) {
    const other = tasks.get(path);
    if (other && isPublisher(other)) found.push(path);
    else for (const next of other?.triggers ?? []) triggered.add(next);
  }
  return found;
}

/** A log shows no dependencies, so a custom task may depend on any that ran before it. */
function mayTrigger({ path }: Task, logged: string[]): string[] {
  return STANDARD.test(taskName(path)) ? [] : logged.slice(0, Math.max(0, logged.indexOf(path)));
}

export function isPublisher({ path, type = "", isTest }: Task): boolean {
  return !isTest && (publishes(path) || /^PublishTo/.test(type));
}
