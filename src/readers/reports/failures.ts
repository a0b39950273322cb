import { simpleName } from "../../languages/jvm.js";
import { printedErrors } from "../../languages/list.js";
import type { FailureKind, Location, Module, Origin, TestResult } from "../../model/report.js";
import type { Failure } from "../../model/run.js";
import { junitIdentity } from "../../model/tests.js";
import { baseName } from "../../text/paths.js";
import { caseMessage } from "./case-message.js";
import { restoreControls } from "./controls.js";
import type { JUnitCase } from "./junit.js";
import type { QualityTool, Violation } from "./quality.js";

export interface ReportFile {
  path: string;
  /** Relative to the project. */
  reportPath: string;
  module: Module;
  /**
   * The tool that writes to this place. A file that only `--reports` found has none, and may not be a report at all.
   */
  kind?: string;
}

const TOOL_NAMES: Record<QualityTool, string> = { checkstyle: "Checkstyle", spotbugs: "SpotBugs", pmd: "PMD" };

/** The origin of a failure in a report that only `--reports` found. */
export function plainOrigin({ module, reportPath }: ReportFile, tool?: QualityTool): Origin {
  return {
    module: module.name,
    modulePath: module.path,
    reportPath,
    reportKind: tool ?? "junit",
    sourceReportFormat: `${tool ?? "junit"}-xml`,
    confidence: "medium",
    confidenceReasons: [
      tool ? `violation was found in a ${TOOL_NAMES[tool]} XML report` : "failure was found in a JUnit XML report",
      "report was named by a --reports pattern",
    ],
  };
}

export function caseFailure(testCase: JUnitCase, test: TestResult, origin: Origin, location?: Location): Failure {
  const { kind = "failure", type, trace = "" } = testCase.problem ?? {};
  const ofClass = isClassFailure(testCase, test.testClass);
  // Triage reads a JVM's trace itself.
  const printed = trace.includes("\n\tat ") ? undefined : printedErrors(trace).at(-1);
  return {
    scope: ofClass ? "class" : "test",
    testClass: test.testClass,
    testName: test.name,
    failureKind: kind,
    failureType: type || undefined,
    message: caseMessage(testCase),
    assertion: printed?.assertion,
    rootCause: printed?.rootCause,
    trace: restoreControls(trace) || undefined,
    output: testCase.output,
    location,
    identity: junitIdentity(test.testClass, test.name, testCase.className),
    test,
    // The spread goes last, since V8 is many times slower to add keys after a leading spread.
    ...origin,
  };
}

// A failed `@BeforeAll` or similar is reported as if it were a test, and is not reported at all once it passes.
function isClassFailure({ name, problem }: JUnitCase, testClass: string): boolean {
  if (["", testClass, "initializationError", "executionError"].includes(name)) return true;
  // A search that starts with a rare letter is twenty times as fast.
  const trace = problem?.trace ?? "";
  return trace.includes("ConfigurationMethod(") && trace.includes(".invokeConfigurationMethod(");
}

const VIOLATION_KINDS: Record<QualityTool, FailureKind> = {
  checkstyle: "violation",
  spotbugs: "bug",
  pmd: "violation",
};

/** `source.file` is the project's path for the violation's file, or the best name for one that is not there. */
export function violationFailure(
  violation: Violation,
  origin: Origin,
  source: { file: string; exists: boolean },
): Failure {
  const { tool, line, column, rule, message } = violation;
  const position = describePosition(violation);
  const ruleName = baseName(simpleName(rule));
  const ruleWords = { checkstyle: [tool], spotbugs: [ruleName], pmd: [ruleName, tool] }[tool];
  return {
    ...origin,
    scope: "build",
    testClass: source.file,
    testName: position,
    failureKind: VIOLATION_KINDS[tool],
    failureType: rule,
    message,
    location: source.exists && line ? { file: source.file, line, column } : undefined,
    idWords: [baseName(source.file), position, ...ruleWords],
    identity: [source.file, rule, message],
    advisory: true,
  };
}

export function describePosition({ line, endLine, column }: Pick<Violation, "line" | "endLine" | "column">): string {
  if (!line) return "location unknown";
  if (endLine && endLine !== line) return `lines ${line}-${endLine}`;
  return column ? `line ${line}, column ${column}` : `line ${line}`;
}
