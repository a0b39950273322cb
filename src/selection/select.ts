import type { Selection } from "../model/options.js";
import type { Finding, Report, TestResult } from "../model/report.js";
import { compareTests } from "../text/order.js";
import { keepOnly } from "./keep.js";

/**
 * Applies the selection flags. In a format that lists tests they apply only to tests, since failures outside any test
 * have their own section there and are always shown.
 */
export function select(report: Report, selection: Selection, listsTests: boolean): Report {
  const { filterIn = [], filterOut = [], firstFailure, summaryOnly } = selection;
  const isAlwaysShown = ({ detail }: Finding): boolean => listsTests && !detail.test;
  const marked = report.findings.map(
    (it): Finding => (!isAlwaysShown(it) && mentions(it, filterOut) ? { ...it, filtered: true } : it),
  );
  const matching = marked.filter((it) => isAlwaysShown(it) || filterIn.length === 0 || mentions(it, filterIn));
  const first = firstFailure && !summaryOnly ? firstOf(matching.filter((it) => !isAlwaysShown(it))) : undefined;
  const selected = first ? matching.filter((it) => it === first || isAlwaysShown(it)) : matching;
  const findings = summaryOnly ? selected.filter(isAlwaysShown) : selected;
  const kept = keepOnly(report, { findings, flaky: summaryOnly && !listsTests ? [] : report.flaky });
  return {
    ...kept,
    tests: summaryOnly || firstFailure ? undefined : listedTests(report, selection, selected),
    detail: { ...report.detail, all: marked, selected },
  };
}

function mentions({ detail, rootCause, message }: Finding, words: string[]): boolean {
  if (words.length === 0) return false;
  const texts = [detail.message, message, rootCause, ...(detail.exceptions ?? []).map((it) => it.message)];
  return words.some((word) => texts.some((text) => text?.includes(word)));
}

/** What broke the build comes before any test, and a failure before those that follow from it. */
function firstOf(findings: Finding[]): Finding | undefined {
  const rank = ({ filtered, detail }: Finding): number =>
    Number(filtered === true) * 4 + Number(detail.test?.state === "invalid") * 2 + Number(detail.test !== undefined);
  const position = ({ detail, location, testClass, testName }: Finding) =>
    detail.test ?? { ...location, name: testName, testClass };
  return findings.toSorted((a, b) => rank(a) - rank(b) || compareTests(position(a), position(b)))[0];
}

function listedTests(
  report: Report,
  { all, minDuration, filterIn = [] }: Selection,
  selected: Finding[],
): TestResult[] | undefined {
  const { tests } = report.detail;
  const isListing = tests.some(({ state }) => state === "listed");
  if (!all && minDuration === undefined)
    return isListing ? tests.filter(({ state }) => state !== "excluded") : report.tests;
  const ids = new Set(selected.map(({ id }) => id));
  return tests.filter(
    ({ durationUs, state, findingId = "" }) =>
      (minDuration === undefined ||
        (durationUs >= minDuration * 1000 && state !== "skipped" && state !== "excluded")) &&
      (filterIn.length === 0 || (state !== "failed" && state !== "invalid") || ids.has(findingId)),
  );
}
