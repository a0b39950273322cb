import type { Report } from "../model/report.js";
import { emptyRun } from "../readers/reports/empty-run.js";
import { installTask } from "../runners/exunit/install-task.js";
import { readMixProject } from "../runners/exunit/project.js";
import { runFailure } from "../runners/exunit/run-failure.js";
import type { NotStarted } from "../system/errors.js";
import { type AnalysisOptions, conclude } from "./analyze.js";
import { projectRootOf } from "./project.js";

export type { ExUnitOptions } from "../runners/exunit/options.js";
export { exunitWith } from "../runners/exunit/runner.js";

export async function installMixTask(): Promise<void> {
  await installTask((await import("../system/execute.js")).outputOf);
}

/** A failed report that says why `mix test` was never started. */
export function unstartedMixRun({ message, hint }: NotStarted, { project: folder }: AnalysisOptions): Report {
  const project = readMixProject(projectRootOf(folder));
  const failure = runFailure({ project }, "build", `${message}. ${hint}`);
  return conclude({ ...emptyRun("exunit", project.root, project.modules), failures: [failure] }, {});
}
