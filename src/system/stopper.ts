import { constants } from "node:os";
import treeKill from "tree-kill";
import type { Execution } from "../model/run.js";
import { unique } from "../text/order.js";
import { descendantsOf, signalIfAlive } from "./process-tree.js";

const MAX_TIME_STATUS = 124;
const GRACE_MS = 5000;

type Reason = NonNullable<Execution["stoppedBy"]>;

/** Stops a process and all that it started: first with a signal that they may handle, then by force. */
export function createStopper(pid: number) {
  let stopped: Execution | undefined;
  let isOver = false;
  let descendants: number[] = [];
  let graceTimer: NodeJS.Timeout | undefined;
  const isWindows = process.platform === "win32";
  const killAll = (): void => {
    if (!isWindows) for (const target of [-pid, ...descendants]) signalIfAlive(target, "SIGKILL");
  };
  /** From now on the command counts as stopped, however it ends. Returns its process IDs. */
  const mark = (stoppedBy: Reason, signal: NodeJS.Signals): number[] => {
    // The child's own status is not used, since the Erlang VM exits with 0 on SIGTERM.
    stopped ??= { stoppedBy, exitStatus: stoppedBy === "max-time" ? MAX_TIME_STATUS : signalStatus(signal) };
    if (!isWindows) descendants = unique([...descendants, ...descendantsOf(pid)]);
    return [pid, ...descendants];
  };
  return {
    mark,
    stop(stoppedBy: Reason, signal: NodeJS.Signals): void {
      if (graceTimer || isOver) return;
      mark(stoppedBy, signal);
      // Windows has neither groups nor signals. tree-kill is used only there, since elsewhere it needs `ps`.
      if (isWindows) treeKill(pid, (error) => error && signalIfAlive(pid, "SIGKILL"));
      else signalIfAlive(-pid, signal);
      graceTimer = setTimeout(killAll, GRACE_MS);
    },
    finish(): Execution | undefined {
      isOver = true;
      clearTimeout(graceTimer);
      if (stopped) killAll();
      return stopped;
    },
  };
}

export function signalName(reason: unknown): NodeJS.Signals {
  return typeof reason === "string" && Object.hasOwn(constants.signals, reason)
    ? (reason as NodeJS.Signals)
    : "SIGTERM";
}

export function signalStatus(signal: NodeJS.Signals): number {
  return 128 + constants.signals[signal];
}
