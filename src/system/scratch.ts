import { lstatSync, mkdtempSync, readlinkSync, realpathSync, rmSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { shortHash } from "../text/hash.js";
import { describeError, errorCode, NotStarted } from "./errors.js";
import { listFolder } from "./files.js";

/** A folder's name holds the ID of its machine and of its process. */
const NAME = /^whyfail-([\da-f]{6})-(\d+)-[A-Za-z\d]{6}$/;
const LONGEST_RUN_MS = 7 * 24 * 3600 * 1000;

let hasSwept = false;

/** A new private folder, by its real path. The caller removes it, or after a `kill -9` the next run does. */
export function makeScratchFolder(): string {
  try {
    return realpathSync.native(mkdtempSync(join(tmpdir(), `whyfail-${machineId()}-${process.pid}-`)));
  } catch (error) {
    throw new NotStarted(
      `cannot write to ${tmpdir()}: ${describeError(error)}`,
      "Set TMPDIR to a folder that you can write to.",
      { cause: error },
    );
  }
}

/** Containers may share a temporary folder and a host name, but each has process IDs of its own. */
function machineId(): string {
  let namespace = "";
  try {
    namespace = readlinkSync("/proc/self/ns/pid");
  } catch {
    // Only Linux has PID namespaces.
  }
  return shortHash(hostname() + namespace).slice(0, 6);
}

/** Removes the folders of runs that were killed. Once for each process is enough. */
export function removeAbandonedScratch(): void {
  if (hasSwept) return;
  hasSwept = true;
  const machine = machineId();
  for (const entry of listFolder(tmpdir())) {
    const [, itsMachine, pid] = NAME.exec(entry.name) ?? [];
    if (!pid || !entry.isDirectory()) continue;
    const path = join(tmpdir(), entry.name);
    try {
      const { uid, mtimeMs } = lstatSync(path);
      const isOver = itsMachine === machine ? !isRunning(Number(pid)) : Date.now() - mtimeMs > LONGEST_RUN_MS;
      if (isOver && uid === (process.getuid?.() ?? uid)) rmSync(path, { recursive: true, force: true });
    } catch {
      // A folder that cannot be removed does not affect this run.
    }
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== "ESRCH";
  }
}
