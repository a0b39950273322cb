import type { Finding, Report, Scope, TestResult } from "../model/report.js";
import { abnormalEnd } from "../model/run.js";
import { readSavedReport } from "../saved/read-json.js";
import { compareTests, unique } from "../text/order.js";
import { isAbsoluteAnywhere } from "../text/paths.js";
import { causeOf, isBorrowedCause } from "../triage/causes.js";

type SavedFinding = Omit<Finding, "detail">;

/** Opens a saved report, and works out again as much as it can of what the JSON leaves out. */
export function openReport(path: string): Report {
  const saved = readSavedReport(path);
  const causes = new Map(saved.groups.flatMap(({ cause, findingIds }) => findingIds.map((id) => [id, cause] as const)));
  const listed = saved.tests?.map((test) => ({ key: testKey(test.modulePath, test.testClass, test.name), ...test }));
  const listedFor = new Map(listed?.map((test) => [test.findingId, test]));
  const revive = (stored: SavedFinding, state: "failed" | "flaky"): Finding => {
    const finding = withShCommands(stored);
    const { id, location, message = "", assertion } = finding;
    const scope = scopeOf(finding);
    const test = listedFor.get(id) ?? (scope === "test" ? testOf(finding, state) : undefined);
    const ownCause = causeOf(finding);
    const cause = causes.get(id) ?? ownCause;
    const detail = { scope, cause, followOn: isBorrowedCause(cause, ownCause), message, assertion, test };
    // whyfail never writes an absolute location, and no annotation should point to one.
    return { ...finding, ...(location && isAbsoluteAnywhere(location.file) && { location: undefined }), detail };
  };
  const findings = saved.findings.map((finding) => revive(finding, "failed"));
  const flaky = saved.flaky.map((finding) => revive(finding, "flaky"));
  const ofFindings = [...findings, ...flaky].flatMap(({ detail }) => detail.test ?? []);
  const tests = unique([...(listed ?? []), ...ofFindings]).sort(compareTests);
  const findingCount = Math.max(saved.summary.findingCount, findings.length);
  return {
    ...saved,
    // Whatever the file claims, a report with findings is not green.
    result: findingCount > 0 ? "failed" : saved.result,
    summary: { ...saved.summary, findingCount },
    // Older reports have no `cutShort`, and show a killed build only by its exit status.
    cutShort: saved.cutShort ?? abnormalEnd(saved.run?.exitStatus ?? 0),
    findings,
    flaky,
    tests: listed,
    detail: { tests, durationUs: tests.reduce((total, { durationUs }) => total + durationUs, 0) },
  };
}

/** The file may have been written for another shell. */
function withShCommands({ shCommand, ...rest }: SavedFinding): SavedFinding {
  const finding = { ...rest, reproduceCommand: shCommand ?? rest.reproduceCommand };
  if (!rest.diagnosis?.shCommand) return finding;
  const { shCommand: command, ...diagnosis } = rest.diagnosis;
  return { ...finding, diagnosis: { ...diagnosis, command } };
}

function scopeOf({ failureKind, testName }: SavedFinding): Scope {
  if (failureKind !== "failure" && failureKind !== "error") return "build";
  return testName ? "test" : "class";
}

function testOf(
  { id, modulePath, testClass, testName, location }: SavedFinding,
  state: TestResult["state"],
): TestResult {
  const key = testKey(modulePath, testClass, testName);
  const { file, line } = location ?? {};
  return { key, name: testName, testClass, modulePath, file, line, state, durationUs: 0, findingId: id };
}

function testKey(...parts: string[]): string {
  return parts.join("\n");
}
