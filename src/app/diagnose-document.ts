// Turns the result of the experiments into the document that `diagnose` prints.
import type { TestNeighbour } from "../experiments/diagnose/lab/outcome.js";
import type { Neighbour } from "../experiments/diagnose/model.js";
import type { Investigation } from "../experiments/diagnose/search/investigate.js";
import { DIAGNOSIS_FORMATS } from "../formats/diagnosis.js";
import type { Command } from "../model/command.js";
import type { DiagnosisDocument, NamedTest } from "../model/diagnosis.js";
import type { FormatOptions, ShellName } from "../model/options.js";
import type { Finding } from "../model/report.js";
import { publishingRewriter } from "../redaction/publish.js";
import { rewriteAll } from "../redaction/rewrite.js";
import { quoteCommand } from "../shell/posix.js";
import { homeFolder } from "../system/home.js";
import { projectRootOf } from "./project.js";
import { diagnosisForShell, shellAtHand } from "./shell.js";

export function documentOf({ id, fingerprint }: Finding, found: Investigation, command?: Command): DiagnosisDocument {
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
  options: FormatOptions & { project?: string; redact?: boolean; shell?: ShellName } = {},
): string {
  const isPublished = format === "markdown";
  const { shell = isPublished ? "sh" : shellAtHand() } = options;
  const projectRoot = projectRootOf(options.project);
  const isScrubbed = isPublished && options.redact !== false;
  const shown = isScrubbed ? rewriteAll(document, publishingRewriter(projectRoot, homeFolder())) : document;
  return DIAGNOSIS_FORMATS[format](diagnosisForShell(shown, projectRoot, shell), options);
}
