import { type Element, findAll, textAt } from "../../../readers/xml/tree.js";
import { groupBy, unique } from "../../../text/order.js";
import { declarations, executionsOf, interpolate, type MavenModule, type PluginExecution } from "./module.js";
import { activityOf } from "./settings.js";

/** A plugin's executions in the profiles that may be on, each merged with those that it overrides. */
export function activeExecutions(module: MavenModule, artifactId: string): PluginExecution[] {
  const active = executionsOf(module, artifactId).filter(
    ({ profile }) => activityOf(profile, module.settings) !== "off",
  );
  return [...groupBy(active, ({ id }) => id)].map(([id, all]) => ({
    id,
    phase: all.find(({ phase }) => phase)?.phase,
    goals: unique(all.flatMap(({ goals }) => goals)),
  }));
}

/** The `<configuration>` elements that apply to one execution, the strongest first. */
export function configurationsOf(module: MavenModule, artifactId: string, execution: string): Element[] {
  const plugins = declarations(module, artifactId)
    .filter(({ profile }) => activityOf(profile, module.settings) !== "off")
    .map(({ element }) => element);
  const own = plugins
    .flatMap((plugin) => findAll(plugin, "executions", "execution"))
    .filter((element) => (textAt(element, "id") ?? "default") === execution);
  return [...own, ...plugins].flatMap((element) => findAll(element, "configuration"));
}

/** The values of one execution's parameter. An unknown property stays as written. */
export function parameterIn(module: MavenModule, artifactId: string, execution: string, name: string): string[] {
  const [parameter] = configurationsOf(module, artifactId, execution).flatMap((it) => findAll(it, name));
  const values = parameter?.children.length ? parameter.children : [parameter];
  return values.flatMap((it) => (it?.text ? (interpolate(module, it.text) ?? it.text) : []));
}

/** The same module, as if more profiles were named with `-P`. */
export function withProfiles(module: MavenModule, profiles: string[]): MavenModule {
  return { ...module, settings: { ...module.settings, profiles: [...module.settings.profiles, ...profiles] } };
}
