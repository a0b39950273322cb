import type { Finding, Group } from "../model/report.js";
import { splitException } from "../text/classify.js";
import { simpleName } from "../text/java-trace.js";
import { compareText, groupBy } from "../text/order.js";
import { maskVolatile } from "./volatile.js";

/** Words that are equal for findings with one root cause. They come from the JSON's keys alone, so `merge` agrees. */
export function causeOf(finding: Omit<Finding, "detail">): string {
  const { errorType, failureKind, failureType, message = "", rootCause, location, testClass, testName } = finding;
  if (failureType && (failureKind === "violation" || failureKind === "bug"))
    return `${finding.reportKind} ${simpleName(failureType)}`;
  const thrown = splitException(rootCause ?? message);
  const type = thrown.type ?? (rootCause ? undefined : failureType);
  const words = [type && simpleName(type), maskVolatile(thrown.message)].filter(Boolean).join(": ");
  // Equal words do not make two assertions related, and no words relate nothing.
  if (errorType !== "assertion" && thrown.message !== "") return words;
  const place = location
    ? `${location.file}:${location.line}`
    : `${finding.modulePath} ${testClass}#${testName.replace(/[([{].*/, "")}`;
  return `${words} at ${place}`.trim();
}

export function groupByCause(findings: Finding[]): Group[] {
  return [...groupBy(findings, ({ detail }) => detail.cause)]
    .filter(([, members]) => members.length > 1)
    .map(([cause, members]) => ({ cause, count: members.length, findingIds: members.map(({ id }) => id) }))
    .sort((a, b) => b.count - a.count || compareText(a.cause, b.cause));
}
