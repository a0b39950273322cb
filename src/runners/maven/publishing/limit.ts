import type { Command } from "../../../model/command.js";
import { textAt } from "../../../readers/xml/tree.js";
import { memoize } from "../../../text/memoize.js";
import { unique } from "../../../text/order.js";
import { type Argument, launcherLength, parseArguments, splitArguments } from "../command-line.js";
import { parseGoalName } from "../goal-name.js";
import { isBefore, isPhase, phaseBefore } from "../phases.js";
import { pluginPrefix } from "../plugins.js";
import { configurationsOf, withProfiles } from "../project/executions.js";
import type { MavenModule } from "../project/module.js";
import type { Reactor } from "../project/reactor.js";
import { artifactIdsOf, type Publisher, publishersInPoms } from "./bound.js";
import { PUBLISH_SWITCH, publishes } from "./goals.js";

export interface Limited {
  /** Missing if even the first phase publishes. */
  command?: Command;
  /** The goals and switches that were taken out. */
  without: string[];
}

const HARMLESS_PHASE = new Map([
  ["deploy", "verify"],
  ["site-deploy", "site"],
]);

/**
 * Takes out of a Maven command whatever deploys, releases, pushes or migrates. A goal that is bound to a phase is
 * turned off if it can be, or else the command stops before that phase. It also stops before a goal of `failedPlugin`.
 */
export function createLimiter(reactor: Reactor, logged: Publisher[] = []) {
  const boundIn = boundPublishers(reactor);
  return (command: Command, failedPlugin?: string): Limited => {
    const launcher = command.argv.slice(0, launcherLength(command.argv));
    const words = command.argv.slice(launcher.length);
    const { goals: typed, profiles, properties } = parseArguments(words);
    const options = splitArguments(words).filter(({ option }) => option !== "");
    const built = builtModule(reactor, options);
    const module = withProfiles(built ?? reactor.root, profiles);

    const asked = typed.length > 0 ? typed : defaultGoals(module);
    const switches = options.filter(isPublishSwitch);
    const refused = asked.filter((word) => HARMLESS_PHASE.has(word) || isPublishingGoal(module, word, properties));
    const without = [...refused, ...switches.flatMap((it) => it.words.join(" "))];
    let goals = asked.flatMap((word) => HARMLESS_PHASE.get(word) ?? (refused.includes(word) ? [] : word));
    if (refused.length > 0 && !goals.some((word) => word !== "clean")) goals.push("validate");

    const skips: string[] = [];
    for (const { plugin, goal, phase, skip } of [...boundIn(built, profiles), ...logged]) {
      const runsIt = (word: string): boolean => word === phase || (isPhase(word) && isBefore(phase, word));
      if (!goals.some(runsIt)) continue;
      without.push(`${plugin}:${goal}`);
      if (skip && plugin !== failedPlugin) skips.push(...skip.map((name) => `-D${name}=true`));
      else goals = goals.flatMap((word) => (runsIt(word) ? (phaseBefore(phase) ?? []) : word));
    }
    if (without.length === 0) return { command, without };
    const kept = options.filter((it) => !switches.includes(it)).flatMap((it) => it.words);
    const argv = [...launcher, ...kept.filter((word) => !skips.includes(word)), ...unique(skips), ...unique(goals)];
    return { command: goals.length > 0 ? { ...command, argv } : undefined, without: unique(without) };
  };
}

function isPublishSwitch({ option, value }: Argument): boolean {
  return option === "-D" && PUBLISH_SWITCH.test(value.replace(/=true$/, ""));
}

function isPublishingGoal(module: MavenModule, word: string, properties: Map<string, string>): boolean {
  const name = parseGoalName(word);
  if (!name) return false;
  const artifactId = artifactIdsOf(module).find((id) => pluginPrefix(id) === name.plugin) ?? "";
  return publishes(name, configurationsOf(module, artifactId, name.execution), properties.get("exec.args"));
}

/** What Maven runs when it is given no goal. */
function defaultGoals({ poms }: MavenModule): string[] {
  const stated = poms.flatMap(({ builds }) => builds.flatMap(({ element }) => textAt(element, "defaultGoal") ?? []));
  return stated[0]?.split(/\s+/) ?? [];
}

/** The single module that `-pl` names. With any other selection, every module may be built. */
function builtModule(reactor: Reactor, options: Argument[]): MavenModule | undefined {
  const [chosen, another] = options.filter(({ option }) => option === "-pl" || option === "-amd");
  if (!chosen || another) return undefined;
  return chosen.value.startsWith(":") ? reactor.withArtifactId(chosen.value.slice(1))[0] : reactor.atPath(chosen.value);
}

function boundPublishers(reactor: Reactor): (module: MavenModule | undefined, profiles: string[]) => Publisher[] {
  // Publishers are compared as JSON, so that one which many modules inherit counts once.
  const traitFor = memoize((profiles: string) =>
    memoize((module: MavenModule) =>
      publishersInPoms(withProfiles(module, profiles.split(","))).map((it) => JSON.stringify(it)),
    ),
  );
  const inAll = memoize((profiles: string) => unique(reactor.modules.flatMap(traitFor(profiles))));
  return (module, profiles) => {
    const trait = traitFor(profiles.join());
    const found = module
      ? unique([...trait(module), ...reactor.upstreamTraits(module, trait)])
      : inAll(profiles.join());
    return found.map((text) => JSON.parse(text) as Publisher);
  };
}
