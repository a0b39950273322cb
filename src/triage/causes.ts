import { parseAssertion } from "../languages/assertion.js";
import { splitException } from "../languages/classify.js";
import { innermostCause, javaFrames, outerClass } from "../languages/jvm.js";
import { withoutPackage } from "../languages/type-name.js";
import { COMPLAINTS_FORMAT } from "../model/complaints.js";
import type { Finding, FindingDetail, Group } from "../model/report.js";
import { headline } from "../text/headline.js";
import { compareText, groupBy, unique } from "../text/order.js";
import { maskForCause, splitNumbers } from "../text/volatile.js";

/** A finding from a saved report has no detail. */
type Described = Omit<Finding, "detail"> & { detail?: FindingDetail };

const ASSERTION_TYPE = /Assertion|ComparisonFailure/;
const MISSING_NAME = /cannot find symbol|does not exist|cannot be resolved|unresolved reference|undefined/i;
const GENERIC_MESSAGE =
  /^(?:$|expected\b.{0,20}\b(?:true|false|null|truthy|nil)\b|Expecting (?:value|actual) (?:not )?to be)/i;
/** How the JVM quotes the exception that broke a static initializer earlier. */
const QUOTED_EXCEPTION = /^(?:[\w.]+Error: )?Exception (\S.*) \[in thread "[^"]*"\]$/;

/** A text that is equal for findings with the same root cause. */
export function causeOf(finding: Described, mask = maskForCause): string {
  const { errorType, failureKind, failureType, message = "", detail } = finding;
  const hasRule =
    failureKind === "violation" || failureKind === "bug" || finding.sourceReportFormat === COMPLAINTS_FORMAT;
  if (failureType && hasRule) return `${finding.reportKind} ${withoutPackage(failureType)}`;
  // One missing name breaks each line that uses it, but two syntax errors with the same message are unrelated.
  if (failureKind === "compile")
    return MISSING_NAME.test(message)
      ? message.replace(/(?<=symbol: class \S+); location: class \S+$/, "")
      : `${message} at ${placeOf(finding)}`;

  const inner = finding.rootCause ?? causeInTrace(detail?.trace);
  const thrown = splitException(inner?.replace(QUOTED_EXCEPTION, "$1") ?? message);
  const type = thrown.type ?? (inner ? undefined : failureType);
  const isAssertion = errorType === "assertion" || ASSERTION_TYPE.test(type ?? "");
  const words = [type && withoutPackage(type), mask(thrown.message, isAssertion)].filter(Boolean).join(": ");
  // Two assertions with the same message may be unrelated, as may two errors with none, so those add their place.
  if (!isAssertion && thrown.message !== "") return words;
  const caller = isAssertion && GENERIC_MESSAGE.test(thrown.message) ? callerOf(finding) : undefined;
  return `${words} at ${placeOf(finding)}${caller ? ` from ${caller}` : ""}`.trim();
}

/** A finding has no `rootCause` when its message quotes it. */
function causeInTrace(trace = ""): string | undefined {
  const cause = innermostCause(trace);
  return cause && headline(cause, parseAssertion(cause));
}

function placeOf({ location, printedLocation, modulePath, testClass, testName }: Described): string {
  const place = location ?? printedLocation;
  if (place) return `${place.file}:${place.line}`;
  return `${modulePath} ${testClass}#${methodOf(testName)}`;
}

/** A parameterized test's name without its row. */
function methodOf(testName: string): string {
  return testName.replace(/^([\w$]+)[([{/].*/, "$1");
}

/** The test's own line, if a helper made the assertion. `expected: <true>` in a helper can be about anything. */
function callerOf({ location, testClass, detail }: Described): string | undefined {
  const outer = outerClass(testClass);
  const frames =
    detail?.exceptions?.[0]?.frames.map(({ module = "", line }) => ({ className: module, line })) ??
    Array.from(javaFrames(detail?.trace ?? ""));
  const own = frames.findLast(({ className }) => className === outer || className.startsWith(`${outer}$`));
  return location && own && own.line !== location.line ? `${withoutPackage(outer)}:${own.line}` : undefined;
}

/**
 * Messages from one line that differ only in numbers are one cause. For an assertion, that holds only within one test.
 */
function joinByLine(findings: Finding[]): void {
  const thrown = findings.filter(({ location, detail }) => location && detail.scope !== "build" && !detail.followOn);
  const joined = new Map<string, string>();
  for (const [place, atLine] of groupBy(thrown, placeOf)) {
    if (atLine.every(({ detail }) => detail.cause === atLine[0].detail.cause)) continue;
    for (const alike of groupBy(atLine, shapeOf).values()) {
      const causes = unique(alike.map(({ detail }) => detail.cause));
      if (causes.length === 1) continue;
      const cause = joined.get(causes.find((it) => joined.has(it)) ?? "") ?? commonWords(causes, place);
      for (const it of causes) if (!joined.has(it)) joined.set(it, cause);
    }
  }
  for (const { detail } of findings) detail.cause = joined.get(detail.cause) ?? detail.cause;
}

function shapeOf(finding: Finding): string {
  const words = splitNumbers(finding.detail.cause).filter((_, at) => at % 2 === 0);
  const test = finding.errorType === "assertion" ? [methodOf(finding.testName), callerOf(finding)] : [];
  return JSON.stringify([words, test]);
}

function commonWords(causes: string[], place: string): string {
  const [first = [], ...others] = causes.map(splitNumbers);
  const words = first.map((piece, at) => (others.every((it) => it[at] === piece) ? piece : "<n>")).join("");
  return words.includes(` at ${place}`) ? words : `${words} at ${place}`;
}

/** Also sets each finding's final `detail.cause`, which depends on the other findings. */
export function groupByCause(findings: Finding[]): Group[] {
  joinByLine(findings);
  return [...groupBy(findings, ({ detail }) => detail.cause)]
    .filter(([, members]) => members.length > 1)
    .map(([cause, members]) => ({ cause, count: members.length, findingIds: members.map(({ id }) => id) }))
    .sort((a, b) => b.count - a.count || compareText(a.cause, b.cause));
}

/** Whether a saved finding got its group's cause from another failure, and not merely by a difference in numbers. */
export function isBorrowedCause(cause: string, own: string): boolean {
  const wordsOf = (text: string): string =>
    splitNumbers(text)
      .filter((_, at) => at % 2 === 0)
      .join("\n");
  return !`${wordsOf(cause)} at `.startsWith(`${wordsOf(own)} at `);
}
