// The one judge of "fixed", for repro, diagnose, baselines and the last run. That a failure is gone proves nothing:
// its test or check must have run and passed, under the conditions in which it failed.
import type { Finding, Report } from "../model/report.js";
import { checkKey, maySkipCulprit, testsToBlame } from "../model/tests.js";
import { unique } from "../text/order.js";
import { indexTests, type TestIndex } from "./test-index.js";

/** How a finding was seen. */
export interface Sighting {
  command?: string;
  conditions?: string[];
}

export function sightingOf({ tool, detail }: Finding, { run, steps = [] }: Report): Sighting {
  // A saved finding names its tool, and not its step.
  const own = steps[detail.step ?? -1] ?? steps.filter((it) => it.tool === tool && it.result === "failed");
  return { command: run?.command, conditions: unique([own].flat().flatMap(({ conditions = [] }) => conditions)) };
}

/**
 * Tells of a finding of `base` that `report` lacks whether it is fixed.
 * `own` stands for a run of a command that whyfail made for that very finding.
 */
export function provenFixed(
  report: Report,
  base: Report,
  howSeen: (old: Finding) => Sighting | "own" = (old) => sightingOf(old, base),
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
  const stoppers = findings.filter((it) => it.detail.scope === "build" && it.errorType !== "rule");
  const again = { report, tests, known, checks, stoppers };
  return (old) => {
    const seen = howSeen(old);
    if (stillThere.has(old.fingerprint) || !wasBuilt(old.modulePath)) return false;
    if (seen !== "own" && !hasConditions(report, old, seen)) return false;
    if (old.detail.scope === "test") return tests.hasPassed(old);
    // A run that died may not have got to a clean-up, or to the test that killed it before.
    if (old.detail.scope === "class" || old.detail.ref) return tests.haveRun(old) && !stoppers.some(isDeath);
    const isSameCommand = seen === "own" || [seen.command, old.reproduceCommand].includes(report.run?.command);
    return hasCheckPassed(old, isSameCommand, again);
  };
}

function hasConditions({ steps }: Report, { tool }: Finding, { conditions = [] }: Sighting): boolean {
  const own = steps?.filter((it) => it.tool === tool) ?? [];
  const met = (step: { conditions?: string[] }): boolean => conditions.every((it) => step.conditions?.includes(it));
  // A checker that passes prints nothing, and so is no step.
  return own.length > 0 ? own.some(met) : conditions.every((it) => it === "CI");
}

function isDeath({ failureKind, reportKind }: Finding): boolean {
  return failureKind === "crash" || failureKind === "timeout" || reportKind === "command";
}

interface Again {
  report: Report;
  tests: TestIndex;
  /** The fingerprints of the earlier report. */
  known: Set<string>;
  /** Those that ran, also without their own names. */
  checks: Set<string>;
  /** Its findings that may have stopped the build. */
  stoppers: Finding[];
}

/** For a failure of no test: of a compiler, a checker, a process or the command. */
function hasCheckPassed(
  old: Finding,
  isSameCommand: boolean,
  { report, tests, known, checks, stoppers }: Again,
): boolean {
  const { failureKind, errorType, reportKind, modulePath, tool, detail } = old;
  if (detail.check && !checks.has(detail.check)) return false;
  if (reportKind === "command") return isSameCommand && report.result === "passed";
  const isOfTool = !tool || !report.steps || report.steps.some((it) => it.tool === tool);
  const hasTested = isOfTool && tests.ranIn(modulePath);
  if (failureKind === "crash" || failureKind === "timeout") {
    const isShown = testsToBlame(old) ? tests.haveRun(old) : hasTested && isSameCommand;
    return isShown && stoppers.length === 0 && !maySkipCulprit(old, report.detail.tests);
  }
  // Without tests there is no coverage to check, and the check is skipped.
  if (failureKind === "threshold" && !hasTested) return false;

  const sameCheck = report.findings.filter((it) => isOfSameCheck(it, old));
  const isSeen = checks.has(checkKey(modulePath, reportKind, ""));
  if (errorType === "rule" && (isSeen || (sameCheck.length > 0 && isSameCommand))) return true;
  if (failureKind === "compile" && sameCheck.length > 0) {
    // A new syntax error hides all other errors, but one that was there before did not hide this one.
    const added = sameCheck.filter((it) => !known.has(it.fingerprint));
    return added.length < sameCheck.length && !added.some((it) => isOnSameLine(it, old));
  }
  const isWhole = report.result === "passed" || (!report.cutShort && stoppers.length === 0 && !hasGap(report));
  const modulePassed =
    modulePath !== "." && report.modules.some((it) => it.path === modulePath && it.state === "passed");
  // A build tool lists the checks that it ran. Of another, only the command tells.
  if (errorType === "rule")
    return (
      isSameCommand &&
      (isWhole || modulePassed) &&
      (!report.detail.checks || report.result === "passed" || modulePassed)
    );
  if (isSeen || modulePassed || (isSameCommand && isWhole)) return true;
  // What stopped the tests is gone once they run. A check of its own may come after them.
  return (
    hasTested &&
    !(failureKind === "build" && detail.check) &&
    !stoppers.some((it) => [modulePath, "."].includes(it.modulePath))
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

/** Where the log names modules that passed, one that it does not name was left out. */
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
