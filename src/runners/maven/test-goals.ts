import type { CommandLine } from "./command-line.js";
import { goalsThrough, parseGoalName } from "./goal-name.js";
import { earliestPhase, isBefore, runsTests } from "./phases.js";
import { PLUGINS, type TestPlugin } from "./plugins.js";
import { executionsOf, type MavenModule } from "./project/module.js";
import type { Reactor } from "./project/reactor.js";
import { ownersOf, testExecutions } from "./test-executions.js";

export interface TestGoals {
  goals: string[];
  /**
   * Whether the selector can be used. It overrides the includes of every execution that these goals run:
   * https://github.com/apache/maven-surefire/blob/surefire-3.5.6/maven-surefire-plugin/src/main/java/org/apache/maven/plugin/surefire/SurefireMojo.java#L72
   */
  selects: boolean;
  /** Some execution may have none of the selected tests. */
  mayMiss?: boolean;
  isTyped?: boolean;
}

/** The goals that run a module's selected tests in the executions that they belong to, and in no other. */
export function testGoals(
  { reactor, commandLine }: { reactor: Reactor; commandLine: CommandLine },
  module: MavenModule,
  plugin: TestPlugin,
  selector: string | undefined,
): TestGoals {
  const selects = selector !== undefined;
  const typed = commandLine.goals.findLastIndex((word) => parseGoalName(word)?.plugin === plugin);
  if (typed >= 0) {
    const goals = goalsThrough(commandLine.goals, typed);
    // A failed integration test fails the build only in `failsafe:verify`.
    const verify =
      plugin === "failsafe" && !goals.at(-1)?.includes(":verify")
        ? [goals.at(-1)?.replace(":integration-test", ":verify") ?? ""]
        : [];
    const named = goals.filter((word) => parseGoalName(word)?.plugin === plugin && !word.includes(":verify"));
    const isOnly = named.length <= 1 && (plugin === "failsafe" || !goals.some(runsTests));
    return {
      goals: [...goals, ...verify],
      selects: selects && (isOnly || commandLine.properties.has("test")),
      mayMiss: true,
      isTyped: true,
    };
  }

  const all = testExecutions(module, plugin);
  const isLate = ({ phase = "" }: { phase?: string }): boolean =>
    phase.includes("integration-test") || phase === "verify";
  const early = earliestPhase(reactor, module, "test");
  const phaseFor = (executions: { phase?: string }[]): string => {
    if (plugin === "failsafe" || executions.some(isLate)) return "verify";
    return executions.reduce((latest, { phase = "" }) => (isBefore(latest, phase) ? phase : latest), early);
  };
  // If the user's command is unknown, any profile may have been active.
  const everything = commandLine.goals.length > 0 ? all : executionsOf(module, PLUGINS[plugin].artifactId);
  // The user's own selector ran the tests in every execution.
  const wasSelected = commandLine.properties.has(plugin === "surefire" ? "test" : "it.test");
  if (!selector || all.length <= 1 || wasSelected)
    return { goals: [phaseFor(everything)], selects, mayMiss: all.length > 1 };

  const owners = ownersOf(module, plugin, all, selector);
  if (!owners) return { goals: [phaseFor(all)], selects: false };
  const phase = phaseFor(owners);
  if (all.every((it) => owners.includes(it) || isBefore(phase, it.phase)))
    return { goals: [phase], selects, mayMiss: true };
  // Tests in a later phase need the phases around them, which start and stop their servers.
  if (phase !== "test") return { goals: [phase], selects: false };
  return { goals: ["process-test-classes", ...owners.map(({ id }) => `surefire:test@${id}`)], selects, mayMiss: true };
}
