import { readFileSync } from "node:fs";

/** A process that has ended and was not yet collected is not. */
export function isAlive(pid) {
  try {
    return process.kill(pid, 0) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
