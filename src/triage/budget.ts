import type { Finding, Report } from "../model/report.js";
import { truncate } from "../text/clean.js";
import { byPriority } from "../text/priority.js";
import { briefAssertion, headline } from "./headline.js";
import { keepOnly } from "./keep.js";

const LEADING_DIAGNOSTICS = 3;
/** Messages shrink to these lengths before a cause is given up. */
const MESSAGE_LIMITS = [500, 200, 100];

/** The most of a report that `fits`; or its bare summary, when not even that does. */
export function cutToFit(report: Report, fits: (candidate: Report) => boolean): { report: Report; fits: boolean } {
  if (fits(report)) return { report, fits: true };
  const { firsts, others } = byPriority(report.findings);
  const flaky = byPriority(report.flaky);
  const failing = new Set(report.findings.map(({ modulePath }) => modulePath));
  const wanted: object[] = [
    ...firsts,
    ...report.diagnostics.slice(0, LEADING_DIAGNOSTICS),
    ...flaky.firsts,
    ...others,
    ...flaky.others,
    ...report.diagnostics.slice(LEADING_DIAGNOSTICS),
    ...(report.tests ?? []),
    ...(report.coverage?.modules ?? []),
    ...report.modules.toSorted((a, b) => Number(failing.has(b.path)) - Number(failing.has(a.path))),
  ];
  let best = report;
  for (const limit of MESSAGE_LIMITS) {
    const cut = (count: number): Report => cutTo(report, new Set(wanted.slice(0, count)), limit);
    const count = largestThat((it) => fits(cut(it)), wanted.length);
    if (count < 0) return { report: cut(0), fits: false };
    best = cut(count);
    if (count >= firsts.length) break;
  }
  return { report: best, fits: true };
}

/** The largest number up to `most` that passes, or -1. It tries small ones first, because they are cheap. */
export function largestThat(passes: (count: number) => boolean, most: number): number {
  if (!passes(0)) return -1;
  let good = 0;
  let bad = 1;
  for (; bad <= most && passes(bad); bad *= 2) good = bad;
  bad = Math.min(bad, most + 1);
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    if (passes(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

function cutTo(report: Report, kept: Set<object>, messageLimit: number): Report {
  const keep = <T extends object>(items: T[]): T[] => items.filter((item) => kept.has(item));
  const { coverage, providerContext: context } = report;
  const cut = keepOnly(report, {
    findings: keep(report.findings).map((finding) => shorten(finding, messageLimit)),
    flaky: keep(report.flaky).map((finding) => shorten(finding, messageLimit)),
    modules: keep(report.modules),
    diagnostics: keep(report.diagnostics),
    tests: report.tests && keep(report.tests),
  });
  return {
    ...cut,
    groups: cut.groups.map((group) => ({ ...group, cause: truncate(group.cause, messageLimit) })),
    coverage: coverage && { ...coverage, modules: keep(coverage.modules) },
    providerContext: context && {
      ...context,
      changedFiles: context.changedFiles && { ...context.changedFiles, files: [] },
    },
    detail: { ...report.detail, overBudget: true },
  };
}

function shorten(finding: Finding, limit: number): Finding {
  const { detail, rootCause, prContext } = finding;
  const message = headline(detail.message, detail.assertion, limit);
  const assertion = detail.assertion && limit > 100 ? briefAssertion(detail.assertion, limit * 0.4) : undefined;
  const frames = (detail.exceptions?.[0]?.frames ?? []).filter(({ internal }) => !internal).slice(0, limit / 100);
  return {
    ...finding,
    message: message || undefined,
    rootCause: rootCause && truncate(rootCause, limit),
    assertion,
    prContext: prContext && { ...prContext, changedFiles: prContext.changedFiles.slice(0, 3) },
    detail: {
      ...detail,
      message,
      trace: undefined,
      output: undefined,
      test: detail.test && { ...detail.test, logs: detail.test.logs && truncate(detail.test.logs, limit) },
      exceptions: detail.exceptions?.slice(0, 1).map((exception) => ({ ...exception, message, assertion, frames })),
    },
  };
}
