// Reads a build that the probe did not see, from its log and its reports.
import type { Run } from "../../model/run.js";
import type { Reading, ReadRequest } from "../../model/runner.js";
import { splitStreams } from "../../readers/console/streams.js";
import { emptyRun } from "../../readers/reports/empty-run.js";
import { readNamedReports } from "../../readers/reports/named.js";
import type { Build } from "./build.js";
import type { CommandLine } from "./command-line.js";
import { buildErrorsOf } from "./log/problems.js";
import { createScanner, type GradleLog, LANDMARKS } from "./log/scan.js";
import { type Evidence, openBuild } from "./open-build.js";
import { addLoggedTests, addNamedReports, addReports, conclude, type Draft, modulesWithoutReports } from "./read.js";
import { findReports, type GradleFile } from "./report-files.js";
import { type Task, taskName } from "./tasks.js";

export function lastBuild(line: CommandLine, request: ReadRequest): Reading {
  const { log, open } = createScanner();
  const streams = splitStreams(LANDMARKS, open);
  return {
    onLine: streams.add,
    knowsLog: streams.end,
    async finish(given) {
      streams.end();
      // If the user names reports, only those are read, and their age is not checked.
      if (!given && request.reportGlobs.length > 0) return readNamedReports(request);
      const run = await readWithoutProbe(request, { line, log: given && log, logPath: given?.path }, request.isFresh);
      return { ...run, loggedOutcome: log.outcome };
    },
  };
}

/** `isFresh` is given when whyfail ran the build, and so knows which files it wrote. */
export async function readWithoutProbe(
  request: ReadRequest,
  evidence: Evidence,
  isFresh?: (path: string) => boolean,
): Promise<Run> {
  const { projectRoot, keepTests } = request;
  const { log } = evidence;
  const build = openBuild(projectRoot, evidence);
  const draft: Draft = {
    run: emptyRun("gradle", projectRoot, build.modules),
    build,
    withFindings: new Set(),
    withCrash: new Set(),
  };
  // Under `--quiet`, only the closing list names the tasks that failed.
  for (const { task } of buildErrorsOf(build, log?.problems ?? [])) if (task) task.outcome = "failed";
  const logged = new Map([...build.tasks.values()].map((task) => [`${task.module.path} ${taskName(task.path)}`, task]));
  const known = findReports(projectRoot, build.modules).map((file) => {
    const task = logged.get(`${file.module.path} ${taskName(file.task.path)}`);
    return task ? { ...file, task: Object.assign(task, { isTest: file.task.isTest }) } : file;
  });
  const isCurrent = ({ path, task }: GradleFile): boolean =>
    isFresh ? isFresh(path) || task.outcome === "reused" : !log || mayHaveRun(build, log, task);
  const taken = known.filter(isCurrent);
  addReports(draft, taken, keepTests);
  await addNamedReports(draft, request, { known, taken }, isFresh);
  if (log) addLoggedTests(draft, log);
  if (!log?.outcome && !isFresh) draft.run.diagnostics.push(...modulesWithoutReports(build, taken));
  return conclude(draft, log, false);
}

/**
 * A task that does not run leaves its old reports in place. A quiet or rich console lists few tasks, so a report is
 * dropped only if its task surely did not run.
 */
function mayHaveRun({ tasks }: Build, log: GradleLog, task: Task): boolean {
  if (task.outcome) return task.outcome !== "skipped";
  const listsAll = log.actionable !== undefined && log.tasks.size >= log.actionable;
  const failsToConfigure = log.problems.length > 0 && tasks.size === 0;
  const isUncompiled = [...tasks.values()].some(
    ({ module, outcome, path }) =>
      module.path === task.module.path && outcome === "failed" && /:compile\w*$/.test(path),
  );
  return !listsAll && !failsToConfigure && !isUncompiled;
}
