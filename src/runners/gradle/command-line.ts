import { join, posix } from "node:path";
import type { Command } from "../../model/command.js";
import { wrapperLength } from "../../readers/jvm/builds.js";
import { secretOfWord } from "../../redaction/secrets.js";
import { isFile, projectPath, statOf } from "../../system/files.js";
import { isAbsoluteAnywhere } from "../../text/paths.js";

/** The parts of a Gradle command that a reproduction keeps. */
export interface CommandLine extends Pick<Command, "cwd" | "env"> {
  launcher: string[];
  /** The options that affect what is built, and how. */
  options: string[];
  /** Each task's name, followed by its own options. */
  tasks: [name: string, ...options: string[]][];
  excluded: string[];
  /** The value of `-p`. */
  folder?: string;
  continues?: boolean;
}

const SHORT_NAMES: Record<string, string> = {
  "--project-prop": "-P",
  "--system-prop": "-D",
  "--init-script": "-I",
  "--gradle-user-home": "-g",
  "--project-dir": "-p",
  "--build-file": "-b",
  "--settings-file": "-c",
  "--exclude-task": "-x",
  "--dependency-verification": "-F",
  "--write-verification-metadata": "-M",
};
const KEPT_WITH_VALUE = ["-P", "-D", "-I", "-g", "-b", "-c", "-F", "--include-build", "--project-cache-dir"];
const TAKES_VALUE = [
  ...KEPT_WITH_VALUE,
  ...["-p", "-x", "-M", "--console", "--max-workers", "--priority", "--update-locks"],
  ...["--warning-mode", "--configuration-cache-problems"],
];
const KEPT_FLAG = /^--(?:offline|(?:no-)?(?:daemon|configuration-cache|configure-on-demand|build-cache))$/;
/** Gradle's other flags. Any flag that is not listed belongs to the task before it. */
const DROPPED_FLAG =
  /^-\w$|^--(?:no-)?(?:continue|continuous|parallel|scan|profile|(?:full-)?stacktrace|quiet|warn|info|debug|dry-run|rerun-tasks|rebuild|refresh-\w+|write-locks|watch-fs|problems-report|export-keys)$/;
/** Options of the test task that take no value, so that the next word is a task. */
const TASK_FLAG = /^--(?:no-)?(?:rerun|fail-fast|debug-jvm|test-dry-run)$/;

/** The number of words that start Gradle, or 0 if the command is not Gradle. */
export function launcherLength(argv: string[]): number {
  return wrapperLength(argv, /^gradlew?(?:\.bat|\.cmd|\.exe)?$/i);
}

export function isGradle({ argv }: Command): boolean {
  return launcherLength(argv) > 0;
}

/** The build's root folder, relative to the project. */
export function topFolderOf({ cwd = ".", folder = "." }: CommandLine): string {
  return isAbsoluteAnywhere(folder) ? folder : posix.join(cwd, folder);
}

/** A command that is not Gradle itself gives the project's usual launcher, and nothing else. */
export function commandLineOf(command: Command | undefined, projectRoot: string): CommandLine {
  const length = launcherLength(command?.argv ?? []);
  const cwd = command?.cwd === "." ? undefined : command?.cwd;
  const folder = join(projectRoot, cwd ?? ".");
  if (!command || length === 0) return { cwd, launcher: usualLauncher(folder), options: [], tasks: [], excluded: [] };
  const local = (path: string): string => (path.startsWith(`${folder}/`) ? `./${projectPath(folder, path)}` : path);
  const line: CommandLine = {
    cwd,
    env: command.env,
    launcher: command.argv.slice(0, length).map(local),
    options: [],
    tasks: [],
    excluded: [],
  };
  const words = command.argv.slice(length);
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [, name = word, attached] = /^(-[A-Za-z])=?(.+)$/s.exec(word) ?? /^(--[\w-]+)=(.*)$/s.exec(word) ?? [];
    const option = SHORT_NAMES[name] ?? name;
    if (!word.startsWith("-")) line.tasks.push([word]);
    else if (TAKES_VALUE.includes(option)) addOption(line, option, local(attached ?? words.shift() ?? ""));
    else if (KEPT_FLAG.test(word)) line.options.push(word);
    else if (DROPPED_FLAG.test(option)) line.continues ||= word === "--continue";
    else {
      const hasValue = attached === undefined && !TASK_FLAG.test(word) && words[0]?.startsWith("-") === false;
      line.tasks.at(-1)?.push(word, ...words.splice(0, hasValue ? 1 : 0));
    }
  }
  return line;
}

function addOption(line: CommandLine, option: string, value: string): void {
  if (option === "-x") line.excluded.push(value);
  else if (option === "-p") line.folder = value;
  else if (option === "-P" || option === "-D") line.options.push(...(secretOfWord(value) ? [] : [option + value]));
  else if (KEPT_WITH_VALUE.includes(option)) line.options.push(option, value);
}

function usualLauncher(projectRoot: string): string[] {
  if (process.platform === "win32") return isFile(join(projectRoot, "gradlew.bat")) ? ["./gradlew.bat"] : ["gradle"];
  const wrapper = statOf(join(projectRoot, "gradlew"));
  if (!wrapper) return ["gradle"];
  // A wrapper that was committed from Windows has no permission to run.
  return wrapper.mode & 0o111 ? ["./gradlew"] : ["sh", "./gradlew"];
}
