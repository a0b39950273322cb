// Attaches the runners' probes to a command, and starts it with them listening.
import type { Command } from "../model/command.js";
import type { Execution } from "../model/run.js";
import type { Attachment, AttachRequest, OnLine, Runner } from "../model/runner.js";
import type { Script } from "../scripts/calls.js";
import { errorCode } from "../system/errors.js";
import type * as Processes from "../system/execute.js";
import { type Follower, followFile } from "../system/follow.js";

const CANNOT_WRITE = ["ENOSPC", "EDQUOT", "EROFS", "EACCES", "ENOENT", "ENOTDIR"];

export interface StartOptions {
  projectRoot: string;
  /** When to stop the command, as a `Date.now()` time. */
  deadline?: number;
  /** Stops the command. Its reason may name the signal to pass on. */
  signal?: AbortSignal;
  /** Variables that the command must not inherit. */
  unset?: string[];
  onBytes?(bytes: Buffer): void;
}

/** Each probe attaches to the command as the probe before it left it. */
export async function attachProbes(
  runners: Runner[],
  { calls, isTool, claimedBy }: Script,
  request: AttachRequest,
  followers: Follower[],
): Promise<Attachment[]> {
  const named = runners.filter(({ name }) => claimedBy(name).length > 0);
  const probes: Attachment[] = [];
  // If every call is a known test tool, any other tool that starts was started by a test, and gets no probe.
  for (const attach of new Set((calls.every(isTool) ? named : runners).map((it) => it.attach))) {
    const target = named.some((it) => it.attach === attach) || named.length === 0 ? request.target : undefined;
    try {
      const probe = await attach?.(probes.at(-1)?.command ?? request.given, { ...request, target });
      if (probe?.events) followers.push(followFile(probe.events.path, probe.events.onLine));
      if (probe) probes.push(probe);
    } catch (error) {
      // If no file can be written, as on a full disk, the build runs without the probe and its console is read.
      if (!CANNOT_WRITE.includes(errorCode((error as Error).cause ?? error) ?? "")) throw error;
    }
  }
  return probes;
}

/** `onShown` gets each line that a person would see. */
export function startProbed(
  { projectRoot, signal, deadline, onBytes, unset }: StartOptions,
  command: Command,
  { calls }: Script,
  probes: Attachment[],
  { execute, outputOf }: typeof Processes,
  onShown: (line: string) => void,
): Promise<Execution> {
  const translate = probes.find((it) => it.translate)?.translate;
  const listeners = probes.flatMap(({ onLine }) => onLine ?? []);
  const onLine: OnLine = (line, stream) => {
    for (const listener of listeners) listener(line, stream);
    onShown(line);
  };
  const onTranslated: OnLine = (line, stream) => {
    const shown = translate?.(line, stream);
    if (!shown) return;
    onBytes?.(Buffer.from(shown));
    for (const it of shown.replace(/\n$/, "").split("\n")) onLine(it, stream);
  };
  // A variable without a value is left out of a process's environment.
  const env = {
    ...Object.fromEntries(unset?.map((name) => [name, undefined]) ?? []),
    ...command.env,
  } as Command["env"];
  return execute({ ...command, env }, projectRoot, {
    signal,
    deadline,
    // Only the order of the lines shows which make target printed them, so the streams must be joined.
    oneStream:
      probes.some(({ oneStream }) => oneStream) ||
      calls.filter(({ within }) => within.some((it) => it.failureLine)).length > 1,
    async beforeStop(pids) {
      await Promise.allSettled(probes.map((it) => it.beforeStop?.(pids, outputOf)));
    },
    onBytes: translate ? undefined : onBytes,
    onLine: translate ? onTranslated : onLine,
  });
}
