import type { Finding, TestCounts, TestRef, TestResult, TestState } from "./report.js";

export function countTest(counts: TestCounts, state: TestState, by = 1): void {
  counts.total += by;
  if (state === "excluded" || state === "invalid") {
    counts[state] = (counts[state] ?? 0) + by || undefined;
    counts[state === "excluded" ? "skipped" : "failed"] += by;
  } else if (state !== "listed") {
    counts[state] += by;
  }
}

/** Whether a test is the one that `ref` names, or lies in the class, group or file that it names. */
export function isIn(ref: TestRef, test: TestResult): boolean {
  if (ref.modulePath !== test.modulePath) return false;
  if (ref.keyPrefix !== undefined) return test.key.startsWith(ref.keyPrefix);
  if (ref.key !== undefined) return test.key === ref.key;
  if (ref.testClass === "") return test.file === ref.file;
  const isInClass = test.testClass === ref.testClass || (!ref.name && test.testClass.startsWith(`${ref.testClass}$`));
  return isInClass && (!ref.name || test.name === ref.name);
}

/** What selects a finding's test or tests again, if it has any. */
export function refOfFinding({ detail, modulePath, testClass, testName }: Finding): TestRef | undefined {
  if (detail.ref || detail.scope === "build") return detail.ref;
  if (detail.scope === "test") return detail.test ?? { modulePath, testClass, name: testName };
  return { modulePath, testClass, name: "", file: detail.file, selector: detail.test?.selector };
}

/** The tests in which a build crashed or failed to load. If no test is to blame, a finding is named after its tool. */
export function testsToBlame(finding: Finding): TestRef | undefined {
  const { detail, failureKind, modulePath, testClass, testName, reportKind, mavenPlugin } = finding;
  const isCrash = failureKind === "crash" || failureKind === "timeout";
  const namesTests = isCrash && !["", reportKind, mavenPlugin].includes(testClass);
  return detail.ref ?? (namesTests ? { modulePath, testClass, name: testName } : undefined);
}

/**
 * A log may name only the class in which a process crashed. Any test of it that is now skipped may have been the cause.
 */
export function maySkipCulprit(finding: Finding, tests: TestResult[]): boolean {
  const blamed = finding.detail.ref ? undefined : testsToBlame(finding);
  return blamed !== undefined && tests.some((it) => it.state === "skipped" && isIn(blamed, it));
}

/** Names a check: one run of a compiler, a checker or a plugin. `name` sets it apart from others of its kind. */
export function checkKey(modulePath: string, reportKind: string, name: string): string {
  return [modulePath, reportKind, name].join("\n");
}

/** The `identity` of a test in a JUnit file. A suffix such as `(linux)` marks one class that runs in several variants. */
export function junitIdentity(testClass: string, name: string, className = testClass): string[] {
  return [testClass, name, /\([^()]*\)$/.exec(className)?.[0] ?? ""];
}

export function labelOf({ testClass, name, file }: Pick<TestRef, "testClass" | "name" | "file">): string {
  return [testClass, name].filter(Boolean).join("#") || (file ?? "a test");
}
