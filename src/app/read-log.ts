// Reads one log, of any tool and from any source, through the pipeline that also reads what `run` prints.
import { withNamedReports } from "../experiments/named-reports.js";
import type { Run } from "../model/run.js";
import type { ReadRequest, Runner } from "../model/runner.js";
import { readOutput } from "../readers/console/output.js";
import { readLogLines } from "../readers/console/read-log.js";
import { readNamedReports } from "../readers/reports/named.js";
import { RUNNERS } from "../runners/list.js";
import { createFold } from "../steps/fold.js";
import { withoutForgedCommands } from "../steps/log-commands.js";
import { withLogEnding } from "../steps/log-ending.js";
import type { Chunks } from "../system/lines.js";

export interface LogSource {
  chunks: Chunks;
  /** For messages. */
  name: string;
  /** The log's path, if it is a file of the project. */
  path?: string;
  /** The job's result according to the CI service. */
  outcome?: "passed" | "failed";
  /** The project's build tool, whose reports belong to the logged build. */
  projectTool?: Runner;
}

/** The log of a job that ran elsewhere. No report file of the project is read. Several may be read at once. */
export async function readJobLog(
  request: Pick<ReadRequest, "projectRoot" | "keepTests">,
  chunks: Chunks,
  outcome?: "passed" | "failed",
): Promise<Run> {
  const alone = { ...request, reportGlobs: [], isFresh: () => false };
  const { run } = await readLog(alone, { chunks, name: "the log", outcome });
  return { ...run, diagnostics: run.diagnostics.filter(({ code }) => code !== "stale_report") };
}

export async function readLog(request: ReadRequest, source: LogSource): Promise<{ run: Run; isBlank: boolean }> {
  const { projectRoot, keepTests, reportGlobs } = request;
  const { name, path: logPath, outcome, projectTool } = source;
  const fold = createFold({ projectRoot, keepTests, runners: RUNNERS });
  const readers = RUNNERS.flatMap((it) => it.console ?? []);
  const output = readOutput({
    projectRoot,
    openStep: fold.openStep,
    readers,
    buildTools: RUNNERS,
    request,
    projectTool,
    logPath,
  });
  const text = await readLogLines(source.chunks, output);
  const unclaimed = await output.finish(outcome);
  const { run: ofSteps } = fold.finish();
  const own = ofSteps.steps ? ofSteps : (unclaimed.reportsOnly ?? ofSteps);
  const needsNamed =
    reportGlobs.length > 0 && (ofSteps.steps && unclaimed.reportsOnly ? true : !unclaimed.readsReports);
  const run = needsNamed ? withNamedReports(own, await readNamedReports(request)) : own;
  return {
    run: withoutForgedCommands(
      withLogEnding(run, { ...text, name, outcome, unclaimed, isInProject: projectTool !== undefined }),
    ),
    isBlank: text.isBlank,
  };
}
