import { join } from "node:path";
import { foldersUp, statOf } from "../../../system/files.js";
import { homeFolder } from "../../../system/home.js";
import { readSource } from "../../../system/read-text.js";
import { type CommandLine, parseArguments } from "../command-line.js";
import type { Profile } from "./pom.js";

/** The inputs of a build that come from outside its POMs. */
export interface Settings {
  /** From `-D` and `.mvn/maven.config`. These override the POMs' properties. */
  properties: Map<string, string>;
  /** Properties that Maven or its JVM defines. The POMs' properties override these. */
  fallbacks: Map<string, string>;
  /** As `-P` names them. A profile that is turned off starts with `!` or `-`. */
  profiles: string[];
  /** The folder that holds `.mvn`. */
  topFolder: string;
}

export function readSettings(projectRoot: string, pomFolder: string, commandLine: CommandLine): Settings {
  const topFolder = foldersUp(pomFolder).find((folder) => statOf(join(folder, ".mvn"))?.isDirectory()) ?? pomFolder;
  const [config, jvm] = ["maven.config", "jvm.config"].map((name) =>
    parseArguments(argumentsIn(join(topFolder, ".mvn", name))),
  ) as [CommandLine, CommandLine];
  const builtIn = {
    "maven.multiModuleProjectDirectory": topFolder,
    "session.rootDirectory": topFolder,
    "project.rootDirectory": topFolder,
    "session.topDirectory": pomFolder,
    "session.executionRootDirectory": pomFolder,
    "user.dir": projectRoot,
    "user.home": homeFolder(),
  };
  return {
    properties: new Map([...config.properties, ...commandLine.properties]),
    fallbacks: new Map([...Object.entries(builtIn), ...jvm.properties]),
    profiles: [...config.profiles, ...commandLine.profiles],
    topFolder,
  };
}

/**
 * Before Maven 3.9, any white space separates arguments. Since then each line is one argument, and may hold spaces:
 * https://github.com/apache/maven/blob/maven-3.9.11/maven-embedder/src/main/java/org/apache/maven/cli/MavenCli.java#L384
 */
function argumentsIn(path: string): string[] {
  return readSource(path)
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith("#"))
    .flatMap((line) => (/^-D[^\s=]+=(?!.*\s-)/.test(line) ? [line] : line.split(/\s+/)));
}

/** `maybe` is for a profile that depends on the machine: its JDK, system, files or environment. */
export function activityOf(profile: Profile | undefined, settings: Settings): "on" | "off" | "maybe" {
  if (!profile) return "on";
  const { id, byDefault, property, dependsOnMachine } = profile;
  const isNamed = (...marks: string[]): boolean => marks.some((mark) => settings.profiles.includes(mark + id));
  if (isNamed("!", "-")) return "off";
  if (isNamed("", "+", "?") || byDefault) return "on";
  if (property?.name.includes("env.")) return "maybe";
  if (property && !holds(property, settings.properties)) return "off";
  if (dependsOnMachine) return "maybe";
  return property ? "on" : "off";
}

function holds({ name, value }: { name: string; value?: string }, properties: Map<string, string>): boolean {
  const actual = properties.get(name.replace(/^!/, ""));
  if (value === undefined) return name.startsWith("!") === (actual === undefined);
  return value.startsWith("!") ? actual !== value.slice(1) : actual === value;
}
