import type { Finding, Report } from "../model/report.js";

export type Reproduction = "reproduced" | "fixed" | "not_reached";

/** What a run of a finding's command says about it. `again` must hold every test that ran. */
export function judgeReproduction(finding: Finding, again: Report): Reproduction {
  if (again.findings.some(({ fingerprint }) => fingerprint === finding.fingerprint)) return "reproduced";
  return wasReached(finding, again) ? "fixed" : "not_reached";
}

/** A green command proves nothing by itself: a selector that matches no test passes the build. */
function wasReached(finding: Finding, again: Report): boolean {
  const { scope, test } = finding.detail;
  const passed = again.detail.tests.filter(
    ({ state, modulePath }) => modulePath === finding.modulePath && (state === "passed" || state === "flaky"),
  );
  const ranClass = again.detail.tests.filter(
    ({ testClass, state }) => testClass === finding.testClass && (state === "passed" || state === "failed"),
  );
  if (scope === "test")
    return passed.some((it) =>
      test ? it.key === test.key : it.testClass === finding.testClass && it.name === finding.testName,
    );
  if (scope === "class")
    return ranClass.length > 0 || passed.some(({ key }) => test && key.startsWith(test.key.replace(/[^\n]*$/, "")));

  const inModule = again.findings.filter(({ modulePath }) => modulePath === finding.modulePath);
  const ranTests = again.summary.tests.passed + again.summary.tests.failed > 0;
  if (finding.failureKind === "crash" || finding.failureKind === "timeout") {
    if (again.findings.some(({ detail, errorType }) => detail.scope === "build" && errorType !== "rule")) return false;
    const namesClass = finding.testName === "" && finding.testClass !== "";
    return namesClass ? ranClass.length > 0 : ranTests || (again.runner === "generic" && again.result === "passed");
  }
  if (again.result === "passed") return true;
  // The same checker ran and has other complaints, or the build got as far as the module's tests.
  if (finding.errorType === "rule")
    return inModule.some(({ reportKind, errorType }) => reportKind === finding.reportKind && errorType === "rule");
  const gotFurther = ({ detail, failureKind }: Finding): boolean =>
    finding.failureKind === "build"
      ? false
      : detail.scope !== "build" || (finding.failureKind === "dependency" && failureKind === "compile");
  return (
    inModule.some(gotFurther) ||
    (again.runner === "exunit" && ranTests && again.findings.every(({ detail }) => detail.scope !== "build"))
  );
}
