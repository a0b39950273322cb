import { fstatSync } from "node:fs";
import { resolve } from "node:path";
import type { KnownDiagnostic } from "../model/diagnostics.js";
import type { Run } from "../model/run.js";
import type { ReadRequest, Runner } from "../model/runner.js";
import { chunksOfFile } from "../readers/console/read-log.js";
import { FALLBACK, RUNNERS } from "../runners/list.js";
import { describeError, WhyfailError } from "../system/errors.js";
import { projectPath, statOf } from "../system/files.js";
import { plural } from "../text/clean.js";
import { baseName } from "../text/paths.js";
import { readLog } from "./read-log.js";
import { runnersOfProject } from "./runners.js";

// Some file systems keep times to two seconds.
const CLOCK_SLACK_MS = 2000;

/** Reads what a build left behind: its log, which is a file or `-` for standard input, and its reports. */
export async function readBuild(request: ReadRequest, logFile: string | undefined): Promise<Run> {
  const { projectRoot, reportGlobs } = request;
  const projectTool = runnersOfProject(projectRoot).find(({ buildLog }) => buildLog);
  if (logFile !== undefined) return readSavedLog(request, logFile, projectTool);
  const reading = (projectTool ?? FALLBACK).open(projectRoot).readResults?.(request);
  if (!reading || (!projectTool && reportGlobs.length === 0)) throw nothingToRead(projectRoot);
  return reading.finish();
}

async function readSavedLog(request: ReadRequest, logFile: string, projectTool: Runner | undefined): Promise<Run> {
  const isPiped = logFile === "-";
  const path = isPiped ? "" : projectPath(request.projectRoot, resolve(logFile));
  const source = { chunks: readable(logFile), name: isPiped ? "the log" : baseName(logFile), projectTool };
  const { run, isBlank } = await readLog(request, { ...source, path: path.startsWith("../") ? "" : path });
  return isBlank
    ? { ...run, diagnostics: [...run.diagnostics, ...(await blankLogDiagnostics(request, logFile))] }
    : run;
}

async function* readable(logFile: string): AsyncGenerator<Buffer> {
  try {
    yield* logFile === "-" ? process.stdin : chunksOfFile(logFile);
  } catch (error) {
    const hint = "Give --log a file, or - for standard input.";
    throw new WhyfailError(`cannot read the log ${logFile}: ${describeError(error)}`, hint);
  }
}

/** An empty log proves nothing: a quiet build that passes prints nothing, but so does one that never started. */
async function blankLogDiagnostics(
  { projectRoot, reportGlobs }: ReadRequest,
  logFile: string,
): Promise<KnownDiagnostic[]> {
  // The build began when the shell made the file, or started the pipe.
  const stats = logFile === "-" ? fstatSync(0) : statOf(logFile);
  const began = stats?.isFile() ? stats.mtimeMs : performance.timeOrigin;
  const reports = await reportFilesOf(projectRoot, reportGlobs);
  const older = reports.filter((path) => (statOf(path)?.mtimeMs ?? 0) < began - CLOCK_SLACK_MS);
  if (older.length === 0) return [];
  return [{ code: "incomplete_log", message: `the log is empty, and newer than ${plural(older.length, "report")}` }];
}

/** The report files that are in the project now. */
export async function reportFilesOf(projectRoot: string, reportGlobs: string[]): Promise<string[]> {
  const projects = [...runnersOfProject(projectRoot), FALLBACK].map((runner) => runner.open(projectRoot));
  return (await projects.find(({ reportFiles }) => reportFiles)?.reportFiles?.(reportGlobs)) ?? [];
}

function nothingToRead(projectRoot: string): WhyfailError {
  const [runner] = runnersOfProject(projectRoot);
  if (runner) {
    return new WhyfailError(
      `${runner.wording.tool} leaves no reports to read`,
      "Run the tests with `whyfail run`, give their log with --log FILE, or see the last run with `whyfail why --last`.",
    );
  }
  const readable = RUNNERS.filter((it) => it.buildLog).map(({ wording }) => wording);
  return new WhyfailError(
    `there is no ${readable.map(({ buildFile }) => buildFile).join(" or ")} in ${projectRoot}`,
    `Run the build with \`whyfail run -- CMD\`, or give its log with --log FILE. To read reports, point --project at a ${readable.map(({ tool }) => tool).join(" or ")} project, or name them with --reports 'GLOB'.`,
  );
}
