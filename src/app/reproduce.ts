import { type Attempt as Outcome, tryAgain } from "../experiments/reproduce.js";
import type { Command } from "../model/command.js";
import type { Finding, Report } from "../model/report.js";
import { SECRET } from "../redaction/redact.js";
import { RUNNERS } from "../runners/list.js";
import { loadReproduced, saveReproduced } from "../saved/last-run.js";
import { readScript } from "../scripts/calls.js";
import { publishes } from "../scripts/preparation.js";
import { keepOnly } from "../selection/keep.js";
import { uncheckedGoalOf } from "../steps/log-commands.js";
import { WhyfailError } from "../system/errors.js";
import { plural } from "../text/clean.js";
import { hasChangedBetween } from "./changed-files.js";
import { codeDifferences, describeDifferences, differencesFromCi } from "./ci/differences.js";
import { keepingLastRun, recallFinding, succeeds } from "./last-run.js";
import { type RenderOptions, renderReport } from "./render.js";
import { type BuildOptions, runBuild } from "./run.js";
import { projectOf, runnersOfProject, stepOf, usualCommands } from "./runners.js";

export interface Attempt extends Outcome {
  /** What differed in CI. Set when a failure from a CI run passes here, and has never failed here. */
  differences?: string[];
}

export interface ReproduceOptions extends BuildOptions {
  /** Do not check a pass among the tests that ran before it. */
  alone?: boolean;
  /** Refuse a command that is not one of the project's build tools. */
  onlyBuildTool?: boolean;
}

/** Runs a finding's command again. This does not replace the last run, so its other IDs still work. */
export async function reproduce(id: string | undefined, options: ReproduceOptions): Promise<Attempt> {
  const { report: earlier, finding } = recallFinding(id, options);
  const { projectRoot, detail } = earlier;
  const { alone = false, onNotice = () => {}, maxTime } = options;
  const reproduced = loadReproduced(projectRoot);
  const deadline = maxTime && Date.now() + maxTime * 1000;
  const startedAt = Date.now();
  const step = stepOf(finding, earlier);
  const variables = step.conditions?.includes("CI") && !process.env.CI ? { CI: "true" } : undefined;
  const build = (command: Command): Promise<Report> => {
    if (options.onlyBuildTool) requireBuildTool(command, projectRoot, finding);
    const left = deadline && Math.max(1, deadline - Date.now()) / 1000;
    const start = variables ? { ...command, env: { ...variables, ...command.env } } : command;
    return runBuild({ ...options, start, maxTime: left, reports: detail.reportGlobs, keepTests: true, fresh: true });
  };
  const trial = {
    finding,
    command: commandOf(finding, earlier),
    suiteCommand() {
      const [project, seed] = [projectOf(finding, earlier), step.detail?.seed];
      return project.suiteCommand?.(finding, step.detail?.command, seed) ?? project.command({ seed });
    },
    script: detail.command && isHarmlessScript(detail.command, projectRoot) ? detail.command : undefined,
    earlier,
    isKnownToFail: reproduced.includes(finding.id),
    hasChanged: async () =>
      earlier.ci
        ? (await codeDifferences(finding, projectRoot)).length > 0
        : hasChangedBetween(projectRoot, detail.endedAt, startedAt),
  };
  const attempt = await keepingLastRun(earlier, () => tryAgain({ ...trial, alone, build, onNotice }));
  if (attempt.failsAlone && !trial.isKnownToFail)
    succeeds(() => saveReproduced(projectRoot, [...reproduced, finding.id]));
  if (!earlier.ci || attempt.outcome !== "fixed" || trial.isKnownToFail) return attempt;
  return { ...attempt, differences: await differencesFromCi(finding, projectRoot, attempt.report.detail.logPath) };
}

/** `earlier` is the report that holds the finding. */
export function commandOf({ id, reproduceCommand, sourceReportFormat, detail }: Finding, earlier?: Report): Command {
  const isFromLog = earlier && !earlier.run && (sourceReportFormat.endsWith("-log") || earlier.ci);
  if (!detail.command) {
    throw new WhyfailError(
      `no command is known for ${id}`,
      isFromLog
        ? "whyfail runs no command that a log names. If you trust it, run it yourself: whyfail run -- CMD"
        : "Run the tests through `whyfail run --reports GLOB -- CMD`, which records one.",
    );
  }
  const goal = isFromLog && detail.scope === "build" && uncheckedGoalOf(detail.command);
  if (goal) {
    throw new WhyfailError(
      `the command of ${id} runs ${goal}, which only a log names`,
      `If you trust it, run it yourself: whyfail run -- ${reproduceCommand}`,
    );
  }
  if (!reproduceCommand.includes(SECRET)) return detail.command;
  throw new WhyfailError(
    `the command of ${id} held a secret, which was not kept`,
    `Run it yourself: ${reproduceCommand}`,
  );
}

function isHarmlessScript(command: Command, projectRoot: string): boolean {
  const { calls, isTool } = readScript(command, projectRoot, RUNNERS);
  return !isTool(command) && !calls.some(publishes);
}

/** Refuses a command that starts anything but a build tool and the programs of the project's own test command. */
export function requireBuildTool(command: Command, projectRoot: string, { id }: Finding): void {
  const runners = runnersOfProject(projectRoot);
  const { calls, isTool, callsOf } = readScript(command, projectRoot, runners);
  const usual = (): string[] =>
    usualCommands(projectRoot)
      .flatMap(callsOf)
      .map(({ argv }) => argv.join(" "));
  if (!calls.some(isTool) || !calls.every((it) => isTool(it) || usual().includes(it.argv.join(" "))))
    throw new WhyfailError(`the command of ${id} is not the project's build tool`, "Run the tests first.");
}

export function describeAttempt(attempt: Attempt): string {
  const { findings } = attempt.report;
  const others = findings.filter((it) => !attempt.recurrences.includes(it)).length;
  const inCi = attempt.differences ? ` ${describeDifferences(attempt.differences)}.` : "";
  return `${verdictOf(attempt)}${others > 0 ? `; the command has ${plural(others, "other finding")}` : ""}.${inCi}`;
}

function verdictOf({
  outcome,
  recurrences: [first],
  finding: { id },
  report,
  amongOthers,
  passesUnchanged,
  differences,
}: Attempt): string {
  if (passesUnchanged && outcome === "reproduced")
    return `Reproduced: ${id} is flaky. With no file changed, it passed ${plural(passesUnchanged, "time")} and then failed`;
  if (passesUnchanged && outcome === "fixed")
    return `Passes: ${id}, in ${plural(passesUnchanged, "run")}. No file changed, so its cause lay outside the code, or it is flaky`;
  const unproved = "It was never seen to fail alone, so an earlier test may still break it";
  if (amongOthers === "untried" && outcome === "fixed") return `Passes alone: ${id}. ${unproved}`;
  if (amongOthers === "untried")
    return `Not proved: ${id} passes alone. ${unproved}, and the first command held a secret`;
  if (amongOthers && outcome === "not_reached")
    return `Not reached: ${id} passes alone, but did not run among the tests that came before it`;
  if (amongOthers && outcome === "reproduced")
    return `Reproduced: ${id} passes alone, and fails among the other tests of \`${report.run?.command}\``;
  if (differences) return `Passes here: ${id}, which was seen to fail only in CI`;
  if (outcome === "fixed") return `Fixed: ${id} is gone`;
  if (outcome === "not_reached") return `Not reached: the command never ran what failed in ${id}`;
  if (!first) return `Reproduced: ${id} is still reported, though it does not fail the build`;
  return `Reproduced: ${id} fails again${report.flaky.includes(first) ? ", and passes on a retry" : ""}`;
}

/** The part of the report to show: only the finding itself if it failed again, and otherwise everything. */
export function evidenceOf({ outcome, recurrences, report }: Attempt): Report {
  if (outcome !== "reproduced") return report;
  const isBack = (finding: Finding): boolean => recurrences.includes(finding);
  return keepOnly(report, { findings: report.findings.filter(isBack), flaky: report.flaky.filter(isBack) });
}

export function attemptJson(attempt: Attempt, { budget, shell }: RenderOptions): object {
  const head = JSON.stringify({ outcome: attempt.outcome, id: attempt.finding.id, message: describeAttempt(attempt) });
  const wrap = (report: string): string => `${head.slice(0, -1)},"report":${report}}`;
  return JSON.parse(renderReport(evidenceOf(attempt), "json", { budget, shell, wrap }));
}
