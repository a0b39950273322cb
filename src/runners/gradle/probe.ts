import type { Command } from "../../model/command.js";
import type { ObserveRequest } from "../../model/runner.js";
import { cacheFolder, makeCacheFolder, projectCache, writeCached } from "../../system/cache.js";
import { packageFile } from "../../system/package.js";
import { readSource } from "../../system/read-text.js";
import type { Build } from "./build.js";
import { launcherLength } from "./command-line.js";

/** Adds the probe to the command as an init script, so the project needs no change. */
export function attachProbe(command: Command, { projectRoot, fresh, target }: ObserveRequest, events: string): Command {
  ifWritable(() => makeCacheFolder(cacheFolder("probe")));
  // Every variable is set, with "" for off, so that none is inherited from an outer whyfail run.
  const env = {
    ...command.env,
    WHYFAIL_GRADLE_EVENTS: events,
    WHYFAIL_GRADLE_PROBE: packageFile("probe", "gradle"),
    WHYFAIL_GRADLE_CACHE: cacheFolder("probe"),
    WHYFAIL_GRADLE_FORCE: fresh ? "*" : readSource(listFile(projectRoot)),
    WHYFAIL_GRADLE_NO_REPORTS: target ? "1" : "",
  };
  // The order is set here, so that a printed command names none of whyfail's files.
  const scripts = target?.inOrder ? ["init.gradle", "order.gradle"] : ["init.gradle"];
  const options = scripts.flatMap((name) => ["-I", packageFile("probe", "gradle", name)]);
  const argv = command.argv.toSpliced(launcherLength(command.argv), 0, ...options);
  return { ...command, argv, env };
}

/**
 * A test task may succeed although a test failed or ended its JVM. Next time Gradle would call it up to date, and the
 * failure would be missed. So such a task is forced to run until it runs clean.
 */
export function rememberHiddenFailures({ projectRoot, tasks }: Build, troubled: string[]): void {
  const before = readSource(listFile(projectRoot));
  const now = [
    ...before.split("\n").filter((path) => path && tasks.get(path)?.outcome !== "ran"),
    ...troubled.filter((path) => tasks.get(path)?.outcome === "ran"),
  ].join("\n");
  if (now !== before) ifWritable(() => writeCached(listFile(projectRoot), now));
}

function listFile(projectRoot: string): string {
  return projectCache(projectRoot, "gradle-tasks-to-force");
}

function ifWritable(write: () => void): void {
  try {
    write();
  } catch {
    // The cache is optional, so the build goes on without it.
  }
}
