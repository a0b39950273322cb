import { posix } from "node:path";
import type { Command } from "../../model/command.js";
import { unique } from "../../text/order.js";
import type { CommandLine } from "./command-line.js";
import { PLUGINS, TEST_PLUGINS, type TestPlugin } from "./plugins.js";
import { withProfiles } from "./project/executions.js";
import { executionsOf, type MavenModule, parameterValues, propertyOf } from "./project/module.js";
import type { Profile } from "./project/pom.js";
import type { Reactor } from "./project/reactor.js";
import { activityOf } from "./project/settings.js";
import { testGoals } from "./test-goals.js";

/** What is needed to make a Maven command. */
export interface Build {
  reactor: Reactor;
  commandLine: CommandLine;
}

const ALLOW_NO_UNIT_TEST = "-Dsurefire.failIfNoSpecifiedTests=false";
// Failsafe renamed this property in 3.0.0-M8, so both names are given:
// https://github.com/apache/maven-surefire/blob/surefire-3.5.6/maven-failsafe-plugin/src/main/java/org/apache/maven/plugin/failsafe/IntegrationTestMojo.java#L138
const ALLOW_NO_INTEGRATION_TEST = ["-Dit.failIfNoSpecifiedTests=false", "-Dfailsafe.failIfNoSpecifiedTests=false"];

/** Builds a module and the modules it needs, or the whole project if no module is given. */
export function mavenCommand(
  { reactor, commandLine }: Build,
  module: MavenModule | undefined,
  tail: string[],
  profile?: Profile,
): Command {
  const ofModules = module ? [...module.profiles, ...reactor.upstreamTraits(module, profilesOf)] : [];
  const needed = [...ofModules, ...(profile ? [profile] : [])];
  // Naming one profile turns off its POM's default profiles, so those are named too:
  // https://github.com/apache/maven/blob/maven-3.9.11/maven-model-builder/src/main/java/org/apache/maven/model/profile/DefaultProfileSelector.java#L65
  const names =
    commandLine.profiles.length > 0 || needed.some(({ byDefault }) => !byDefault) ? needed.map(({ id }) => id) : [];
  const profiles = unique([...commandLine.profiles, ...names]);
  const { cwd, env, pomFile } = commandLine;
  const argv = [
    ...commandLine.launcher,
    ...commandLine.options,
    ...(profiles.length > 0 ? [`-P${profiles.join(",")}`] : []),
    ...(module && module !== reactor.root
      ? ["-pl", pomFile ? `:${module.name}` : cwd ? posix.relative(cwd, module.path) : module.path, "-am"]
      : []),
    ...tail,
  ];
  return { argv, ...(cwd && { cwd }), ...(env && { env }) };
}

function profilesOf({ profiles }: MavenModule): Profile[] {
  return profiles;
}

/**
 * For goals that the user typed. These would also run in each module that `-am` adds, so the user's own `-pl` is kept.
 */
export function typedCommand(build: Build, module: MavenModule, tail: string[]): Command {
  const { projects } = build.commandLine;
  const addsUpstream = projects.length === 0 || projects.some((word) => /^(?:-am|--also-make)$/.test(word));
  return addsUpstream ? mavenCommand(build, module, tail) : mavenCommand(build, undefined, [...projects, ...tail]);
}

/**
 * Runs some tests of a module. A selector applies to every module that `-am` adds, and by default Maven fails in the
 * first one where it matches nothing:
 * https://github.com/apache/maven-surefire/blob/surefire-3.5.6/maven-surefire-plugin/src/main/java/org/apache/maven/plugin/surefire/SurefireMojo.java#L121
 */
export function testCommand(
  build: Build,
  module: MavenModule,
  plugin: TestPlugin,
  selector: string | undefined,
  unitTestsFail = false,
): Command {
  const { reactor } = build;
  const others =
    module === reactor.root ? reactor.otherTraits(module, testTraits) : reactor.upstreamTraits(module, testTraits);
  const built = [...testTraits(module), ...others];
  const allowNoTests = built.includes("fails without tests") ? ["-DfailIfNoTests=false"] : [];
  const profile = plugin === "failsafe" ? profileFor(executionsOf(module, PLUGINS.failsafe.artifactId)) : undefined;
  const canSelect = selector && !others.includes(`insists on ${plugin}`);
  const plan = testGoals(
    build,
    withProfiles(module, profile ? [profile.id] : []),
    plugin,
    canSelect ? selector : undefined,
  );
  const command = (flags: string[]): Command =>
    plan.isTyped
      ? typedCommand(build, module, [...flags, ...plan.goals])
      : mavenCommand(build, module, [...flags, ...plan.goals], profile);

  if (plugin === "surefire") {
    const mayMiss = others.includes("runs surefire") || plan.mayMiss;
    return command(
      plan.selects ? [`-Dtest=${selector}`, ...(mayMiss ? [ALLOW_NO_UNIT_TEST, ...allowNoTests] : [])] : [],
    );
  }
  const isAlone =
    !others.includes("runs failsafe") && !others.includes("runs surefire") && !unitTestsFail && !plan.mayMiss;
  const flags = plan.selects ? [`-Dit.test=${selector}`, ...(isAlone ? [] : ALLOW_NO_INTEGRATION_TEST)] : [];
  // `-DskipTests` would skip the integration test too, so the unit tests get a selector that matches nothing.
  const skipUnitTests =
    !isAlone && !built.includes("insists on surefire")
      ? ["-Dtest=NoUnitTests", ALLOW_NO_UNIT_TEST, ...allowNoTests]
      : [];
  return command([...flags, ...skipUnitTests]);
}

type TestTrait = `runs ${TestPlugin}` | `insists on ${TestPlugin}` | "fails without tests";

function testTraits(module: MavenModule): TestTrait[] {
  return [
    ...TEST_PLUGINS.filter((it) => mayRun(module, it)).map((it) => `runs ${it}` as const),
    ...TEST_PLUGINS.filter((it) => insistsOnTests(module, it)).map((it) => `insists on ${it}` as const),
    ...(propertyOf(module, "failIfNoTests") === "true" ? ["fails without tests" as const] : []),
  ];
}

function mayRun(module: MavenModule, plugin: TestPlugin): boolean {
  if (plugin === "surefire" && module.poms[0].packaging !== "pom") return true;
  return module.partlyKnown || executionsOf(module, PLUGINS[plugin].artifactId).length > 0;
}

/** A literal `true` in a POM overrides any `-D`, so such a module fails under a selector meant for another module. */
function insistsOnTests(module: MavenModule, plugin: TestPlugin): boolean {
  const values = ["failIfNoTests", "failIfNoSpecifiedTests"].flatMap((name) =>
    parameterValues(module, PLUGINS[plugin].artifactId, name),
  );
  return mayRun(module, plugin) && values.includes("true");
}

export function profileFor(executions: { profile?: Profile }[]): Profile | undefined {
  return executions.every(({ profile }) => profile) ? executions[0]?.profile : undefined;
}

export interface Goal {
  artifactId: string;
  goal: string;
  /** Known when a log names it. */
  execution?: string;
}

/** The phase that the POMs bind a goal to, if they show one. */
export function boundPhase(module: MavenModule, { artifactId, goal, execution }: Goal): string | undefined {
  const executions = executionsOf(module, artifactId);
  const id = execution ?? executions.find(({ goals }) => goals.includes(goal))?.id;
  const phased = executions.filter((it) => it.id === id && it.phase);
  return (phased.find(({ profile }) => activityOf(profile, module.settings) !== "off") ?? phased[0])?.phase;
}
