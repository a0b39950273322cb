// Where a module keeps its sources, and where it builds.
import { resolve } from "node:path";
import { textAt } from "../../../readers/xml/tree.js";
import { unique } from "../../../text/order.js";
import { slashes } from "../../../text/paths.js";
import { PLUGINS, type TestPlugin } from "../plugins.js";
import { interpolate, type MavenModule, parameterValues } from "./module.js";

const LANGUAGES = ["java", "kotlin", "groovy", "scala"];

/** The module's build folder, and any that a profile names. */
export function buildFolders(module: MavenModule): string[] {
  const paths = buildPaths(module, "directory", "target").map((path) => interpolate(module, path) ?? "target");
  return unique(paths.map((path) => resolve(module.folder, slashes(path))));
}

/** Makes configured paths absolute, once for each build folder, since a path may refer to that folder. */
export function resolvePaths(module: MavenModule, paths: string[]): string[] {
  if (paths.length === 0) return [];
  return buildFolders(module).flatMap((build) =>
    paths.flatMap((path) => {
      const filled = interpolate(module, path, { "project.build.directory": build });
      return filled ? [resolve(module.folder, slashes(filled))] : [];
    }),
  );
}

export function customReportFolders(module: MavenModule, plugin: TestPlugin): string[] {
  return resolvePaths(module, parameterValues(module, PLUGINS[plugin].artifactId, "reportsDirectory"));
}

export function testSourceFolders(module: MavenModule): string[] {
  const usual = ["test", "it", "integration-test"].flatMap((set) =>
    LANGUAGES.map((language) => `src/${set}/${language}`),
  );
  return unique(resolvePaths(module, [...buildPaths(module, "testSourceDirectory", "src/test/java"), ...usual]));
}

export function mainSourceFolders(module: MavenModule): string[] {
  const added = parameterValues(module, "build-helper-maven-plugin", "sources", "source");
  const usual = LANGUAGES.map((language) => `src/main/${language}`);
  return unique(resolvePaths(module, [...buildPaths(module, "sourceDirectory", "src/main/java"), ...usual, ...added]));
}

function buildPaths(module: MavenModule, name: string, byDefault: string): string[] {
  const builds = module.poms.flatMap(({ builds }) => builds);
  const values = (inProfile: boolean): string[] =>
    builds.flatMap(({ element, profile }) => (Boolean(profile) === inProfile && textAt(element, name)) || []);
  return [values(false)[0] ?? byDefault, ...values(true)];
}
