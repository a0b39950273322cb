import type { Diagnostic, DiagnosticCode } from "../model/diagnostics.js";
import type { Finding, Module, Report, Step } from "../model/report.js";
import { type Failure, isFlaky, type Run } from "../model/run.js";
import { createRedactor, secretsOfCommand } from "../redaction/redact.js";
import { createSanitizer, type Sanitizer } from "../redaction/sanitizer.js";
import { oneLine, plural, truncate } from "../text/clean.js";
import { MESSAGE_LIMIT } from "../text/headline.js";
import { compareTests, compareText } from "../text/order.js";
import { groupByCause } from "./causes.js";
import { createToFinding, fingerprintOf } from "./finding.js";
import { follow, joinFollowOns } from "./follow-on.js";
import { makeIdsUnique, sortById } from "./ids.js";
import { missingProof } from "./proof.js";
import { commandFailed, unexplainedFailures } from "./unexplained.js";
import { blocksPass, resultOf, type VerdictOptions } from "./verdict.js";

export interface TriageOptions extends VerdictOptions {
  /** Keep only this module's findings. */
  module?: Module;
  /** Values to remove besides those that the run knows of. `false` turns redaction off. */
  secrets: string[] | false;
}

/** Turns the evidence of a run into a report with findings and a verdict. */
export function triage(run: Run, options: TriageOptions): Report {
  const { invocation } = run;
  const secrets = options.secrets && [
    ...options.secrets,
    ...(run.secrets ?? []),
    ...[invocation?.command, ...(run.steps ?? []).map(({ detail }) => detail?.command)].flatMap((it) =>
      it ? secretsOfCommand(it) : [],
    ),
  ];
  const moduleNames = run.modules.flatMap(({ name, path }) => [name, path]);
  const sanitize = createSanitizer(secrets ? createRedactor(secrets, moduleNames) : undefined);

  const ignored = ignoredViolations(run);
  const counted = ignored.length > 0 ? run.failures.filter(({ advisory }) => !advisory) : run.failures;
  const unexplained = unexplainedFailures(
    run,
    counted.some((failure) => !isFlaky(failure)),
  );
  const all = toFindings(counted.concat(unexplained), run.steps ?? [], sanitize);
  const inScope = (finding: Finding): boolean => !options.module || finding.modulePath === options.module.path;
  const findings = all.findings.filter(inScope);
  const flaky = all.flaky.filter(inScope);

  const diagnostics = [
    ...run.diagnostics.filter(
      (it) => it.code !== "missing_reports" || !options.module || it.path === options.module.path,
    ),
    ...(findings.length === 0 ? missingProof(run, options.requireReports) : []),
    ...count("ignored_violations", ignored.length, "quality violation", "did not fail this build"),
    ...count("other_modules", all.findings.length - findings.length, "finding", "left out, in other modules"),
  ]
    .map((it) => ({ ...it, message: truncate(oneLine(sanitize.text(it.message)), MESSAGE_LIMIT) }))
    .sort((a, b) => Number(blocksPass(b)) - Number(blocksPass(a)) || compareText(a.code, b.code));
  const command = invocation && sanitize.command(invocation.command);
  const result = resultOf(run, { findings: findings.length, flaky: flaky.length }, diagnostics, options);
  const evidence = run.evidence ?? (result === "unknown" ? run.unread?.at(-1)?.evidence : undefined);
  return sanitize.report({
    schemaVersion: 1,
    runner: run.runner,
    projectRoot: run.projectRoot,
    result,
    run: command && {
      command: command.line,
      exitStatus: invocation.exitStatus,
      seed: run.seed,
    },
    cutShort: run.end.state === "cut_short" ? sanitize.text(run.end.reason) : undefined,
    summary: {
      moduleCount: run.modules.length,
      reportCount: run.reportCount,
      findingCount: findings.length,
      tests: run.counts,
    },
    steps: run.steps,
    modules: run.modules,
    findings,
    flaky,
    groups: groupByCause(findings),
    diagnostics,
    evidence: evidence?.length ? sanitize.text(evidence.join("\n")).split("\n") : undefined,
    coverage: run.coverage,
    detail: {
      tests: run.tests
        .filter(({ modulePath }) => !options.module || modulePath === options.module.path)
        .map(sanitize.test)
        .sort(compareTests),
      durationUs: run.durationUs,
      command: command?.command,
      checks: run.checks,
      ignored: ignored.map(fingerprintOf),
      retry: run.retry,
      hint: run.hint,
    },
  });
}

/** The quality violations to ignore, since the build is known to have passed or to have failed for another reason. */
function ignoredViolations(run: Run): Failure[] {
  if (!run.invocation && !run.loggedOutcome) return [];
  const hasOtherReason = run.failures.some((failure) => !failure.advisory && !isFlaky(failure));
  const mayBeTheReason = commandFailed(run) && !run.loggedOutcome && !run.invocation?.stoppedBy && !hasOtherReason;
  return mayBeTheReason ? [] : run.failures.filter(({ advisory }) => advisory);
}

function toFindings(failures: Failure[], steps: Step[], sanitize: Sanitizer): Pick<Report, "findings" | "flaky"> {
  const toFinding = createToFinding(sanitize);
  const findingOf = new Map(failures.map((failure) => [failure, toFinding(failure)]));
  makeIdsUnique([...findingOf.values()]);
  const findings: Finding[] = [];
  const flaky: Finding[] = [];
  for (const [failure, finding] of findingOf) {
    const origin = failure.causedBy && findingOf.get(failure.causedBy);
    if (origin) follow(finding, origin);
    if (failure.step) finding.detail.step = steps.indexOf(failure.step);
    if (finding.detail.test) finding.detail.test.findingId = finding.id;
    (isFlaky(failure) ? flaky : findings).push(finding);
  }
  joinFollowOns(findings);
  return { findings: sortById(findings), flaky: sortById(flaky) };
}

function count(code: DiagnosticCode, amount: number, noun: string, rest: string): Diagnostic[] {
  return amount > 0 ? [{ code, message: `${plural(amount, noun)} ${rest}` }] : [];
}
