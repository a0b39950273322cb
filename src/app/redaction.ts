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

/** For whyfail's own notices and errors. Only known values are hidden, since their advice may contain `TOKEN=VALUE`. */
export function withoutKnownSecrets(text: string): string {
  return hideSpans(text, createValueFinder(knownSecrets())(text, "name"));
}

/** Redacts a part that is added to a report later. `key` is the part's key in the report. */
export function redactPart<T>(part: T, key: string): T {
  return rewriteAll(part, redactingRewriter(environmentRedactor()), key);
}

/** Redacts a report from a file, which may have been saved with `--no-redact` or where other secrets were known. */
export function redactAgain(report: Report): Report {
  const rewriter = redactingRewriter(environmentRedactor());
  const withoutSecret = ({ id, testName, fingerprint }: Finding): string => {
    const shown = rewriter.text(testName);
    const hidden = rewriter.path(shown === testName ? id : id.replace(findingId([testName]), findingId([shown])));
    // Add a part of the fingerprint, since two IDs may have differed only in their secrets.
    return hidden === id ? id : findingId([hidden, fingerprint.slice(0, 6)]);
  };
  const ids = new Map([...report.findings, ...report.flaky].map((finding) => [finding.id, withoutSecret(finding)]));
  return rewriteAll(report, { ...rewriter, id: (id) => ids.get(id) ?? rewriter.path(id) });
}
