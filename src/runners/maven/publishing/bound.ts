// Finds the publishing goals that are bound to a phase, in the POMs or in a log.
import { groupBy, unique } from "../../../text/order.js";
import { type GoalName, TYPED_EXECUTION } from "../goal-name.js";
import type { MavenLog } from "../log/maven-log.js";
import { pluginPrefix } from "../plugins.js";
import { activeExecutions, configurationsOf } from "../project/executions.js";
import type { MavenModule } from "../project/module.js";
import type { Reactor } from "../project/reactor.js";
import { publishes, SKIP_PROPERTIES, usualPhase } from "./goals.js";

/** A publishing goal that a phase runs. */
export interface Publisher {
  plugin: string;
  goal: string;
  phase: string;
  /** The properties that are sure to turn the goal off. */
  skip?: string[];
}

export function artifactIdsOf({ poms }: MavenModule): string[] {
  return unique(poms.flatMap(({ plugins }) => plugins.map(({ artifactId }) => artifactId)));
}

export function publishersInPoms(module: MavenModule): Publisher[] {
  return artifactIdsOf(module).flatMap((artifactId) =>
    activeExecutions(module, artifactId).flatMap(({ id, phase, goals }) =>
      goals.flatMap((goal) => {
        const name = { plugin: pluginPrefix(artifactId), goal, execution: id };
        const configurations = configurationsOf(module, artifactId, id);
        if (!publishes(name, configurations)) return [];
        // A value in the POM overrides the property, so `-D` could not turn the goal off.
        const isFixed = configurations.some(({ children }) =>
          children.some((it) => /^(?:skip|\w+ShouldRun)/.test(it.name)),
        );
        const skip = isFixed ? undefined : SKIP_PROPERTIES[`${name.plugin}:${goal}`];
        return [{ plugin: name.plugin, goal, phase: phase ?? usualPhase(name), skip }];
      }),
    ),
  );
}

const PHASE_OF_EXECUTION = new Map([
  ["default-resources", "process-resources"],
  ["default-compile", "compile"],
  ["default-testResources", "process-test-resources"],
  ["default-testCompile", "test-compile"],
  ["default-test", "test"],
  ["default-jar", "package"],
  ["default-war", "package"],
  ["default-install", "install"],
  ["default-deploy", "deploy"],
]);

/**
 * Publishers from a parent POM that is not on disk. A log names no phases, so each gets the last phase known before it.
 */
export function publishersInLog(reactor: Reactor, log: MavenLog): Publisher[] {
  const steps = groupBy([...log.steps, ...log.goalFailures], ({ project }) => project);
  const found = [...steps].flatMap(([project = "", own]) => {
    const module = reactor.withArtifactId(project)[0] ?? reactor.root;
    let reached: string | undefined;
    return own.flatMap(({ plugin = "", goal = "", execution = "" }) => {
      const name = { plugin, goal, execution };
      reached = PHASE_OF_EXECUTION.get(execution) ?? reached;
      if (execution === TYPED_EXECUTION || !publishes(name, []) || isInPoms(module, name)) return [];
      return [{ plugin, goal, phase: reached ?? usualPhase(name) }];
    });
  });
  return [...new Map(found.map((it) => [JSON.stringify(it), it])).values()];
}

function isInPoms(module: MavenModule, { plugin, execution }: GoalName): boolean {
  return artifactIdsOf(module).some(
    (id) =>
      pluginPrefix(id) === plugin &&
      activeExecutions(module, id).some((it) => it.id === execution && it.goals.length > 0),
  );
}
