import type { Command } from "../../model/command.js";
import type { ObserveRequest } from "../../model/runner.js";
import { cacheFolder, makeCacheFolder, projectCache, writeCached } from "../../system/cache.js";
import { packageFile } from "../../system/package.js";
import type { Build } from "./build.js";
import { launcherLength } from "./command-line.js";
import { textOf } from "./layout.js";

/** The command with the probe as an init script. The project needs no change for that. */
export function attachProbe(command: Command, { projectRoot, fresh, target }: ObserveRequest, events: string): Command {
  ifWritable(() => makeCacheFolder(cacheFolder("probe")));
  // An empty setting is off. Each is given, since a test of an outer run may have started this one.
  const env = {
    ...command.env,
    WHYFAIL_GRADLE_EVENTS: events,
    WHYFAIL_GRADLE_PROBE: packageFile("probe", "gradle"),
    WHYFAIL_GRADLE_CACHE: cacheFolder("probe"),
    WHYFAIL_GRADLE_FORCE: fresh ? "*" : textOf(listFile(projectRoot)),
    WHYFAIL_GRADLE_NO_REPORTS: target ? "1" : "",
  };
  // The order is set here, so that a printed command names none of whyfail's files.
  const scripts = target?.inOrder ? ["init.gradle", "order.gradle"] : ["init.gradle"];
  const options = scripts.flatMap((name) => ["-I", packageFile("probe", "gradle", name)]);
  const argv = command.argv.toSpliced(launcherLength(command.argv), 0, ...options);
  return { ...command, argv, env };
}

/**
 * A test task may succeed though a test failed or ended its JVM. Gradle would then call it up to date, and its report
 * says less than the probe, or nothing. So it is made to run until it is seen to run clean.
 */
export function rememberHiddenFailures({ projectRoot, tasks }: Build, troubled: string[]): void {
  const before = textOf(listFile(projectRoot));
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
    // The build matters more than what the cache would add to it.
  }
}
