import type { Command } from "../../model/command.js";
import type { Run } from "../../model/run.js";
import type { ReadRequest } from "../../model/runner.js";
import { collectReports } from "./collect.js";
import { emptyRun, folderModule } from "./empty-run.js";
import { staleReports, watchFiles } from "./freshness.js";
import { globDiagnostics, globReports } from "./glob.js";
import { plainInterpreter } from "./plain-interpreter.js";

/** Reads the reports that `--reports` names, in a project of any kind. */
export async function readNamedReports(request: ReadRequest, isFresh = (_path: string) => true): Promise<Run> {
  const { projectRoot, reportGlobs, keepTests } = request;
  const run = emptyRun("generic", projectRoot, [folderModule(projectRoot)]);
  const files = await globReports(projectRoot, reportGlobs, run.modules);
  const fresh = files.filter(({ path }) => isFresh(path));
  const read = collectReports(run, fresh, plainInterpreter(projectRoot), keepTests);
  run.diagnostics.push(...staleReports(files.length - fresh.length), ...(await globDiagnostics(request, read)));
  return run;
}

export async function namedReportFiles(projectRoot: string, reportGlobs: string[]): Promise<string[]> {
  return (await globReports(projectRoot, reportGlobs, [folderModule(projectRoot)])).map(({ path }) => path);
}

/** Call this before a command runs. The function that it returns reads the reports that the command wrote. */
export async function watchNamedReports(request: ReadRequest): Promise<(command: Command) => Promise<Run>> {
  const isFresh = watchFiles(await namedReportFiles(request.projectRoot, request.reportGlobs));
  return async (command) => {
    const run = await readNamedReports(request, isFresh);
    // There is no known way to select one test, but the whole command is sure to reach it.
    for (const failure of run.failures) failure.reproduce = command;
    return run;
  };
}
