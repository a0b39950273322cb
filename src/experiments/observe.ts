import { rmSync } from "node:fs";
import type { Command } from "../model/command.js";
import { abnormalEnd, type Execution, type Run } from "../model/run.js";
import type { ObserveRequest, Observer, Progress, Project } from "../model/runner.js";
import { watchNamedReports } from "../readers/reports/named.js";
import type * as Processes from "../system/execute.js";
import { followFile } from "../system/follow.js";
import { makeScratchFolder } from "../system/scratch.js";
import { withNamedReports } from "./named-reports.js";

const POLL_MS = 200;

/** What a series of runs in one project share. */
export interface Session {
  project: Project;
  projectRoot: string;
  reportGlobs: string[];
  /** When to stop, as `Date.now()` counts. */
  deadline?: number;
  /** Stops the command. Its reason may name the signal to pass on. */
  signal?: AbortSignal;
  captureLogs?: boolean;
  onBytes?(bytes: Buffer): void;
  onProgress?(progress: Progress): void;
  onNotice?(text: string): void;
}

export type ObserveOptions = Partial<Pick<ObserveRequest, "target" | "keepTests" | "fresh" | "retries">>;

/** Runs one command under its runner's eyes. Every build that whyfail starts goes through here. */
export async function observe(session: Session, command: Command, options: ObserveOptions = {}): Promise<Run> {
  const { project, projectRoot, reportGlobs, captureLogs = false, onNotice = () => {} } = session;
  const { target, keepTests = false, fresh = false, retries = 0 } = options;
  let folder: string | undefined;
  const scratch = (): string => {
    folder ??= makeScratchFolder();
    return folder;
  };
  const request = { projectRoot, reportGlobs, keepTests, target, fresh, retries, captureLogs, scratch, onNotice };
  try {
    const readNamed = reportGlobs.length > 0 && !project.handles?.reports && (await watchNamedReports(request));
    const observer = await project.observe?.(command, request);
    if (!observer) throw new Error("no observer");
    // Loading node:child_process takes time that reading reports should not pay.
    const processes = await import("../system/execute.js");
    const execution = await watch(session, observer, processes);
    const own = await observer.finish(execution, processes.outputOf);
    const run = readNamed ? withNamedReports(own, await readNamed(command)) : own;
    return { ...run, invocation: run.invocation ?? { ...execution, command }, end: endOf(run, execution) };
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

async function watch(
  session: Session,
  observer: Observer,
  { execute, outputOf }: typeof Processes,
): Promise<Execution> {
  const { projectRoot, signal, deadline, onBytes, onProgress } = session;
  const { translate, beforeStop, oneStream } = observer;
  const events = observer.events && followFile(observer.events.path, observer.events.onLine);
  const poll = (): void => {
    events?.drain();
    if (observer.progress) onProgress?.(observer.progress());
  };
  const timer = setInterval(poll, POLL_MS);
  try {
    const execution = await execute(observer.command, projectRoot, {
      signal,
      deadline,
      oneStream,
      beforeStop: beforeStop && ((pids) => beforeStop(pids, outputOf)),
      onBytes: translate ? undefined : onBytes,
      onLine: translate
        ? (line, stream) => {
            const shown = translate(line, stream);
            if (shown) onBytes?.(Buffer.from(shown));
          }
        : observer.onLine,
    });
    poll();
    return execution;
  } finally {
    clearInterval(timer);
    events?.close();
  }
}

/** How a process died outweighs what its tool had time to say. */
function endOf({ end }: Run, { exitStatus, stoppedBy }: Execution): Run["end"] {
  const reason = stoppedBy ? "the command was stopped" : abnormalEnd(exitStatus);
  return reason ? { state: "cut_short", reason } : end;
}
