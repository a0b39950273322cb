import { parseAssertion } from "../languages/assertion.js";
import type { Diagnostic } from "../model/diagnostics.js";
import type { Finding, Report } from "../model/report.js";
import { plural, truncate } from "../text/clean.js";
import { bothEnds } from "../text/difference.js";
import { briefAssertion, headline } from "../text/headline.js";
import { firstEvidence, hasMoreEvidence, longestEvidence, withMoreEvidence } from "./evidence.js";
import { keepOnly } from "./keep.js";
import { byCause, byPriority } from "./priority.js";

const LEADING_DIAGNOSTICS = 3;
const SHORTEST_MESSAGE = 100;
/** Messages shrink to each of these lengths in turn, before any cause loses its example. */
const MESSAGE_LIMITS = [500, 200, SHORTEST_MESSAGE];
/** The lines of evidence that go with each of those lengths. Evidence also gets any room that is left at the end. */
const EVIDENCE_LINES = [14, 8, 0];
/** If not every cause fits anyway, evidence keeps its lines as long as this many causes fit. */
const ENOUGH_CAUSES = 8;

type Fits = (candidate: Report) => boolean;

/**
 * Cuts a report down until it `fits`, or to its bare summary if nothing does. With `namesCauses`, a cause that has no
 * room for an example gets one line instead.
 */
export function cutToFit(report: Report, fits: Fits, namesCauses: boolean): { report: Report; fits: boolean } {
  const fuller = namesCauses && report.findings.some(hasMoreEvidence) && withMoreEvidence(report);
  if (fuller && fits(fuller)) return { report: fuller, fits: true };
  if (fits(report)) return { report, fits: true };
  const { firsts, others } = byPriority(report.findings);
  const wanted = [...firsts, ...afterFirsts(report, others)];
  const cut = (count: number, limit = SHORTEST_MESSAGE, lines = 0): Report =>
    cutTo(report, new Set(wanted.slice(0, count)), limit, lines);
  for (const [at, limit] of MESSAGE_LIMITS.entries()) {
    const least = EVIDENCE_LINES[at] ?? 0;
    const count = largestThat((it) => fits(cut(it, limit, least)), wanted.length);
    if (count >= firsts.length) {
      const more = largestThat((it) => fits(cut(count, limit, least + it)), longestEvidence(report) - least);
      return { report: cut(count, limit, least + more), fits: true };
    }
    if (count < 0 && least === 0) break;
    if (limit !== SHORTEST_MESSAGE) continue;
    const withEvidence = (examples: number): Report => cut(examples, limit, EVIDENCE_LINES[0]);
    const beside = longestEvidence(report) > 0 ? largestThat((it) => fits(withEvidence(it)), count) : 0;
    const [shown, room] = beside >= ENOUGH_CAUSES ? [withEvidence, beside] : [cut, count];
    return { report: namesCauses ? withNamedCauses(report, shown, room, fits) : shown(room), fits: true };
  }
  return { report: cut(0), fits: false };
}

/** All else that a report lists, the most useful first. */
function afterFirsts(report: Report, others: Finding[]): object[] {
  const flaky = byPriority(report.flaky);
  const failing = new Set(report.findings.map(({ modulePath }) => modulePath));
  return [
    ...report.diagnostics.slice(0, LEADING_DIAGNOSTICS),
    ...flaky.firsts,
    ...others,
    ...flaky.others,
    ...report.diagnostics.slice(LEADING_DIAGNOSTICS),
    ...(report.tests ?? []),
    ...(report.coverage?.modules ?? []),
    ...report.modules.toSorted((a, b) => Number(failing.has(b.path)) - Number(failing.has(a.path))),
  ];
}

/** Gives up at most half of the `room` examples that fit, to name the causes that have no example. */
function withNamedCauses(report: Report, cut: (examples: number) => Report, room: number, fits: Fits): Report {
  const causes = byCause(report.findings);
  const withNames = (examples: number, names: number): Report => {
    const named = causes.slice(examples, examples + names).map(nameCause);
    const unnamed = causes.length - examples - named.length;
    const rest = { code: "omitted_causes", message: `${plural(unnamed, "more cause")} did not fit` };
    const shown = cut(examples);
    return { ...shown, diagnostics: [...shown.diagnostics, ...named, ...(unnamed > 0 ? [rest] : [])] };
  };
  const least = Math.ceil(room / 2);
  const names = largestThat((it) => fits(withNames(least, it)), causes.length - least);
  if (names < 0) return cut(room);
  if (least + names < causes.length) return withNames(least, names);
  return withNames(least + largestThat((it) => fits(withNames(least + it, names)), room - least), names);
}

function nameCause(members: [Finding, ...Finding[]]): Diagnostic {
  const { id, rootCause, message, failureType, failureKind } = shorten(members[0], SHORTEST_MESSAGE);
  const more = members.length > 1 ? ` and ${members.length - 1} more` : "";
  return { code: "omitted_cause", message: `${id}${more}: ${rootCause ?? message ?? failureType ?? failureKind}` };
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

function cutTo(report: Report, kept: Set<object>, messageLimit: number, evidenceLines: number): Report {
  const keep = <T extends object>(items: T[]): T[] => items.filter((item) => kept.has(item));
  const { coverage, providerContext: context } = report;
  const cut = keepOnly(report, {
    findings: keep(report.findings).map((finding) => shorten(finding, messageLimit, evidenceLines)),
    flaky: keep(report.flaky).map((finding) => shorten(finding, messageLimit, evidenceLines)),
    modules: keep(report.modules),
    diagnostics: keep(report.diagnostics),
    tests: report.tests && keep(report.tests),
  });
  return {
    ...cut,
    evidence: firstEvidence(report.evidence, evidenceLines),
    groups: cut.groups.map((group) => ({ ...group, cause: bothEnds(group.cause, messageLimit) })),
    coverage: coverage && { ...coverage, modules: keep(coverage.modules) },
    providerContext: context && {
      ...context,
      changedFiles: context.changedFiles && { ...context.changedFiles, files: [] },
    },
    detail: { ...report.detail, overBudget: true },
  };
}

function shorten(finding: Finding, limit: number, evidenceLines = 0): Finding {
  const { detail, rootCause, prContext } = finding;
  const message = headline(detail.message, detail.assertion, limit);
  const assertion =
    detail.assertion && limit > SHORTEST_MESSAGE ? briefAssertion(detail.assertion, limit * 0.4) : undefined;
  const frames = (detail.exceptions?.[0]?.frames ?? []).filter(({ internal }) => !internal).slice(0, limit / 100);
  return {
    ...finding,
    message: message || undefined,
    rootCause: rootCause && headline(rootCause, parseAssertion(rootCause), limit),
    assertion,
    evidence: firstEvidence(finding.evidence, evidenceLines),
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
