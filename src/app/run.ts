import { runInTurn, runTarget } from "../experiments/batches.js";
import type { Watch } from "../experiments/observe.js";
import { runWithRetries } from "../experiments/retry.js";
import type { Command } from "../model/command.js";
import type { Report } from "../model/report.js";
import type { Progress, Runner, Target } from "../model/runner.js";
import { openLogFile } from "../system/log-file.js";
import { type AnalysisOptions, conclude, readRequest } from "./analyze.js";
import { requireModule } from "./project.js";
import { runnersOfProject, usualCommands } from "./runners.js";

export interface RunOptions extends AnalysisOptions {
  /** The program and its arguments; no shell reads them. By default the project's test command. */
  command?: string[];
  /** How often to run a failed test again. */
  retry?: number;
  /** Stop the command after this many seconds. */
  maxTime?: number;
  /** Stops the command. The report says that it was interrupted. */
  signal?: AbortSignal;
  /** Receives the command's output as it comes. */
  onOutput?: (bytes: Uint8Array) => void;
}

/** The options that only whyfail's own CLI and MCP server set. */
export interface BuildOptions extends RunOptions {
  /** Replaces `command`, where a folder or variables are needed too. */
  start?: Command;
  /** Replaces `command` with a selection of the project's own tests. */
  target?: Target;
  /** The runner that runs `target`, or a runner set up with its own options. */
  runner?: Runner;
  /** Do not let a cached result stand in for a run. */
  fresh?: boolean;
  includeLogs?: boolean;
  onProgress?: (progress: Progress) => void;
  onNotice?: (text: string) => void;
}

/** Runs a build and explains it. The whole output is kept in the user's cache. */
export async function runBuild(options: BuildOptions = {}): Promise<Report> {
  const { signal, maxTime, onOutput, onNotice, onProgress, fresh, retry: retries = 0 } = options;
  const { projectRoot, reportGlobs, keepTests } = readRequest(options);
  const given = options.start ?? (options.command?.length ? { argv: options.command } : undefined);
  const { runner, target } = options;
  const commands = target ? [] : given ? [given] : usualCommands(projectRoot);
  if (options.module !== undefined) {
    const builder = runner ?? runnersOfProject(projectRoot)[0];
    requireModule(
      builder?.open(projectRoot, given && builder.claims(given, projectRoot) ? given : undefined).modules,
      options.module,
    );
  }

  const log = openLogFile(projectRoot);
  const session: Watch = {
    runner,
    projectRoot,
    reportGlobs,
    signal,
    deadline: maxTime ? Date.now() + maxTime * 1000 : undefined,
    captureLogs: options.includeLogs,
    onBytes(bytes) {
      log.write(bytes);
      onOutput?.(bytes);
    },
    onProgress,
    onNotice,
  };
  const running =
    runner && target
      ? runTarget(session, runner.open(projectRoot), target, { keepTests, fresh })
      : runInTurn(commands.map((it) => () => runWithRetries(session, it, { retries, keepTests, fresh })));
  const run = await running.finally(log.close);
  if (log.problem()) onNotice?.(`The full log could not be kept: ${log.problem()}.`);
  const report = conclude(run, options);
  return {
    ...report,
    detail: { ...report.detail, maxTime, endedAt: Date.now(), logPath: log.problem() ? undefined : log.path },
  };
}
