import type { Module } from "../../../model/report.js";
import { type Element, findAll, textAt } from "../../../readers/xml/tree.js";
import type { Plugin, Pom, Profile } from "./pom.js";
import { activityOf, type Settings } from "./settings.js";

export interface MavenModule extends Module {
  /** Absolute. */
  folder: string;
  /** Its own POM, then each ancestor that is on disk. */
  poms: [Pom, ...Pom[]];
  /** An ancestor POM is missing or unreadable, so the module may run more than `poms` shows. */
  partlyKnown: boolean;
  /** The profiles that add this module to the reactor. */
  profiles: Profile[];
  settings: Settings;
}

const MOST_EXPANSIONS = 8;
const LONGEST_VALUE = 4096;

/** Fills in `${properties}`. Undefined if any of them is unknown. */
export function interpolate(
  module: Pick<MavenModule, "folder" | "poms" | "settings">,
  text: string,
  known: Record<string, string> = {},
): string | undefined {
  const [own] = module.poms;
  const builtIn: Record<string, string | undefined> = {
    basedir: module.folder,
    "project.basedir": module.folder,
    "project.artifactId": own.artifactId,
    "project.groupId": own.groupId,
    "project.version": own.version,
    "project.name": own.name ?? own.artifactId,
    "project.parent.artifactId": own.parent?.artifactId,
    "project.parent.basedir": module.poms[1] && `${module.poms[1].path}/..`,
    ...known,
  };
  let value = text;
  for (let round = 0; round < MOST_EXPANSIONS && value.includes("${") && value.length < LONGEST_VALUE; round += 1) {
    value = value.replace(/\$\{([^${}]*)\}/g, (whole, name: string) => {
      const filling = (Object.hasOwn(builtIn, name) ? builtIn[name] : propertyOf(module, name)) ?? whole;
      return filling.length < LONGEST_VALUE ? filling : whole;
    });
  }
  return value.includes("${") || value.length >= LONGEST_VALUE ? undefined : value;
}

export function propertyOf(
  { poms, settings }: Pick<MavenModule, "poms" | "settings">,
  name: string,
): string | undefined {
  if (settings.properties.has(name)) return settings.properties.get(name);
  for (const { properties } of poms) {
    const found = properties.find(({ values, profile }) => values.has(name) && activityOf(profile, settings) === "on");
    if (found) return found.values.get(name);
  }
  return name.startsWith("env.") ? process.env[name.slice("env.".length)] : settings.fallbacks.get(name);
}

/** Every declaration of a plugin that applies to a module, the nearest first. */
export function declarations(module: MavenModule, artifactId: string): Plugin[] {
  return module.poms.flatMap((pom, generation) =>
    pom.plugins.filter(
      (plugin) =>
        plugin.artifactId === artifactId && (generation === 0 || textAt(plugin.element, "inherited") !== "false"),
    ),
  );
}

export function declaresPlugin(module: MavenModule, artifactId: string): boolean {
  return declarations(module, artifactId).some(({ managed }) => !managed);
}

export interface PluginExecution {
  id: string;
  phase?: string;
  goals: string[];
  /** The profile that must be active for this execution to run. */
  profile?: Profile;
}

export function executionsOf(module: MavenModule, artifactId: string): PluginExecution[] {
  const all = declarations(module, artifactId);
  const running = all.filter(({ managed }) => !managed);
  if (running.length === 0) return [];
  const pluginProfile = running.every(({ profile }) => profile) ? running[0]?.profile : undefined;
  return all.flatMap(({ element, profile }) =>
    findAll(element, "executions", "execution").map((execution) => ({
      id: textAt(execution, "id") ?? "default",
      phase: interpolate(module, textAt(execution, "phase") ?? "") || undefined,
      goals: findAll(execution, "goals", "goal").map(({ text }) => text),
      profile: profile ?? pluginProfile,
    })),
  );
}

/** Every value that the POMs give a plugin's parameter, for the whole plugin or for any execution. */
export function parameterValues(module: MavenModule, artifactId: string, ...parameter: string[]): string[] {
  const configured = ({ element }: Plugin): Element[] => [element, ...findAll(element, "executions", "execution")];
  return declarations(module, artifactId)
    .flatMap(configured)
    .flatMap((element) => findAll(element, "configuration", ...parameter))
    .map(({ text }) => text);
}
