// Finds the Maven or Gradle builds that a script ran. No probe reaches them, so they are told apart by their output.
import { join, posix } from "node:path";
import type { Command } from "../../model/command.js";
import type { AttachRequest, BuildLog } from "../../model/runner.js";
import type { Call } from "../../model/script.js";
import { statOf } from "../../system/files.js";
import { unique } from "../../text/order.js";
import { baseName, slashes } from "../../text/paths.js";

export interface BuildTool<Log> {
  marks: BuildLog;
  /** A build's last line. It must match without a prefix, which marks a build nested in another. */
  lastLine: RegExp;
  claims(command: Command): boolean;
  isProject(folder: string): boolean;
  openLog(): { add(line: string): void; finish(): Log };
}

export interface ScriptBuild<Log> {
  /** Relative to the project. */
  cwd: string;
  /** Missing if the script could not be read that far. */
  call?: Call;
  log: Log;
  /** Whether it printed anything. A quiet build that passes does not, so only its reports show that it ran. */
  isSeen: boolean;
  /** Whether a file was written during this build, and not during another in the same folder. */
  isOwn(path: string): boolean;
}

interface Part<Log> {
  scanner: ReturnType<BuildTool<Log>["openLog"]>;
  isSeen?: boolean;
  /** It printed more than errors, so it did not run with `--quiet`. */
  isVerbose?: boolean;
  /** A path of the project that it printed. */
  path?: string;
  endedAt?: number;
}

const MOST_BUILDS = 50;

export function watchBuilds<Log>(tool: BuildTool<Log>, { projectRoot, calls }: AttachRequest) {
  const own = calls.filter((it) => it.argv.length > 0 && tool.claims(it));
  const prefix = `${slashes(projectRoot)}/`;
  const parts: Part<Log>[] = [{ scanner: tool.openLog() }];
  const cwdOf = ({ cwd = "." }: Call): string => cwd;
  /** The folders in which a build is expected, so that their old reports can be recorded first. */
  const folders = own.length > 0 ? unique(own.map(cwdOf)) : tool.isProject(projectRoot) ? ["."] : [];

  function add(line: string): void {
    const part = parts.at(-1) as Part<Log>;
    part.scanner.add(line);
    if (!part.isSeen && tool.marks.landmark.test(line)) {
      part.isSeen = true;
      part.isVerbose = !tool.marks.failure.test(line) && !line.includes("ERROR");
    }
    if (!part.isSeen) return;
    if (!part.path && line.includes(prefix)) part.path = /^[^\s:'"]*/.exec(line.split(prefix)[1] ?? "")?.[0];
    if (!tool.lastLine.test(line) || parts.length >= MOST_BUILDS) return;
    part.endedAt = Date.now();
    parts.push({ scanner: tool.openLog() });
  }

  /** The outermost folder above this path that has a build file. */
  function folderOf(path = ""): string | undefined {
    const names = path.split("/");
    const onTheWay = names.map((_, at) => posix.join(".", ...names.slice(0, at)));
    return onTheWay.find((it) => !it.includes("..") && tool.isProject(join(projectRoot, it)));
  }

  /**
   * Builds come in the order of their calls. A failure among several quiet calls is given to the last, which usually
   * does most.
   */
  function callOf({ path, isVerbose }: Part<Log>, after: Call | undefined): Call | undefined {
    const holding = folders
      .filter((it) => it === "." || path?.startsWith(`${it}/`))
      .sort((a, b) => b.length - a.length);
    const there = own.filter((it) => !path || holding.length === 0 || cwdOf(it) === holding[0]);
    const later = there.filter((it) => !after || own.indexOf(it) > own.indexOf(after));
    const isQuiet = ({ argv }: Call): boolean => argv.includes("-q") || argv.includes("--quiet");
    return (isVerbose ? later.find((it) => !isQuiet(it)) : later.findLast(isQuiet)) ?? later[0] ?? there.at(-1);
  }

  function finish(): ScriptBuild<Log>[] {
    const builds: (ScriptBuild<Log> & { endedAt: number })[] = [];
    for (const part of parts.filter(({ isSeen }) => isSeen)) {
      const call = callOf(part, builds.at(-1)?.call);
      const cwd = call ? cwdOf(call) : (folders[0] ?? folderOf(part.path));
      if (cwd === undefined) continue;
      const since = builds.findLast((it) => it.cwd === cwd)?.endedAt ?? 0;
      const { endedAt = Number.POSITIVE_INFINITY } = part;
      const isOwn = (path: string): boolean => {
        const at = statOf(path)?.ctimeMs ?? 0;
        return at > since && (at <= endedAt + 1 || builds.findLast((it) => it.cwd === cwd)?.isOwn === isOwn);
      };
      builds.push({ cwd, call, log: part.scanner.finish(), isSeen: true, isOwn, endedAt });
    }
    const silent = folders.filter((cwd) => !builds.some((it) => it.cwd === cwd));
    return [
      ...builds,
      ...silent.map((cwd) => {
        const call = own.findLast((it) => cwdOf(it) === cwd);
        return { cwd, call, log: tool.openLog().finish(), isSeen: false, isOwn: () => true };
      }),
    ];
  }

  /** The call of each build that is expected. It is `undefined` where only a build file suggests one. */
  const expected = own.length > 0 ? own : folders.map(() => undefined);
  return { calls: own, expected, add, finish };
}

/** How many words start a build tool: 1 for `./mvnw`, 2 for `sh ./mvnw`, or 0 if the command is not that tool. */
export function wrapperLength([first = "", second = ""]: string[], program: RegExp): number {
  if (program.test(baseName(first))) return 1;
  return /^(?:ba)?sh$/.test(first) && program.test(baseName(second)) && !/\s/.test(second) ? 2 : 0;
}
