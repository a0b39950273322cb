import type { Command } from "../../model/command.js";
import { memoize } from "../../text/memoize.js";
import { goalsThrough, isCompileGoal, parseGoalName, TYPED_EXECUTION } from "./goal-name.js";
import { earliestPhase, isPhase, runsTests } from "./phases.js";
import { isTestPlugin, type KnownPlugin, PLUGINS, pluginPrefix } from "./plugins.js";
import { declarations, executionsOf, type MavenModule } from "./project/module.js";
import { type Build, boundPhase, mavenCommand, profileFor, typedCommand } from "./reproduce.js";

/** A goal that failed. Only a log gives its execution and coordinates. A failure outside any goal has just a module. */
export interface FailedGoal {
  module: MavenModule;
  groupId?: string;
  artifactId?: string;
  version?: string;
  goal?: string;
  execution?: string;
  project?: string;
  lines?: string[];
}

export interface StepCommand {
  mavenPhase?: string;
  reproduce: Command;
}

/**
 * Maven resolves a plugin's prefix in these groups, and otherwise only among the plugins that the POMs name:
 * https://github.com/apache/maven/blob/maven-3.9.11/maven-core/src/main/java/org/apache/maven/execution/DefaultMavenExecutionRequestPopulator.java#L99
 */
const KNOWN_GROUPS = ["org.apache.maven.plugins", "org.codehaus.mojo"];
const OTHER_PHASES = ["pre-clean", "clean", "post-clean", "pre-site", "site", "post-site", "site-deploy"];
/** These plugins need no classes of other modules. */
const READS_SOURCES = ["enforcer", "checkstyle"];

/** Runs a goal the way that the build ran it: as the user typed it, through its phase, or else by its name. */
export function stepCommand(build: Build, step: FailedGoal): StepCommand {
  const { module, artifactId = "", goal = "" } = step;
  const plugin = pluginPrefix(artifactId);
  const check = Object.hasOwn(PLUGINS, plugin) ? PLUGINS[plugin as KnownPlugin] : undefined;
  const execution = step.execution ?? (goal ? likelyExecution(step) : undefined);
  const bound = boundPhase(module, { artifactId, goal, execution });
  const isBound = bound !== undefined && (isPhase(bound) || OTHER_PHASES.includes(bound));
  const mavenPhase = isBound ? bound : (compilerPhase(step) ?? check?.phase);
  // Tests are skipped so that a failing one cannot stop the build before the check.
  const needsTests = plugin === "jacoco" || isTestPlugin(plugin);
  const skipsTests = check && !needsTests && !build.commandLine.properties.has("skipTests");
  const flagsFor = (goals: string[]): string[] => (skipsTests && goals.some(runsTests) ? ["-DskipTests"] : []);

  const typed = typedGoals(build, step);
  if (typed) return { mavenPhase, reproduce: typedCommand(build, module, [...flagsFor(typed), ...typed]) };
  const executions = executionsOf(module, artifactId).filter(({ id }) => id === execution);
  const through = (goals: string[]): StepCommand => ({
    mavenPhase,
    reproduce: mavenCommand(build, module, [...flagsFor(goals), ...goals], profileFor(executions)),
  });
  // An execution without goals runs nothing, unless a parent that is not on disk gives it a goal.
  const isIdle = executions.length > 0 && executions.every(({ goals }) => goals.length === 0) && !module.partlyKnown;
  const { goals: asked } = build.commandLine;
  const isUnbound = (bound !== undefined && !isBound) || (isIdle && !execution?.startsWith("default-"));
  if (execution === TYPED_EXECUTION || (isUnbound && asked.length === 0))
    return through(goalByName(build, step, execution));
  // A typed goal may start other goals that no phase runs, so the typed goals are repeated.
  if (asked.length > 0 && !asked.some(isPhase) && !compilerPhase(step)) return through(asked);
  if (!mavenPhase) return through(phasesAsRun(build, step, plugin));
  return through([READS_SOURCES.includes(plugin) ? mavenPhase : earliestPhase(build.reactor, module, mavenPhase)]);
}

/** A module's error outside any goal is about its dependencies, which the compilers are the first to need. */
function compilerPhase({ goal, project }: FailedGoal): string | undefined {
  if (!goal) return project && "test-compile";
  if (!isCompileGoal({ goal })) return undefined;
  return /test/i.test(goal) ? "test-compile" : "compile";
}

/** Guesses the execution when there is no log: one that a phase runs, or else one that must be called by its ID. */
function likelyExecution({ module, artifactId = "", goal = "" }: FailedGoal): string {
  const all = executionsOf(module, artifactId);
  const own = all.filter(({ goals }) => goals.includes(goal));
  const isRun = ({ id }: { id: string }): boolean =>
    isPhase(boundPhase(module, { artifactId, goal, execution: id }) ?? "verify");
  return (own.find(isRun) ?? own[0] ?? all.find(({ goals }) => goals.length === 0))?.id ?? TYPED_EXECUTION;
}

function typedGoals(
  { commandLine: { goals } }: Build,
  { artifactId = "", goal, execution }: FailedGoal,
): string[] | undefined {
  const names = goals.map(parseGoalName);
  const fits = (at: number): boolean =>
    names[at]?.goal === goal && (execution ?? names[at]?.execution) === names[at]?.execution;
  if (!goal) return undefined;
  const exact = names.findIndex((name, at) => fits(at) && name?.plugin === pluginPrefix(artifactId));
  // A plugin may choose a prefix that is not in its artifactId.
  const last = exact < 0 && execution ? names.findLastIndex((_, at) => fits(at)) : exact;
  return last < 0 ? undefined : goalsThrough(goals, last);
}

function goalByName({ reactor }: Build, step: FailedGoal, execution = TYPED_EXECUTION): string[] {
  const { module, artifactId = "", goal, version } = step;
  const plugin = pluginPrefix(artifactId);
  const [declared] = declarations(module, artifactId);
  const groupId = step.groupId ?? declared?.groupId ?? (plugin === "spotbugs" ? "com.github.spotbugs" : undefined);
  const isNamedInAll = declared && reactor.upstreamTraits(module, lacksPlugin(artifactId)).length === 0;
  const hasPrefix = !groupId || KNOWN_GROUPS.includes(groupId) || (isNamedInAll && plugin !== artifactId);
  const start = hasPrefix ? [plugin] : [groupId, artifactId, ...(version && !declared ? [version] : [])];
  const name = `${start.join(":")}:${goal}${execution === TYPED_EXECUTION ? "" : `@${execution}`}`;
  if (plugin === "jacoco") return ["test", name];
  const needsClasses =
    plugin === "spotbugs" || (plugin === "pmd" && earliestPhase(reactor, module, "validate") !== "validate");
  return needsClasses ? ["test-compile", name] : [name];
}

const lacksPlugin = memoize(
  (artifactId: string) => (module: MavenModule) => (declarations(module, artifactId).length === 0 ? [true] : []),
);

/** The goals to run when the failed goal's phase is unknown. */
function phasesAsRun({ commandLine: { goals } }: Build, { lines = [] }: FailedGoal, plugin: string): string[] {
  if (goals.length > 0) return goals;
  const unknownPhase = /^Unknown lifecycle phase "([^"]+)"/.exec(lines[0] ?? "")?.[1];
  return [unknownPhase ?? (["install", "deploy", "clean", "site"].includes(plugin) ? plugin : "verify")];
}
