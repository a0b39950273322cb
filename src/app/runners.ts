import type { Command } from "../model/command.js";
import type { Finding, Report, Step } from "../model/report.js";
import type { Project, Runner, Wording } from "../model/runner.js";
import { FALLBACK, RUNNERS } from "../runners/list.js";
import { projectOfStep } from "../steps/commands.js";
import { WhyfailError } from "../system/errors.js";
import { unique } from "../text/order.js";

export function runnersOfProject(projectRoot: string): Runner[] {
  return RUNNERS.filter((it) => it.isProject?.(projectRoot));
}

/** Like `runnersOfProject`, but throws if there is none. */
export function requireRunners(projectRoot: string): [Runner, ...Runner[]] {
  const [runner, ...others] = runnersOfProject(projectRoot);
  if (runner) return [runner, ...others];
  const tools = unique(RUNNERS.flatMap(({ wording, isProject }) => (isProject ? wording.tool : [])));
  throw new WhyfailError(
    `found no tests of ${tools.slice(0, -1).join(", ")} or ${tools.at(-1)} in ${projectRoot}`,
    "Point --project at the project, or name a command: whyfail run -- CMD",
  );
}

/** The usual command of each kind of tests that a project has. */
export function usualCommands(projectRoot: string): Command[] {
  const runners = requireRunners(projectRoot);
  // In a project with both, Maven and Gradle run the same tests.
  const distinct = runners.filter(({ name }) => name !== "gradle" || !runners.some((it) => it.name === "maven"));
  const commands = distinct.map((runner) => runner.open(projectRoot).command({}));
  return [...new Map(commands.map((it) => [JSON.stringify(it), it])).values()];
}

/** A saved report may name a runner of a later release. */
export function runnerNamed(name: string): Runner {
  return RUNNERS.find((it) => it.name === name) ?? FALLBACK;
}

export function wordingOf(name: string): Wording {
  return runnerNamed(name).wording;
}

/** The step that a finding happened in. A report that was read from files has no steps, so the whole build is given. */
export function stepOf(finding: Finding, report: Report): Pick<Step, "tool" | "conditions" | "detail"> {
  const whole = { command: report.detail.command, seed: report.run?.seed };
  return report.steps?.[finding.detail.step ?? -1] ?? { tool: finding.tool ?? report.runner, detail: whole };
}

/** Makes commands for the tests of a finding's step. `projectRoot` may be a copy of the report's project. */
export function projectOf(finding: Finding, report: Report, projectRoot = report.projectRoot): Project {
  const { tool, detail } = stepOf(finding, report);
  return projectOfStep(runnerNamed(tool), projectRoot, detail);
}
