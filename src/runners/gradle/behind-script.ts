// Watches a script that starts Gradle. The probe needs a flag on Gradle's command line, so the log and reports are read
// instead.

import type { Command } from "../../model/command.js";
import type { Attachment, AttachRequest } from "../../model/runner.js";
import { exactCommand } from "../../model/script.js";
import { splitStreams } from "../../readers/console/streams.js";
import { watchBuilds } from "../../readers/jvm/builds.js";
import { watchFiles, writtenFromNowOn } from "../../readers/reports/freshness.js";
import { commandLineOf, isGradle } from "./command-line.js";
import { safeRerun, wholeBuild } from "./commands.js";
import { isGradleProject } from "./layout.js";
import { BUILD_LOG, createScanner, LANDMARKS } from "./log/scan.js";
import { openBuild } from "./open-build.js";
import { reportFiles } from "./report-files.js";
import { readWithoutProbe } from "./without-probe.js";

const LAST_LINE = /^BUILD (?:SUCCESSFUL|FAILED) in \d/;

export async function attachBehindScript(command: Command, request: AttachRequest): Promise<Attachment> {
  const { projectRoot, reportGlobs, given } = request;
  const builds = watchBuilds(
    { marks: BUILD_LOG, lastLine: LAST_LINE, claims: isGradle, isProject: isGradleProject, openLog },
    request,
  );
  const { expected } = builds;
  const before = await Promise.all(
    expected.map((it) => reportFiles(projectRoot, commandLineOf(it, projectRoot), reportGlobs)),
  );
  const isFresh = expected.length > 0 ? watchFiles(before.flat()) : writtenFromNowOn();
  return {
    command,
    // A compiler writes to stderr under a heading on stdout, so the two must stay in order.
    oneStream: builds.calls.length > 0 && builds.calls.length === request.calls.length,
    onLine: builds.add,
    async finish() {
      for (const { cwd, call, log, isSeen, isOwn } of builds.finish()) {
        const line = commandLineOf(call ?? { argv: [], cwd }, projectRoot);
        const isNew = (path: string): boolean => isFresh(path) && isOwn(path);
        if (!isSeen && !(await reportFiles(projectRoot, line, [])).some(isNew)) continue;
        const run = await readWithoutProbe(request, { line, log }, isNew);
        const exact = exactCommand(call);
        const own = exact && safeRerun(openBuild(projectRoot, { line, log }), exact);
        for (const failure of run.failures) if (failure.check === undefined) failure.reproduce ??= own || given;
        // If the script hides how it starts Gradle, use the project's usual command.
        const unknown = call ? {} : { command: wholeBuild(line), noRetry: "the command is not Gradle itself" };
        const emit = request.openStep({ tool: "gradle", source: "probe", cwd, call, readsReports: true, ...unknown });
        emit({ type: "result", run });
      }
    },
  };
}

function openLog() {
  const { log, open } = createScanner();
  const streams = splitStreams(LANDMARKS, open);
  return {
    add: streams.add,
    finish() {
      streams.end();
      return log;
    },
  };
}
