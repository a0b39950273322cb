// Shared by the formats that attach findings to source lines: GitHub annotations, SARIF and Code Quality.
import { posix } from "node:path";
import type { Finding, Location, Report } from "../model/report.js";
import { isAbsoluteAnywhere } from "../text/paths.js";
import { describeFailure, isTest, testLabel } from "./wording.js";

/** A finding's place in the repository. Without a location it is the nearest related file. */
export function anchorOf(finding: Finding, { modules, detail }: Report): Location {
  const { location, modulePath, reportPath, failureKind, testClass } = finding;
  const testFile = finding.detail.test?.file === reportPath ? undefined : finding.detail.test?.file;
  const checkedFile = failureKind === "violation" && !isAbsoluteAnywhere(testClass) ? testClass : undefined;
  const buildFile = modules.find(({ path }) => path === modulePath)?.buildFile;
  const file = location?.file || testFile || checkedFile || buildFile || reportPath || modulePath;
  // Some tools write 0 for "the whole file" or "the whole line", but these formats count from 1.
  return {
    file: posix.join(detail.repositoryPrefix || ".", file),
    line: location?.line || 1,
    column: location?.column || undefined,
  };
}

export function ruleOf({ reportKind, failureKind, failureType, errorType }: Finding): string {
  return `${reportKind}/${(errorType === "rule" && failureType) || failureKind}`;
}

/** For formats that have no title beside the message. */
export function describeWithTest(finding: Finding): string {
  return `${isTest(finding) ? `${testLabel(finding)}: ` : ""}${describeFailure(finding)}`;
}
