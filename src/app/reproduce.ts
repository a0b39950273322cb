import type { Finding, Report } from "../model/report.js";
import { runnerOfProject } from "../sources/registry.js";
import { WhyfailError } from "../system/errors.js";
import { splitCommand } from "../text/shell.js";
import { judgeReproduction, type Reproduction } from "../triage/reproduction.js";
import { recallFinding } from "./last-run.js";
import { renderReport } from "./render.js";
import { type BuildOptions, runBuild } from "./run.js";

export interface ReproduceOptions extends BuildOptions {
  /** Refuse a command that is not the project's build tool. */
  onlyBuildTool?: boolean;
}

export interface Attempt {
  outcome: Reproduction;
  finding: Finding;
  /** Of the reproduction. It does not replace the last run, whose other IDs stay good. */
  report: Report;
}

export async function reproduce(id: string, options: ReproduceOptions): Promise<Attempt> {
  const { report: earlier, finding } = recallFinding(id, options);
  const { command, exunit } = unwrapCoverage(splitCommand(finding.reproduceCommand));
  if (command.length === 0) {
    throw new WhyfailError(
      `no command is known for ${finding.id}`,
      "Run the tests through `whyfail run --reports GLOB -- CMD`, which records one.",
    );
  }
  if (finding.reproduceCommand.includes("<SECRET>")) {
    throw new WhyfailError(
      `the command of ${finding.id} held a secret, which was not kept`,
      `Run it yourself: ${finding.reproduceCommand}`,
    );
  }
  if (options.onlyBuildTool && !runnerOfProject(earlier.projectRoot).isCommand(command)) {
    throw new WhyfailError(`the command of ${finding.id} is not the project's build tool`, "Run the tests first.");
  }
  const report = await runBuild({ ...options, command, reports: earlier.detail.reportGlobs, keepTests: true, exunit });
  return { outcome: judgeReproduction(finding, report), finding, report };
}

/** Only whyfail itself checks `--cover-threshold`, so that finding's command starts with it. */
function unwrapCoverage(words: string[]): Pick<BuildOptions, "exunit"> & { command: string[] } {
  if (words.slice(0, 4).join(" ") !== "whyfail mix --cover --cover-threshold") return { command: words };
  return { command: ["mix", "test", ...words.slice(5)], exunit: { cover: true, coverThreshold: Number(words[4]) } };
}

export function describeAttempt({ outcome, finding, report }: Attempt): string {
  const others = report.summary.findingCount > 0 ? "; the command has other findings" : "";
  return {
    reproduced: `Reproduced: ${finding.id} fails again.`,
    fixed: `Fixed: ${finding.id} is gone${others}.`,
    not_reached: `Not reached: the command never ran what failed in ${finding.id}, so nothing is known of it${others}.`,
  }[outcome];
}

/** The part of the reproduction's report that is worth showing: the finding itself if it is back, or else all. */
export function evidenceOf({ outcome, finding, report }: Attempt): Report {
  if (outcome !== "reproduced") return report;
  return {
    ...report,
    findings: report.findings.filter(({ fingerprint }) => fingerprint === finding.fingerprint),
    groups: [],
  };
}

export function attemptJson(attempt: Attempt, budget: number | undefined): object {
  const head = JSON.stringify({ outcome: attempt.outcome, id: attempt.finding.id, message: describeAttempt(attempt) });
  const wrap = (report: string): string => `${head.slice(0, -1)},"report":${report}}`;
  return JSON.parse(renderReport(evidenceOf(attempt), "json", { budget, wrap }));
}
