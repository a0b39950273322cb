// The commands that whyfail's own experiments run.
import type { Command } from "../../model/command.js";
import type { Finding, TestRef } from "../../model/report.js";
import type { Target } from "../../model/runner.js";
import { compareText, unique } from "../../text/order.js";
import { isTestPlugin, type TestPlugin } from "./plugins.js";
import { type MavenModule, propertyOf } from "./project/module.js";
import { type Build, mavenCommand, testCommand, typedCommand } from "./reproduce.js";
import { selectorOf } from "./selectors.js";

export function commandFor(build: Build, { module: modulePath, tests = [], inOrder, seed }: Target): Command {
  const module = moduleAt(build, modulePath ?? tests[0]?.modulePath);
  if (tests.length === 0) return withProperties(allOf(build, module), seeded(seed, "surefire", "failsafe"));
  const plugin = tests.every(({ selector }) => selector?.[0] === "failsafe") ? "failsafe" : "surefire";
  const command = testCommand(
    build,
    module,
    plugin,
    selectorOf(build.reactor, module, plugin, tests),
    plugin === "failsafe",
  );
  return withProperties(command, { ...seeded(seed, plugin), ...(inOrder && inOneProcess(module, plugin, tests)) });
}

/** Repeats the user's command, with `verify` for `install`, so that no old revision lands in the local repository. */
function allOf(build: Build, module: MavenModule): Command {
  const { goals, properties } = build.commandLine;
  if (goals.length === 0) return mavenCommand(build, module, ["verify"]);
  const selectors = [...properties].filter(([name]) => /^(?:it\.)?test$|failIfNo/.test(name));
  const tail = [
    ...selectors.map(([name, value]) => `-D${name}=${value}`),
    ...goals.map((it) => (it === "install" ? "verify" : it)),
  ];
  return module === build.reactor.root
    ? mavenCommand(build, undefined, [...build.commandLine.projects, ...tail])
    : typedCommand(build, module, tail);
}

/**
 * Runs the tests of the finding's module, which share a JVM. A failure in an earlier module must not stop the build.
 */
export function suiteCommandOf(build: Build, { modulePath, reportKind }: Finding, seed: number | undefined): Command {
  const plugin: TestPlugin = isTestPlugin(reportKind) ? reportKind : "surefire";
  const selected = build.commandLine.properties.get(plugin === "surefire" ? "test" : "it.test");
  const command = testCommand(build, moduleAt(build, modulePath), plugin, selected);
  return withProperties(command, { ...seeded(seed, plugin), "maven.test.failure.ignore": "" });
}

/** A `!` in the selector excludes tests. */
export function unfiltered(given: Command): Command {
  return { ...given, argv: given.argv.filter((word) => !/^-D(?:it\.)?test=[^!]*$/.test(word)) };
}

function seeded(seed: number | undefined, ...plugins: TestPlugin[]): Record<string, string> {
  return seed === undefined
    ? {}
    : Object.fromEntries(plugins.map((it) => [`${it}.runOrder.random.seed`, String(seed)]));
}

/**
 * Surefire's `runOrder` takes no list of classes. It can sort them by name either way, which covers any two. Otherwise
 * the build's own order stays, as it does for methods:
 * https://github.com/apache/maven-surefire/blob/surefire-3.5.6/maven-surefire-plugin/src/main/java/org/apache/maven/plugin/surefire/SurefireMojo.java#L309
 */
function inOneProcess(module: MavenModule, plugin: TestPlugin, tests: TestRef[]): Record<string, string> {
  const classes = unique(tests.map(({ testClass }) => testClass.replace(/\$.*/, "")));
  const sorted = classes.toSorted(compareText);
  const orders = { alphabetical: sorted, reversealphabetical: sorted.toReversed() };
  const [order] = Object.entries(orders).find(([, it]) => it.join() === classes.join()) ?? [];
  return { ...(order && classes.length > 1 && { [`${plugin}.runOrder`]: order }), ...withoutWorkers(module) };
}

export function isSerial(build: Build, { modulePath }: TestRef): boolean {
  return Object.keys(withoutWorkers(moduleAt(build, modulePath))).length === 0;
}

function withoutWorkers(module: MavenModule): Record<string, string> {
  const forks = propertyOf(module, "forkCount") ?? "1";
  return {
    ...(forks !== "0" && forks !== "1" && { forkCount: "1" }),
    ...(propertyOf(module, "parallel") && { parallel: "none" }),
  };
}

/** Adds properties before the last goal, replacing the user's values for them. */
function withProperties(command: Command, properties: Record<string, string>): Command {
  const added = Object.entries(properties).map(([name, value]) => `-D${name}${value && `=${value}`}`);
  const argv = command.argv.filter((word) => !Object.hasOwn(properties, /^-D([^=]+)/.exec(word)?.[1] ?? ""));
  return { ...command, argv: argv.toSpliced(-1, 0, ...added) };
}

function moduleAt({ reactor }: Build, path: string | undefined): MavenModule {
  return reactor.atPath(path ?? ".") ?? reactor.root;
}
