import { openLab } from "../experiments/diagnose/lab/open.js";
import { planOf, printable, type Subject } from "../experiments/diagnose/lab/plan.js";
import { openRepository } from "../experiments/diagnose/lab/repository.js";
import { lostVariables, restoring } from "../experiments/diagnose/lab/variations.js";
import { type Investigation, investigate } from "../experiments/diagnose/search/investigate.js";
import type { Watchers } from "../experiments/diagnose/search/trials.js";
import type { DiagnosisDocument } from "../model/diagnosis.js";
import type { Finding, Report } from "../model/report.js";
import { createRedactor, SECRET, secretsOfCommand } from "../redaction/redact.js";
import { createSanitizer } from "../redaction/sanitizer.js";
import { loadRunConditions } from "../saved/run-conditions.js";
import { quoteCommand } from "../shell/posix.js";
import { conclude } from "./analyze.js";
import { describeDifferences, differencesFromCi } from "./ci/differences.js";
import { documentOf } from "./diagnose-document.js";
import { keepingReports } from "./diagnose-reports.js";
import { keepingLastRun, recallFinding } from "./last-run.js";
import { knownSecrets } from "./redaction.js";
import { commandOf, requireBuildTool } from "./reproduce.js";
import { projectOf, runnerNamed, stepOf } from "./runners.js";

const DEFAULT_SECONDS = 1800;

export interface DiagnoseOptions extends Watchers {
  project?: string;
  /** A revision at which it passed. */
  good?: string;
  /** How often an outcome must be seen to count. */
  runs?: number;
  /** Give old revisions their own dependencies. */
  install?: boolean;
  /** For all the experiments together, in seconds. */
  maxTime?: number;
  redact?: boolean;
  /** Ends the experiments. The result then says what is known. */
  signal?: AbortSignal;
  /** Refuse a command that is not one of the project's build tools. */
  onlyBuildTool?: boolean;
  onOutput?: (bytes: Uint8Array) => void;
}

/** Finds out by experiment why a finding of the last run fails. That run, its log and its reports stay as they are. */
export async function diagnose(id: string | undefined, options: DiagnoseOptions = {}): Promise<DiagnosisDocument> {
  const { report, finding } = recallFinding(id, options);
  return keepingLastRun(report, () => keepingReports(report, () => diagnoseFinding(finding, report, options)));
}

export async function diagnoseFinding(
  finding: Finding,
  earlier: Report,
  options: DiagnoseOptions,
): Promise<DiagnosisDocument> {
  const { signal, maxTime = DEFAULT_SECONDS, redact, install, onExperiment, onSuspect } = options;
  const { projectRoot, detail } = earlier;
  const deadline = Date.now() + maxTime * 1000;
  const conditions = loadRunConditions(earlier);
  const subject = { ...subjectOf(finding, earlier), restored: restoring(conditions?.variables, process.env) };
  if (!conditions && !process.env.CI && stepOf(finding, earlier).conditions?.includes("CI"))
    subject.restored.CI = "true";
  const { command } = subject;
  const stepCommand = subject.step.command ?? command;
  if (options.onlyBuildTool) for (const it of [command, stepCommand]) requireBuildTool(it, projectRoot, finding);
  const secrets = [...knownSecrets(), ...secretsOfCommand(stepCommand)];
  const sanitizer = createSanitizer(redact === false ? undefined : createRedactor(secrets));
  const lab = openLab(subject, {
    watch: { projectRoot, reportGlobs: detail.reportGlobs ?? [], deadline, signal, onBytes: options.onOutput },
    repository: await openRepository(projectRoot, options.good),
    install,
    during: conditions && [conditions.startedAt, conditions.endedAt],
    lostVariables: lostVariables(conditions?.variables, process.env),
    open: (root) => projectOf(finding, earlier, root),
    conclude: (run) => conclude(run, { redact }),
    objection: (it) =>
      quoteCommand(it).includes(SECRET) ? "its command held a secret, which was not kept" : undefined,
  });
  const watchers = { onExperiment, onSuspect: (text: string) => onSuspect?.(sanitizer.text(text)) };
  const found = await investigate(lab, options.runs, watchers).finally(lab.close);
  const proof = found.proof && printable(planOf(found.proof, subject, projectOf(finding, earlier)));
  return sanitizer.all(
    documentOf(finding, earlier.ci ? await withCiDifferences(found, finding, projectRoot) : found, proof),
  );
}

function subjectOf(finding: Finding, earlier: Report): Omit<Subject, "restored"> {
  const { tool, detail: step = {} } = stepOf(finding, earlier);
  const stepCommand = step.command;
  const starts = stepCommand?.argv.map((_, at) => ({ ...stepCommand, argv: stepCommand.argv.slice(0, at + 1) }));
  const bareCommand = starts?.find((it) => runnerNamed(tool).claims(it, earlier.projectRoot));
  return { finding, earlier, command: commandOf(finding, earlier), step, bareCommand };
}

/** A test that passes here may still fail on CI's commit, system or versions. */
async function withCiDifferences(found: Investigation, finding: Finding, projectRoot: string): Promise<Investigation> {
  if (found.experiments.some(({ outcome }) => outcome === "failed")) return found;
  const differences = await differencesFromCi(finding, projectRoot);
  if (differences.length === 0) return found;
  const summary = found.summary.replace(/^No longer fails/, "Does not fail here");
  return {
    ...found,
    verdict: "inconclusive",
    summary,
    notes: [...(found.notes ?? []), describeDifferences(differences)],
  };
}
