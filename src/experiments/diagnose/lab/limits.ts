// What ends the experiments: the user, the clock or the disk.
import { existsSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { describeError, errorCode } from "../../../system/errors.js";
import { Halt } from "../model.js";

const FULL_DISK_BYTES = 1 << 20;

export function watchLimits(watch: { deadline: number; signal?: AbortSignal }) {
  const timeout = AbortSignal.timeout(Math.max(0, Math.ceil(watch.deadline - Date.now())));
  const signal = AbortSignal.any([timeout, ...(watch.signal ? [watch.signal] : [])]);

  function haltIfOver(error?: unknown): void {
    if (watch.signal?.aborted) throw new Halt("Interrupted");
    if (timeout.aborted || Date.now() >= watch.deadline) throw new Halt("Time ran out", "Give it more time.");
    if (errorCode(error) === "ENOSPC" || isDiskFull())
      throw new Halt("The disk is full", "Make room, or set TMPDIR to a folder that has some.");
  }
  const halt = (what: string) => (error: unknown) => {
    haltIfOver(error);
    throw new Halt(`${what}: ${describeError(error)}`);
  };

  return { signal, haltIfOver, halt };
}

/** A build that cannot write fails in any number of ways. */
function isDiskFull(): boolean {
  if (!existsSync(tmpdir())) return false;
  const { bavail, bsize, blocks } = statfsSync(tmpdir());
  return blocks > 0 && bavail * bsize < FULL_DISK_BYTES;
}
