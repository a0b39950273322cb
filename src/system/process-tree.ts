import { readFileSync } from "node:fs";
import { listFolder } from "./files.js";

/** Every process below `pid`. A signal to the group is not enough, since Erlang starts its children in new sessions. */
export function descendantsOf(pid: number): number[] {
  const parents = process.platform === "linux" ? parentsFromProc() : parentsFromPs();
  const found = [pid];
  for (const parent of found) {
    for (const [child, itsParent] of parents) if (itsParent === parent && !found.includes(child)) found.push(child);
  }
  return found.slice(1);
}

// Reads /proc, since slim containers have no `ps`.
function parentsFromProc(): [number, number][] {
  return listFolder("/proc").flatMap(({ name }): [number, number][] => {
    if (!/^\d+$/.test(name)) return [];
    try {
      const stat = readFileSync(`/proc/${name}/stat`, "latin1");
      return [[Number(name), Number(stat.slice(stat.lastIndexOf(")")).split(" ")[2])]];
    } catch {
      return [];
    }
  });
}

function parentsFromPs(): [number, number][] {
  // Loaded late, since runners import this file and `why` should not wait for node:child_process.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const table = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" }).stdout ?? "";
  return [...table.matchAll(/(\d+) +(\d+)/g)].map(([, pid, parent]) => [Number(pid), Number(parent)]);
}

/** Signals a process, or with a negative number a group, that may have ended already. */
export function signalIfAlive(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // The process has already ended.
  }
}
