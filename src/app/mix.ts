import type { Report } from "../model/report.js";
import { readMixProject } from "../sources/exunit/project.js";
import { runFailure } from "../sources/exunit/run-failure.js";
import { emptyRun } from "../sources/reports/empty-run.js";
import type { NotStarted } from "../system/errors.js";
import { type AnalysisOptions, conclude } from "./analyze.js";
import { projectRootOf } from "./project.js";

export { installTask as installMixTask } from "../sources/exunit/task.js";

/** A failed report that says why `mix test` was never started. */
export function unstartedMixRun({ message, hint }: NotStarted, { project: folder }: AnalysisOptions): Report {
  const project = readMixProject(projectRootOf(folder));
  const failure = runFailure({ project, command: [] }, "build", `${message}. ${hint}`);
  return conclude({ ...emptyRun("exunit", project.root, project.modules), failures: [failure] }, {});
}
