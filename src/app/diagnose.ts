import { openLab } from "../experiments/diagnose/lab/open.js";
import type { TestNeighbour } from "../experiments/diagnose/lab/outcome.js";
import { planOf, printable, type Subject } from "../experiments/diagnose/lab/plan.js";
import { openRepository } from "../experiments/diagnose/lab/repository.js";
import { lostVariables, restoring } from "../experiments/diagnose/lab/variations.js";
import type { Neighbour } from "../experiments/diagnose/model.js";
import { type Investigation, investigate } from "../experiments/diagnose/search/investigate.js";
import type { Watchers } from "../experiments/diagnose/search/trials.js";
import { DIAGNOSIS_FORMATS } from "../formats/diagnosis.js";
import type { Command } from "../model/command.js";
import type { DiagnosisDocument, NamedTest } from "../model/diagnosis.js";
import type { FormatOptions, ShellName } from "../model/options.js";
import type { Finding, Report } from "../model/report.js";
import { publishingRewriter } from "../redaction/publish.js";
import { createRedactor, SECRET, secretsOfCommand } from "../redaction/redact.js";
import { rewriteAll } from "../redaction/rewrite.js";
import { createSanitizer } from "../redaction/sanitizer.js";
import { loadRunConditions } from "../saved/run-conditions.js";
import { quoteCommand } from "../shell/posix.js";
import { homeFolder } from "../system/home.js";
import { conclude } from "./analyze.js";
import { keepingReports } from "./diagnose-reports.js";
import { keepingLastRun, recallFinding } from "./last-run.js";
import { projectRootOf } from "./project.js";
import { knownSecrets } from "./redaction.js";
import { commandOf, requireBuildTool } from "./reproduce.js";
import { projectOf, runnerNamed, stepOf } from "./runners.js";
import { diagnosisForShell, shellAtHand } from "./shell.js";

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
  const { command, stepCommand = command } = subject;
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
  return sanitizer.all(documentOf(finding, found, proof));
}

function subjectOf(finding: Finding, earlier: Report): Omit<Subject, "restored"> {
  const { tool, detail: { command: stepCommand, seed } = {} } = stepOf(finding, earlier);
  const starts = stepCommand?.argv.map((_, at) => ({ ...stepCommand, argv: stepCommand.argv.slice(0, at + 1) }));
  const bareCommand = starts?.find((it) => runnerNamed(tool).claims(it, earlier.projectRoot));
  return { finding, earlier, command: commandOf(finding), stepCommand, bareCommand, seed };
}

function documentOf({ id, fingerprint }: Finding, found: Investigation, command?: Command): DiagnosisDocument {
  const {
    verdict,
    summary,
    commit,
    hunks,
    polluters,
    needs,
    conditions,
    rate,
    lookedBack,
    suspects,
    notes,
    experiments,
  } = found;
  return {
    schemaVersion: 1,
    id,
    fingerprint,
    verdict,
    summary,
    runs: { total: experiments.length, failed: experiments.filter(({ outcome }) => outcome === "failed").length },
    commit,
    hunks,
    polluters: polluters?.map(namedTest),
    needs: needs?.map(namedTest),
    conditions,
    rate,
    command: command && quoteCommand(command),
    lookedBack,
    suspects: suspects?.length ? suspects : undefined,
    notes: notes?.length ? notes : undefined,
    experiments,
  };
}

function namedTest(neighbour: Neighbour): NamedTest {
  const { testClass, testName, test } = neighbour as TestNeighbour;
  return { testClass, testName, file: test.file, line: test.line };
}

export function renderDiagnosis(
  document: DiagnosisDocument,
  format: keyof typeof DIAGNOSIS_FORMATS,
  options: FormatOptions & Pick<DiagnoseOptions, "project" | "redact"> & { shell?: ShellName } = {},
): string {
  const isPublished = format === "markdown";
  const { shell = isPublished ? "sh" : shellAtHand() } = options;
  const projectRoot = projectRootOf(options.project);
  const isScrubbed = isPublished && options.redact !== false;
  const shown = isScrubbed ? rewriteAll(document, publishingRewriter(projectRoot, homeFolder())) : document;
  return DIAGNOSIS_FORMATS[format](diagnosisForShell(shown, projectRoot, shell), options);
}
