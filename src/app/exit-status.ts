import type { Report } from "../model/report.js";
import { oneLine } from "../text/clean.js";
import { type ExitPolicy, exitStatusOf, obstacleToExcusing } from "../triage/verdict.js";

export type { ExitPolicy };

/** The exit status. Where `--fail-on new` decides it, a notice says how. */
export function decideExitStatus(report: Report, policy: ExitPolicy, onNotice: (text: string) => void): number {
  if (policy.failOnNew && report.result === "failed") {
    const obstacle = obstacleToExcusing(report, policy);
    onNotice(
      obstacle
        ? `--fail-on new fails this build: ${oneLine(obstacle)}.`
        : "--fail-on new lets this build pass: all of its findings are in the baseline.",
    );
  }
  return exitStatusOf(report, policy);
}
