// What `run --diagnose` and `ci --diagnose` do after the build.
import { isDeepStrictEqual } from "node:util";
import type { Command } from "../model/command.js";
import type { Diagnosis } from "../model/diagnosis.js";
import type { Finding, Report } from "../model/report.js";
import { loadLastRun, saveLastRun } from "../saved/last-run.js";
import { byCause } from "../selection/priority.js";
import { describeError } from "../system/errors.js";
import { plural } from "../text/clean.js";
import { type DiagnoseOptions, diagnoseFinding } from "./diagnose.js";
import { keepingReports } from "./diagnose-reports.js";
import { succeeds } from "./last-run.js";

export interface CausesOptions extends DiagnoseOptions {
  maxTime: number;
  /** The words that the build was run with. */
  command: string[];
  onNotice(text: string): void;
}

/** Puts a diagnosis on one finding of each cause, here and in the last run. Nothing else changes, whatever goes wrong. */
export async function diagnoseCauses(report: Report, options: CausesOptions): Promise<Report> {
  const { signal, command, onNotice } = options;
  const deadline = Date.now() + options.maxTime * 1000;
  const chosen = [report.findings, report.flaky].flatMap((it) => byCause(it).map(([first]) => first));
  if (chosen.length === 0) return report;
  const asRun = withWords(report, command);
  const found = new Map<string, Diagnosis>();
  const complain = (what: string) => (error: unknown) => onNotice(`${what} not diagnosed: ${describeError(error)}.`);

  await keepingReports(report, async () => {
    for (const [at, finding] of chosen.entries()) {
      const seconds = (deadline - Date.now()) / 1000;
      if (seconds <= 0 || signal?.aborted)
        return onNotice(`No time was left for ${plural(chosen.length - at, "cause")}.`);
      onNotice(`Diagnosing ${finding.id}`);
      // One slow search must not use up the time of all the others.
      const maxTime = at < chosen.length - 1 ? (seconds * 2) / 3 : seconds;
      await diagnoseFinding(finding, asRun, { ...options, maxTime }).then(
        ({ schemaVersion: _version, id, fingerprint: _print, experiments: _runs, ...rest }) => found.set(id, rest),
        complain(`${finding.id} was`),
      );
    }
  }).catch(complain("The findings were"));

  succeeds(() => saveLastRun(withFound(loadLastRun(report.projectRoot), found)));
  return withFound(report, found);
}

/** Puts back the command as it was given, since the report's copy is redacted. */
function withWords(report: Report, argv: string[]): Report {
  const whole = report.detail.command;
  const restored = (it?: Command) =>
    it && argv.length > 0 && isDeepStrictEqual(it.argv, whole?.argv) ? { ...it, argv } : it;
  const steps = report.steps?.map((it) => ({ ...it, detail: { ...it.detail, command: restored(it.detail?.command) } }));
  return { ...report, steps, detail: { ...report.detail, command: restored(whole) } };
}

function withFound(report: Report, found: Map<string, Diagnosis>): Report {
  const add = (it: Finding): Finding => (found.has(it.id) ? { ...it, diagnosis: found.get(it.id) } : it);
  return { ...report, findings: report.findings.map(add), flaky: report.flaky.map(add) };
}
