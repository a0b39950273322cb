import type { FormatOptions } from "../../model/options.js";
import type { Report, TestResult } from "../../model/report.js";
import { compareText, groupBy } from "../../text/order.js";
import { reasonOf } from "./failures.js";
import { type Listed, testsOf } from "./parts.js";

const NO_GROUP = "untagged";

/** `--group-by-error`, as `mix test.json` has it: by the first line of the first failure. */
export function errorGroups(report: Report, { summaryOnly }: FormatOptions): object[] | undefined {
  const failed = testsOf(report.detail.selected ?? report.findings).filter(
    ({ test, finding }) => test.state === "failed" && !finding.filtered,
  );
  const shown = new Set(report.findings.map(({ id }) => id));
  const byPattern = groupBy(failed, ({ finding }) => reasonOf(finding) || "(unknown error)");
  const groups = [...byPattern]
    .filter(([, members]) => summaryOnly || members.some(({ finding }) => shown.has(finding.id)))
    .map(([pattern, members]) => {
      const { name, testClass: module, file = "", line = 0 } = members[0].test;
      return { pattern, count: members.length, example: { name, module, file, line } };
    })
    .sort((a, b) => b.count - a.count);
  return groups.length > 0 ? groups : undefined;
}

/** `--group-by` and `--group-by-module-prefix`. The counts are of the whole run, and `tests` are those listed. */
export function testGroups(
  report: Report,
  listed: Listed[],
  options: FormatOptions,
  testJson: (listed: Listed) => object,
): object | undefined {
  const { groupBy: tag, groupByModulePrefix } = options;
  if (tag === undefined && !groupByModulePrefix) return undefined;
  const nameOf = (test: TestResult): string => (tag === undefined ? modulePrefix(test) : tagValue(test, tag));
  const listedIn = groupBy(listed, ({ test }) => nameOf(test));
  const groups = [...groupBy(report.detail.tests, nameOf)]
    .filter(([name]) => !report.detail.overBudget || listedIn.has(name))
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, tests]) => {
      const failed = tests.filter(({ state }) => state === "failed" || state === "invalid").length;
      return [name, { total: tests.length, failed, tests: listedIn.get(name)?.map(testJson) ?? [] }];
    });
  return Object.fromEntries(groups);
}

function modulePrefix({ testClass }: TestResult): string {
  return testClass.includes(".") ? testClass.slice(0, testClass.lastIndexOf(".")) : testClass;
}

function tagValue({ tags = {}, testClass, file, describe }: TestResult, tag: string): string {
  const builtIn = new Map([
    ["module", testClass],
    ["file", file],
    ["describe", describe],
  ]);
  const value = Object.hasOwn(tags, tag) ? tags[tag] : builtIn.get(tag);
  if (value === undefined || value === null) return NO_GROUP;
  return typeof value === "string" ? value : JSON.stringify(value);
}
