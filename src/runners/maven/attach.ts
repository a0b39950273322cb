// Watches a Maven build as it runs. Its log and reports are read as a whole, so each build is one `result` event.

import { join, resolve } from "node:path";
import type { Command } from "../../model/command.js";
import type { Execution } from "../../model/run.js";
import type { Attachment, AttachRequest, Progress } from "../../model/runner.js";
import { exactCommand } from "../../model/script.js";
import { type ScriptBuild, watchBuilds } from "../../readers/jvm/builds.js";
import { watchFiles, writtenFromNowOn } from "../../readers/reports/freshness.js";
import { isFile } from "../../system/files.js";
import { readFileLines } from "../../system/lines.js";
import { commandLineOf, isMavenCommand } from "./command-line.js";
import { flagsAgainstCaches } from "./fresh.js";
import { BUILD_LOG } from "./log/line.js";
import type { MavenLog } from "./log/maven-log.js";
import { createLogScanner } from "./log/scan.js";
import { numberTests, seedIn } from "./order.js";
import { TEST_PLUGINS } from "./plugins.js";
import { readReactor } from "./project/reactor.js";
import { limitCommands } from "./publishing/run.js";
import { findBuildFiles, readMavenBuild } from "./read.js";
import { type Build, mavenCommand } from "./reproduce.js";
import { addArguments } from "./test-arguments.js";
import { dumpThreads } from "./thread-dump.js";
import { unfinishedTests } from "./unfinished.js";

/** `[INFO] BUILD SUCCESS`, or `[ERROR] [Help 1] http://cwiki.apache.org/…` */
const LAST_LINE = /^\[INFO\] BUILD SUCCESS$|^\[ERROR\] \[Help 1\] http/;

export function isMavenProject(folder: string): boolean {
  return isFile(join(folder, "pom.xml"));
}

export function buildOf(projectRoot: string, command: Command | undefined): Build {
  const commandLine = commandLineOf(command, projectRoot);
  return { reactor: readReactor(projectRoot, commandLine), commandLine };
}

export async function attachMaven(command: Command, request: AttachRequest): Promise<Attachment> {
  const { projectRoot, reportGlobs, given, retries } = request;
  const isDirect = isMavenCommand(given.argv);
  let threads: string[] = [];
  let seed: number | undefined;
  let progress: Progress = { tests: 0 };
  const openLog = () => createLogScanner((latest) => (progress = latest));
  const claims = ({ argv }: Command): boolean => isMavenCommand(argv);
  const builds = watchBuilds(
    { marks: BUILD_LOG, lastLine: LAST_LINE, claims, isProject: isMavenProject, openLog },
    request,
  );
  const direct = isDirect ? { build: buildOf(projectRoot, given), scanner: openLog() } : undefined;

  const expected = direct ? [direct.build] : builds.expected.map((it) => buildOf(projectRoot, it));
  const filesOf = async ({ reactor }: Build): Promise<string[]> => {
    const { reports, logs, dumps } = await findBuildFiles(reactor, reportGlobs);
    return [...reports, ...logs, ...dumps].map(({ path }) => path);
  };
  const isWritten = writtenFromNowOn();
  const isFresh = expected.length > 0 ? watchFiles((await Promise.all(expected.map(filesOf))).flat()) : isWritten;

  async function report(build: Build, seen: Omit<ScriptBuild<MavenLog>, "cwd">, execution: Execution): Promise<void> {
    const { call, isSeen, isOwn } = seen;
    const isNew = (path: string): boolean => isFresh(path) && isOwn(path);
    const log = withLogFile(build, projectRoot, isWritten) ?? seen.log;
    const run = await readMavenBuild(request, {
      build,
      log,
      isFresh: isNew,
      exitStatus: direct && execution.exitStatus,
    });
    if (!isSeen && !log.isRecognised && !(await filesOf(build)).some(isNew)) return;
    const own = direct ? given : exactCommand(call);
    for (const failure of run.failures) failure.reproduce ??= own ?? given;
    if (execution.stoppedBy && !log.outcome) run.unfinished = unfinishedTests(build, log, threads);
    numberTests(run, log);
    addArguments(run);
    limitCommands(run, build.reactor, log, given);
    const opening = { call, cwd: build.commandLine.cwd, seed, readsReports: true };
    // If a script hides how it starts Maven, the project's usual command is shown instead.
    const usual = call ? undefined : mavenCommand(build, undefined, ["verify"]);
    request.openStep({ tool: "maven", source: "probe", command: direct ? given : usual, ...opening })({
      type: "result",
      run: { ...run, seed },
    });
  }

  const reruns = retries > 0 ? TEST_PLUGINS.map((it) => `-D${it}.rerunFailingTestsCount=${retries}`) : [];
  const flags = [...reruns, ...(request.fresh ? expected.flatMap(({ reactor }) => flagsAgainstCaches(reactor)) : [])];
  // Plugins read a system property like a `-D`, and MAVEN_OPTS reaches Maven through any script.
  const MAVEN_OPTS = [command.env?.MAVEN_OPTS ?? process.env.MAVEN_OPTS ?? [], flags].flat().join(" ");
  const env = flags.length > 0 && expected.length > 0 ? { ...command.env, MAVEN_OPTS } : command.env;
  return {
    command: direct ? { ...command, argv: [...command.argv, ...flags] } : { ...command, env },
    onLine(line) {
      seed ??= seedIn(line);
      (direct?.scanner ?? builds).add(line);
    },
    async beforeStop(pids, outputOf) {
      if (expected.length > 0) threads = await dumpThreads(pids, outputOf, projectRoot);
    },
    progress: () => progress,
    async finish(execution) {
      if (direct)
        return report(direct.build, { log: direct.scanner.finish(), isSeen: true, isOwn: () => true }, execution);
      for (const it of builds.finish())
        await report(buildOf(projectRoot, it.call ?? { argv: [], cwd: it.cwd }), it, execution);
    },
  };
}

/** Reads the file of `-l`, since that option takes the whole log away from the console. */
function withLogFile(
  { commandLine: { cwd = ".", logFile } }: Build,
  projectRoot: string,
  isWritten: (path: string) => boolean,
): MavenLog | undefined {
  const path = logFile && resolve(projectRoot, cwd, logFile);
  if (!path || !isFile(path) || !isWritten(path)) return undefined;
  const scanner = createLogScanner();
  readFileLines(path, scanner.add);
  return scanner.finish();
}
