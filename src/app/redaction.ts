import type { Finding, Report } from "../model/report.js";
import { createValueFinder } from "../redaction/known-values.js";
import { hideSpans } from "../redaction/placeholders.js";
import { createRedactor, type Redact, secretsOfCommand, secretsOfEnvironment } from "../redaction/redact.js";
import { rewriteAll } from "../redaction/rewrite.js";
import { redactingRewriter } from "../redaction/sanitizer.js";
import { maskedValues } from "../system/masks.js";
import { findingId } from "../triage/ids.js";

/** What this process knows to be secret: from its environment, its own command line, and the output that it has read. */
export function knownSecrets(): string[] {
  return [...secretsOfEnvironment(process.env), ...secretsOfCommand({ argv: process.argv }), ...maskedValues()];
}

export function environmentRedactor(): Redact {
  return createRedactor(knownSecrets());
}

/** For whyfail's own notices and errors, which quote names and commands. Their advice may well read `TOKEN=VALUE`. */
export function withoutKnownSecrets(text: string): string {
  return hideSpans(text, createValueFinder(knownSecrets())(text, "name"));
}

/** For what joins a report after it was made. `key` is its place there. */
export function redactPart<T>(part: T, key: string): T {
  return rewriteAll(part, redactingRewriter(environmentRedactor()), key);
}

/** For a report that comes from a file, which may have been saved with `--no-redact` or among other secrets. */
export function redactAgain(report: Report): Report {
  const rewriter = redactingRewriter(environmentRedactor());
  const withoutSecret = ({ id, testName, fingerprint }: Finding): string => {
    const shown = rewriter.text(testName);
    const hidden = rewriter.path(shown === testName ? id : id.replace(findingId([testName]), findingId([shown])));
    // Two IDs may have differed only in their secrets.
    return hidden === id ? id : findingId([hidden, fingerprint.slice(0, 6)]);
  };
  const ids = new Map([...report.findings, ...report.flaky].map((finding) => [finding.id, withoutSecret(finding)]));
  return rewriteAll(report, { ...rewriter, id: (id) => ids.get(id) ?? rewriter.path(id) });
}
