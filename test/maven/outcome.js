import { expect } from "vitest";

/** Checks a report against the true outcome that the scenario table holds. */
export function expectOutcome(report, { result, findings, flaky = 0 }) {
  const unmatched = [...report.findings];
  const missed = findings.filter((expected) => {
    const at = unmatched.findIndex((finding) => matches(finding, expected));
    if (at >= 0) unmatched.splice(at, 1);
    return at < 0;
  });
  expect({ missed, unmatched }).toEqual({ missed: [], unmatched: [] });
  expect({ result: report.result, flaky: report.flaky.length }).toEqual({ result, flaky });
}

function matches(finding, { mentions = "", location, ...fields }) {
  const { message, rootCause, failureType, testClass, testName } = finding;
  return (
    [message, rootCause, failureType, testClass, testName].join(" ").includes(mentions) &&
    Object.entries(fields).every(([key, value]) => finding[key] === value) &&
    (location === undefined || location === `${finding.location?.file}:${finding.location?.line}`)
  );
}
