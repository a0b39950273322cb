// Decides whether a failure is fixed, for repro, diagnose, baselines and the last run. Its absence proves nothing: its
// test or check must have run and passed, under the conditions in which it failed.
import type { Finding, Report } from "../model/report.js";
import { checkKey, maySkipCulprit, testsToBlame } from "../model/tests.js";
import { unique } from "../text/order.js";
import { indexTests, type TestIndex } from "./test-index.js";

/** The command and conditions with which a finding failed. */
export interface Circumstances {
  command?: string;
  conditions?: string[];
}

export function circumstancesOf({ tool, detail }: Finding, { run, steps = [] }: Report): Circumstances {
  // A finding from a saved report names its tool, but not its step.
  const own = steps[detail.step ?? -1] ?? steps.filter((it) => it.tool === tool && it.result === "failed");
  return { command: run?.command, conditions: unique([own].flat().flatMap(({ conditions = [] }) => conditions)) };
}

/**
 * Gives a function that says whether a finding of `base`, which `report` lacks, is fixed. `own` means that `report` is
 * from the command that whyfail made for that very finding.
 */
export function provenFixed(
  report: Report,
  base: Report,
  howSeen: (old: Finding) => Circumstances | "own" = (old) => circumstancesOf(old, base),
): (old: Finding) => boolean {
  const { result, summary, findings, flaky, detail } = report;
  if (result === "unknown" || findings.length < summary.findingCount) return () => false;
  const setUps = findings.filter(({ takesDown }) => takesDown);
  const stillThere = new Set([
    ...[...flaky, ...setUps].map(({ fingerprint }) => fingerprint),
    ...(detail.ignored ?? []),
  ]);
  const wasBuilt = builtModules(report);
  const tests = indexTests(report, base);
  const known = new Set(base.findings.map(({ fingerprint }) => fingerprint));
  const checks = new Set(detail.checks?.flatMap((key) => [key, key.slice(0, key.lastIndexOf("\n") + 1)]));
  const blockers = findings.filter((it) => it.detail.scope === "build" && it.errorType !== "rule");
  const again = { report, tests, known, checks, blockers };
  return (old) => {
    const seen = howSeen(old);
    if (stillThere.has(old.fingerprint) || !wasBuilt(old.modulePath)) return false;
    if (seen !== "own" && !hasConditions(report, old, seen)) return false;
    if (old.detail.scope === "test") return tests.hasPassed(old);
    // A run that crashed may not have reached a clean-up, or the test that crashed it before.
    if (old.detail.scope === "class" || old.detail.ref) return tests.haveRun(old) && !blockers.some(isCrash);
    const isSameCommand = seen === "own" || [seen.command, old.reproduceCommand].includes(report.run?.command);
    return hasCheckPassed(old, isSameCommand, again);
  };
}

function hasConditions({ steps }: Report, { tool }: Finding, { conditions = [] }: Circumstances): boolean {
  const own = steps?.filter((it) => it.tool === tool) ?? [];
  const met = (step: { conditions?: string[] }): boolean => conditions.every((it) => step.conditions?.includes(it));
  // A checker that passes prints nothing, and so has no step.
  return own.length > 0 ? own.some(met) : conditions.every((it) => it === "CI");
}

function isCrash({ failureKind, reportKind }: Finding): boolean {
  return failureKind === "crash" || failureKind === "timeout" || reportKind === "command";
}

interface Again {
  report: Report;
  tests: TestIndex;
  /** The fingerprints of the earlier report. */
  known: Set<string>;
  /** The checks that ran, each by its full key and by its key without the name. */
  checks: Set<string>;
  /** The new report's findings that may have stopped the build. */
  blockers: Finding[];
}

/** For a failure outside any test: of a compiler, a checker, a process or the command. */
function hasCheckPassed(
  old: Finding,
  isSameCommand: boolean,
  { report, tests, known, checks, blockers }: Again,
): boolean {
  const { failureKind, errorType, reportKind, modulePath, tool, detail } = old;
  if (detail.check && !checks.has(detail.check)) return false;
  if (reportKind === "command") return isSameCommand && report.result === "passed";
  const isOfTool = !tool || !report.steps || report.steps.some((it) => it.tool === tool);
  const hasTested = isOfTool && tests.ranIn(modulePath);
  if (failureKind === "crash" || failureKind === "timeout") {
    const isShown = testsToBlame(old) ? tests.haveRun(old) : hasTested && isSameCommand;
    return isShown && blockers.length === 0 && !maySkipCulprit(old, report.detail.tests);
  }
  // Without tests there is no coverage to check, and the check is skipped.
  if (failureKind === "threshold" && !hasTested) return false;

  const sameCheck = report.findings.filter((it) => isOfSameCheck(it, old));
  const isSeen = checks.has(checkKey(modulePath, reportKind, ""));
  if (errorType === "rule" && (isSeen || (sameCheck.length > 0 && isSameCommand))) return true;
  if (failureKind === "compile" && sameCheck.length > 0) {
    // A new syntax error hides all other errors, but an error that was there before did not hide this one.
    const added = sameCheck.filter((it) => !known.has(it.fingerprint));
    return added.length < sameCheck.length && !added.some((it) => isOnSameLine(it, old));
  }
  const isWhole = report.result === "passed" || (!report.cutShort && blockers.length === 0 && !hasGap(report));
  const modulePassed =
    modulePath !== "." && report.modules.some((it) => it.path === modulePath && it.state === "passed");
  // A build tool lists the checks that it ran. For any other tool, the proof is that the same command ran to its end.
  if (errorType === "rule")
    return (
      isSameCommand &&
      (isWhole || modulePassed) &&
      (!report.detail.checks || report.result === "passed" || modulePassed)
    );
  if (isSeen || modulePassed || (isSameCommand && isWhole)) return true;
  // A failure that stopped the tests is gone once they run. That does not hold for a check, which may run after them.
  return (
    hasTested &&
    !(failureKind === "build" && detail.check) &&
    !blockers.some((it) => [modulePath, "."].includes(it.modulePath))
  );
}

function hasGap({ diagnostics }: Report): boolean {
  return diagnostics.some(({ code }) => code === "unproved_end");
}

/** Whether one run of one compiler or checker reports both. */
export function isOfSameCheck(a: Finding, b: Finding): boolean {
  const namesExecution = a.failureKind === "rule" || a.failureKind === "threshold";
  return (
    a.modulePath === b.modulePath &&
    a.reportKind === b.reportKind &&
    a.failureKind === b.failureKind &&
    (!namesExecution || a.testName === b.testName)
  );
}

function isOnSameLine({ location: a }: Finding, { location: b }: Finding): boolean {
  return a?.file === b?.file && a?.line === b?.line;
}

/** If the log names the modules that passed, any module that it does not name was not built. */
function builtModules({ modules, diagnostics }: Report): (modulePath: string) => boolean {
  const isLogged = modules.some(({ state }) => state === "passed");
  const unbuilt = new Set([
    ...modules
      .filter(({ state, path }) => state === "skipped" || (isLogged && !state && path !== "."))
      .map(({ path }) => path),
    ...diagnostics.filter(({ code }) => code === "missing_reports").map(({ path }) => path),
  ]);
  return (modulePath) => !unbuilt.has(modulePath);
}
