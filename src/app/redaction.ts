import type { Report } from "../model/report.js";
import { quoteCommand, splitCommand } from "../text/shell.js";
import { createRedactor, type Redact, redactCommand, secretsOfEnvironment } from "../triage/redact.js";
import { rewriteReport } from "../triage/rewrite.js";

export function environmentRedactor(): Redact {
  return createRedactor(secretsOfEnvironment(process.env));
}

/** For a report that comes from a file, which may have been saved with `--no-redact` or among other secrets. */
export function redactAgain(report: Report): Report {
  const redact = environmentRedactor();
  return rewriteReport(report, redact, (command) => quoteCommand(redactCommand(splitCommand(command), redact)));
}
