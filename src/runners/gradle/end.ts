// Decides whether a build ran all of its tasks, and the state of each module.
import type { Module } from "../../model/report.js";
import type { End, Failure } from "../../model/run.js";
import { plural } from "../../text/clean.js";
import { groupBy } from "../../text/order.js";
import type { Build } from "./build.js";
import type { GradleLog } from "./log/scan.js";
import type { Task } from "./tasks.js";

const GO_ON = "Gradle stops at the first task that fails; add --continue";

/** `isPlanned` means that the probe reported every task, including those that never ran. */
export function endOfBuild(build: Build, log: GradleLog | undefined, failures: Failure[], isPlanned: boolean): End {
  const tasks = [...build.tasks.values()];
  const cutShort = (reason: string): End => ({ state: "cut_short", reason });
  if (failures.some(({ failureKind }) => failureKind === "crash"))
    return cutShort("a test JVM ended before its tests did");
  if (failures.some(({ failureKind }) => failureKind === "timeout")) return cutShort("a task exceeded its timeout");
  const failed = tasks.filter(({ outcome }) => outcome === "failed");
  if (failed.some(({ failsFast }) => failsFast)) return cutShort("--fail-fast stops at a failure; leave it out");
  if (failed.length === 0) {
    if (log?.outcome === "failed") return cutShort("the build failed before its tasks had run");
    if (!isPlanned && log?.tasks.size && !log.outcome) return cutShort("the log ends before Gradle's result");
    return { state: isPlanned || log?.outcome ? "finished" : "unknown" };
  }
  if (!isPlanned) return log?.wentOn || build.line.continues ? { state: "unknown" } : cutShort(GO_ON);
  const left = tasks.filter(isLeftUndone);
  if (left.length === 0) return { state: "finished" };
  const advice = build.line.continues ? "they depend on one that failed" : GO_ON;
  return cutShort(`${plural(left.length, "task")} never ran, such as ${left[0]?.path}: ${advice}`);
}

/** A task that never ran and could have failed. One that only writes a report or an archive does not count. */
function isLeftUndone({ outcome, hasWork, type = "" }: Task): boolean {
  return !outcome && hasWork === true && !/Report$|^(?:Jar|Zip|Tar|Copy|CreateStartScripts)$/.test(type);
}

export function moduleStates({ modules, tasks }: Build, failures: Failure[], isPlanned: boolean): Module[] {
  const byModule = groupBy(tasks.values(), ({ module }) => module.path);
  const broken = new Set(
    failures.filter((it) => !it.advisory && it.test?.state !== "flaky").map((it) => it.modulePath),
  );
  const stateOf = (path: string): Module["state"] => {
    const own = byModule.get(path);
    if (broken.has(path)) return "failed";
    return isPlanned && own ? (own.some(isLeftUndone) ? "skipped" : "passed") : undefined;
  };
  return modules.map(({ name, path, buildFile }) => ({ name, path, buildFile, state: stateOf(path) }));
}
