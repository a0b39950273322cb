// What a report's tests say about the tests of an earlier finding.
import type { Finding, Place, Report, TestResult } from "../model/report.js";
import { isIn, testsToBlame } from "../model/tests.js";
import { groupBy } from "../text/order.js";
import { maskVolatile } from "../text/volatile.js";
import { isAt } from "./same-failure.js";

export interface TestIndex {
  /** The finding's own test ran and passed. */
  hasPassed(old: Finding): boolean;
  /** Some test of the finding's class, group or file ran. */
  haveRun(old: Finding): boolean;
  ranIn(modulePath: string): boolean;
}

export function indexTests(report: Report, base: Report): TestIndex {
  const { findings, summary, detail } = report;
  // A failure in a class's set-up is listed as a test, though no test ran.
  const setUps = new Set(findings.filter((it) => it.detail.scope === "class").map(({ id }) => id));
  const ran = detail.tests.filter(
    ({ state, findingId = "" }) => ["passed", "flaky", "failed"].includes(state) && !setUps.has(findingId),
  );
  const passed = ran.filter(({ state }) => state === "passed");
  const [byKey, byName] = [groupBy(passed, ({ key }) => key), groupBy(passed, ({ name }) => name)];
  const modules = new Set(ran.map(({ modulePath }) => modulePath));
  const isListed =
    passed.length >= summary.tests.passed &&
    (passed.length > 0 || summary.tests.skipped > 0 || report.result !== "passed");
  const isCounted = (old: Finding): boolean => !isListed && ranNoLess(old, report, base);
  return {
    hasPassed(old) {
      const { test } = old.detail;
      const candidates = [
        ...(byKey.get(test?.key ?? "") ?? []),
        ...(hasOwnKey(old) ? [] : (byName.get(old.testName) ?? []).filter((it) => isNamed(it, old))),
      ];
      if (candidates.some((it) => it.modulePath === old.modulePath && isListedWith(it, old) && isSameRow(it, test)))
        return true;
      // If a test's name changes on each run, or a report shows its display name, it has passed once all the tests that
      // its selector matches have passed.
      const { ref } = old.detail;
      const rows = ref?.keyPrefix === undefined ? [] : detail.tests.filter((it) => isIn(ref, it));
      const isWhole = rows.length > 0 && rows.length === (test?.row?.of ?? rows.length);
      if (isWhole && rows.every(({ state }) => state === "passed")) return true;
      // In a saved report, a class's set-up looks like a test.
      return (old.testName === old.testClass && ran.some((it) => isInClass(it, old))) || isCounted(old);
    },
    haveRun(old) {
      const ref = testsToBlame(old);
      const isOwn = (it: TestResult): boolean =>
        (ref && isIn(ref, it)) || (!old.detail.ref && isInClass(it, old) && isListedWith(it, old));
      return ran.some(isOwn) || isCounted(old);
    },
    ranIn: (modulePath) =>
      modules.has(modulePath) || (modulePath === "." && summary.tests.total > summary.tests.skipped),
  };
}

/** A saved report or a log gives a test no key but its names. */
function hasOwnKey({ modulePath, testClass, testName, sourceReportFormat, detail: { test } }: Finding): boolean {
  return (
    test !== undefined &&
    sourceReportFormat !== "console-log" &&
    test.key !== [modulePath, testClass, testName].join("\n")
  );
}

function isNamed({ testClass, occurrence = 1 }: TestResult, old: Finding): boolean {
  return testClass === old.testClass && occurrence === (old.occurrence ?? 1);
}

/** When a row is added or deleted, another row takes over its number. */
function isSameRow({ row }: TestResult, old: TestResult | undefined): boolean {
  return !row || !old?.row || row.of === old.row.of || (row.print !== undefined && row.print === old.row.print);
}

/** Another report file may have a test of the same names. Times are masked, since a report's name may hold one. */
export function isListedWith({ places }: TestResult, old: Finding): boolean {
  const steady = ({ reportPath, suite }: Place): Place => ({
    reportPath: maskVolatile(reportPath),
    suite: suite && maskVolatile(suite),
  });
  const own = old.detail.test?.places?.[0] ?? (old.sourceReportFormat === "junit-xml" ? old : undefined);
  return !own || !places || places.some((place) => isAt({ ...old, ...steady(own) }, steady(place)));
}

/** A passing test may be listed under its class's display name, and then shares only its key with the failure. */
function isInClass({ modulePath, testClass, file, key }: TestResult, old: Finding): boolean {
  const own = old.detail.test?.key ?? "";
  const stem = own.slice(0, own.lastIndexOf("\n") + 1);
  const isNamed = [testClass, file].includes(old.testClass) || testClass.startsWith(`${old.testClass}$`);
  return modulePath === old.modulePath && (isNamed || (stem !== "" && key.startsWith(stem)));
}

/**
 * A saved report or a console usually lacks the passing tests. Then the proof is that the same command ran no fewer.
 */
function ranNoLess(old: Finding, { summary: { tests }, cutShort, run, steps }: Report, base: Report): boolean {
  const before = base.summary.tests;
  const isOfTool = !old.tool || !steps || steps.some(({ tool }) => tool === old.tool);
  const isSameCommand = !run || !base.run || run.command === base.run.command;
  return isOfTool && isSameCommand && !cutShort && tests.total >= before.total && tests.skipped <= before.skipped;
}
