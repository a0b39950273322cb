import type { ChildProcess } from "node:child_process";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";
import spawn from "cross-spawn";
import type { Command } from "../model/command.js";
import type { Execution } from "../model/run.js";
import type { OnLine } from "../model/runner.js";
import { describeError, errorCode, NotStarted } from "./errors.js";
import { splitLines } from "./lines.js";
import { joinStreams } from "./one-stream.js";
import { removeAbandonedScratch } from "./scratch.js";
import { pauseAfterSmallWrites, withoutReadAhead } from "./small-writes.js";
import { createStopper, signalName, signalStatus } from "./stopper.js";
import { startWatchdog, type Watchdog } from "./watchdog.js";

// A daemon that the build left running may hold its output open for ever.
const DRAIN_MS = 1000;
const INSPECTION_MS = 5000;
const HELPER_MS = 60_000;

export interface ExecuteOptions {
  onBytes?: (bytes: Buffer) => void;
  onLine?: OnLine;
  /** stderr joins stdout, so that their lines keep their order. */
  oneStream?: boolean;
  /** Called at the deadline, to inspect the processes before they are stopped. */
  beforeStop?: (pids: number[]) => Promise<void>;
  /** Stops the command. Its reason may name the signal to pass on. */
  signal?: AbortSignal;
  /** When to stop the command, as a `Date.now()` time. */
  deadline?: number;
}

/** Runs a command without a shell. If it is stopped, every process that it started is ended too. */
export async function execute(command: Command, folder: string, options: ExecuteOptions): Promise<Execution> {
  removeAbandonedScratch();
  const watchdog = process.platform === "win32" ? undefined : startWatchdog();
  return executeWatched(command, folder, options, watchdog).finally(watchdog?.release);
}

async function executeWatched(
  command: Command,
  folder: string,
  options: ExecuteOptions,
  watchdog: Watchdog | undefined,
): Promise<Execution> {
  const { signal, deadline, beforeStop } = options;
  const cwd = resolve(folder, command.cwd ?? ".");
  // The build must not see whyfail's own token.
  const env = { ...process.env, WHYFAIL_GITHUB_TOKEN: undefined, ...command.env };
  const joined = options.oneStream ? joinStreams(command.argv[0] ?? "", cwd, env) : [];
  const [program = "", ...args] = [...joined, ...command.argv];
  const child = withoutReadAhead(() =>
    spawn(program, args, {
      cwd,
      env,
      stdio: ["ignore", "pipe", "pipe"],
      // A process group of its own lets one signal reach the forks too. On Windows, this would open a new console.
      detached: process.platform !== "win32",
    }),
  );
  if (child.pid === undefined) throw cannotStart(program, await new Promise((done) => child.once("error", done)));

  const { pid } = child;
  watchdog?.watch(pid);
  const stopper = createStopper(pid);
  const interrupt = (): void => stopper.stop("interrupt", signalName(signal?.reason));
  if (signal?.aborted) interrupt();
  signal?.addEventListener("abort", interrupt);
  const timeOut = async (): Promise<void> => {
    // Mark it as stopped first, since the inspection may end the command, as asking Go for its stacks does.
    const pids = stopper.mark("max-time", "SIGTERM");
    // An inspection that fails or hangs loses only its own evidence.
    const inspection = beforeStop?.(pids).catch(() => {});
    if (inspection) await Promise.race([inspection, sleep(INSPECTION_MS, undefined, { ref: false })]);
    stopper.stop("max-time", "SIGTERM");
  };
  const timer = deadline ? setTimeout(timeOut, deadline - Date.now()) : undefined;

  const [stdout, stderr] = [child.stdout, child.stderr] as [Readable, Readable];
  const drained = Promise.all([forward(stdout, "stdout", options), forward(stderr, "stderr", options)]);
  // Only with one pipe, since a pause would mix up the order of the lines of two.
  if (joined.length > 0) pauseAfterSmallWrites(stdout);
  const exitStatus = await exitStatusOf(child, program).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener("abort", interrupt);
  });
  const stopped = stopper.finish();
  const drainTimer = setTimeout(() => {
    // Wait for one more poll, so that output already in the pipe is read even if this process was held up.
    setImmediate(() => {
      stdout.destroy();
      stderr.destroy();
    });
  }, DRAIN_MS);
  await drained;
  clearTimeout(drainTimer);
  return stopped ?? { exitStatus };
}

function forward(stream: Readable, name: "stdout" | "stderr", { onBytes, onLine }: ExecuteOptions): Promise<void> {
  const decoder = new StringDecoder();
  const lines = splitLines((line) => onLine?.(line, name));
  stream.on("data", (bytes: Buffer) => {
    onBytes?.(bytes);
    lines.write(decoder.write(bytes));
  });
  return new Promise((done) =>
    stream.once("close", () => {
      lines.end();
      done();
    }),
  );
}

function exitStatusOf(child: ChildProcess, program: string): Promise<number> {
  return new Promise((done, fail) => {
    child.once("exit", (code, signal) => done(code ?? signalStatus(signalName(signal))));
    // On Windows, cmd starts first, and only then fails to find the program.
    child.once("error", (error) => fail(cannotStart(program, error)));
  });
}

function cannotStart(program: string, error: unknown): NotStarted {
  if (errorCode(error) === "ENOENT") {
    const isShellLine = /^[\w./=-]+\s/.test(program);
    const hint = isShellLine
      ? "whyfail starts no shell. Give each word apart, or use: whyfail run -- sh -c 'LINE'"
      : `Install ${program}, or put its folder on PATH.`;
    return new NotStarted(`cannot find ${program}`, hint);
  }
  return new NotStarted(`cannot start ${program}: ${describeError(error)}`, `Check that ${program} is executable.`);
}

/** Runs a helper, such as a tool that dumps a process's threads, and keeps all that it prints. */
export async function outputOf(command: Command, folder: string): Promise<{ exitStatus: number; lines: string[] }> {
  const lines: string[] = [];
  const deadline = Date.now() + HELPER_MS;
  const { exitStatus } = await execute(command, folder, { deadline, onLine: (line) => lines.push(line) });
  return { exitStatus, lines };
}
