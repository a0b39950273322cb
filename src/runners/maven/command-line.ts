import { join } from "node:path";
import type { Command } from "../../model/command.js";
import { wrapperLength } from "../../readers/jvm/builds.js";
import { secretOfWord } from "../../redaction/secrets.js";
import { projectPath, statOf } from "../../system/files.js";

/** The parts of the user's Maven command that a command to reproduce keeps. */
export interface CommandLine extends Pick<Command, "cwd" | "env"> {
  launcher: string[];
  options: string[];
  profiles: string[];
  goals: string[];
  /** Every `-D`, including those that `options` leaves out. */
  properties: Map<string, string>;
  /** `-pl`, `-am`, `-amd` and `-N`, as typed. */
  projects: string[];
  /** The value of `-f`. */
  pomFile?: string;
  /** The value of `-l`, which takes the whole log away from the console. */
  logFile?: string;
}

const LONG_NAMES: Record<string, string> = {
  "--activate-profiles": "-P",
  "--define": "-D",
  "--settings": "-s",
  "--global-settings": "-gs",
  "--toolchains": "-t",
  "--global-toolchains": "-gt",
  "--file": "-f",
  "--offline": "-o",
  "--no-snapshot-updates": "-nsu",
  "--projects": "-pl",
  "--also-make": "-am",
  "--also-make-dependents": "-amd",
  "--non-recursive": "-N",
  "--resume-from": "-rf",
  "--threads": "-T",
  "--log-file": "-l",
  "--builder": "-b",
  "--fail-on-severity": "-fos",
};
const KEPT_FLAGS = ["-o", "-nsu"];
const KEPT_PATHS = ["-s", "-gs", "-t", "-gt", "-f"];
const TAKES_VALUE = [...KEPT_PATHS, "-P", "-D", "-pl", "-rf", "-T", "-l", "-b", "-fos"];
// These properties select tests, which the new command does itself, or would let a failing build pass.
const DROPPED_PROPERTY =
  /^(?:test|it\.test|(?:\w+\.)?failIfNo(?:Specified)?Tests|maven\.test\.failure\.ignore|style\.color)(?:=|$)/;

export function isMavenCommand(command: string[]): boolean {
  return launcherLength(command) > 0;
}

export function launcherLength(command: string[]): number {
  return wrapperLength(command, /^mvn[wd]?(?:\.cmd|\.bat|\.exe|\.sh)?$/i);
}

/** For a command that is not Maven itself, such as a script, this gives the project's defaults. */
export function commandLineOf(command: Command | undefined, projectRoot: string): CommandLine {
  const cwd = command?.cwd === "." ? undefined : command?.cwd;
  const folder = join(projectRoot, cwd ?? ".");
  return command && isMavenCommand(command.argv)
    ? { ...parseCommandLine(command.argv, folder), cwd, env: command.env }
    : { ...defaultCommandLine(folder), cwd };
}

function defaultCommandLine(projectRoot: string): CommandLine {
  return { ...parseArguments([]), launcher: defaultLauncher(projectRoot) };
}

function defaultLauncher(projectRoot: string): string[] {
  const name = process.platform === "win32" ? "mvnw.cmd" : "mvnw";
  const wrapper = statOf(join(projectRoot, name));
  if (!wrapper?.isFile()) return ["mvn"];
  // A wrapper that was committed from Windows has no permission to run.
  return name === "mvnw" && !(wrapper.mode & 0o111) ? ["sh", "./mvnw"] : [`./${name}`];
}

function parseCommandLine(command: string[], projectRoot: string): CommandLine {
  const local = (path: string, prefix = ""): string =>
    path.startsWith(`${projectRoot}/`) ? prefix + projectPath(projectRoot, path) : path;
  const launcher = command.slice(0, launcherLength(command)).map((word) => local(word, "./"));
  return { ...parseArguments(command.slice(launcher.length), local), launcher };
}

/** An option with its value, or a goal, whose `option` is empty. */
export interface Argument {
  option: string;
  value: string;
  words: string[];
}

export function splitArguments(all: string[]): Argument[] {
  const found: Argument[] = [];
  const rest = [...all];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [option, attached] = word.startsWith("-") ? splitOption(word) : ["", word];
    const next = attached === undefined && TAKES_VALUE.includes(option) ? rest.splice(0, 1) : [];
    found.push({ option, value: attached ?? next[0] ?? "", words: [word, ...next] });
  }
  return found;
}

export function parseArguments(all: string[], local = (path: string): string => path): CommandLine {
  const line: CommandLine = { launcher: [], options: [], profiles: [], goals: [], properties: new Map(), projects: [] };
  for (const { option, value, words } of splitArguments(all)) {
    if (option === "") line.goals.push(value);
    else if (["-pl", "-am", "-amd", "-N"].includes(option)) line.projects.push(...words);
    else if (option === "-P") line.profiles.push(...value.split(","));
    else if (option === "-D" && !DROPPED_PROPERTY.test(value) && !secretOfWord(value)) line.options.push(`-D${value}`);
    else if (KEPT_PATHS.includes(option)) line.options.push(option, local(value));
    else if (KEPT_FLAGS.includes(option)) line.options.push(option);
    if (option === "-f") line.pomFile = value;
    if (option === "-l") line.logFile = value;
    const [, name, given = "true"] = (option === "-D" && /^([^=]+)(?:=(.*))?$/s.exec(value)) || [];
    if (name) line.properties.set(name, given);
  }
  return line;
}

function splitOption(word: string): [option: string, attached?: string] {
  const [, option, attached] =
    /^(-[DPT])(.+)$/s.exec(word) ?? /^(--?[\w-]+)=(.*)$/s.exec(word) ?? /^(-[sf])(.+\.xml)$/.exec(word) ?? [];
  return [LONG_NAMES[option ?? word] ?? option ?? word, attached];
}
