import type { Location, Origin, Place, TestResult } from "../../model/report.js";
import type { Failure, Run } from "../../model/run.js";
import { checkKey } from "../../model/tests.js";
import { memoizeLast } from "../../text/memoize.js";
import { groupBy } from "../../text/order.js";
import { restoreControls } from "./controls.js";
import { caseFailure, type ReportFile } from "./failures.js";
import { type JUnitCase, microseconds } from "./junit.js";
import type { Violation } from "./quality.js";
import { createReportReader, type ReportOutcome, unreadableReport } from "./read-report.js";
import { type Entry, findRepeats, type Repeat, withoutCopies } from "./same-test.js";
import { unsettledHashes } from "./tally.js";

export interface ReadFile extends ReportOutcome {
  file: ReportFile;
}

/** What a runner knows about its reports that the files do not say. */
export interface Interpreter {
  /** Of the reports of one folder, those that this build wrote. */
  current(folder: ReadFile[]): ReadFile[];
  testClass(file: ReportFile, testCase: JUnitCase): string;
  testFile(file: ReportFile, testCase: JUnitCase, testClass: string): string | undefined;
  locate(file: ReportFile, testCase: JUnitCase): Location | undefined;
  origin(file: ReportFile): Origin;
  selector?(file: ReportFile, testCase: JUnitCase): string[] | undefined;
  violation(file: ReportFile, violation: Violation): Failure;
}

/** Reads report files into a run, a folder at a time. Returns their paths. */
export function collectReports(run: Run, files: ReportFile[], given: Interpreter, keepTests: boolean): string[] {
  const readReport = createReportReader();
  const isWanted = (): boolean => keepTests;
  const paths: string[] = [];
  // The failures of one file share its origin.
  const interpreter = { ...given, origin: memoizeLast(given.origin) };
  run.checks ??= [];
  for (const folder of groupBy(files, ({ reportPath }) =>
    reportPath.slice(0, reportPath.lastIndexOf("/") + 1),
  ).values()) {
    const all = folder.map((file): ReadFile => Object.assign(readReport(file.path, isWanted), { file }));
    for (const { secrets = [] } of all) for (const secret of secrets) run.secrets?.push(secret);
    const reports = interpreter.current(all.filter(isReport));
    const unsettled = unsettledHashes(reports);
    const entries: Entry[] = [];
    for (const report of reports) {
      const { file, tally } = report;
      if (unsettled.size > 0 && tally.passed + tally.skipped > 0 && tally.hashes.some((it) => unsettled.has(it)))
        Object.assign(
          report,
          readReport(file.path, (nameHash) => unsettled.has(nameHash)),
        );
      addReport(run, report, interpreter);
      paths.push(file.path);
      for (const testCase of report.cases)
        entries.push({ file, testCase, testClass: interpreter.testClass(file, testCase) });
    }
    const repeatOf = keepTests || entries.some(({ testCase }) => testCase.problem) ? findRepeats(entries) : undefined;
    for (const entry of withoutCopies(entries)) addCase(run, entry, interpreter, keepTests, repeatOf?.get(entry));
  }
  return paths;
}

/** Adds everything from a report but its `cases`. */
function addReport(run: Run, report: ReadFile, interpreter: Interpreter): void {
  const { file, root, tool, tally, violations, problem, invalidIn } = report;
  const reason = problem ?? (root === "other" ? "it is not a report of a known format" : undefined);
  if (reason) run.diagnostics.push(unreadableReport(file.reportPath, reason));
  if (invalidIn && (violations.length > 0 || report.cases.some((it) => it.problem))) {
    const message = `${file.reportPath} has bytes that are not ${invalidIn}, so some of its letters may be wrong`;
    run.diagnostics.push({ code: "invalid_encoding", message, path: file.reportPath });
  }
  if (root === "known") run.reportCount += 1;
  run.counts.total += tally.passed + tally.skipped;
  run.counts.passed += tally.passed;
  run.counts.skipped += tally.skipped;
  run.durationUs += tally.durationUs;
  const check = tool && checkKey(file.module.path, tool, file.reportPath);
  if (check && !problem) run.checks?.push(check);
  for (const violation of violations)
    run.failures.push(Object.assign(interpreter.violation(file, violation), { check }));
}

// A glob may catch other XML, or files that are not XML at all.
function isReport({ file, root }: ReadFile): boolean {
  return (
    file.kind !== undefined ||
    root === "known" ||
    (root === "none" && /\.xml(?:\.(?:gz|bz2|xz|zst|zip))?$/i.test(file.path))
  );
}

function placeOf({ file, testCase, testClass }: Entry): Place {
  // In a build tool's report the suite is just the class, so it is left out.
  const suite = file.kind || testCase.suite === testClass ? undefined : testCase.suite || undefined;
  return { reportPath: file.reportPath, suite };
}

function addCase(run: Run, entry: Entry, interpreter: Interpreter, keepTests: boolean, repeat?: Repeat): void {
  const { file, testCase, testClass, copies = [] } = entry;
  const durationUs = microseconds(testCase.time);
  if (!testCase.ofSuite) {
    run.counts.total += 1;
    run.counts[testCase.state] += 1;
    run.durationUs += durationUs;
  }
  if (!testCase.problem && !keepTests) return;
  const location = testCase.problem && interpreter.locate(file, testCase);
  const testFile = interpreter.testFile(file, testCase, testClass) ?? location?.file;
  const test: TestResult = {
    key: [file.module.path, testCase.className || testCase.suite, testCase.name + (repeat ? ` ${repeat}` : "")].join(
      "\n",
    ),
    name: restoreControls(testCase.name),
    testClass,
    modulePath: file.module.path,
    file: testFile ?? file.reportPath,
    line: location && location.file === testFile ? location.line : Number(testCase.line) || undefined,
    state: testCase.state,
    durationUs,
    places: [entry, ...copies].map(placeOf),
    occurrence: repeat?.[0],
    selector: interpreter.selector?.(file, testCase),
  };
  if (!testCase.ofSuite) run.tests.push(test);
  if (!testCase.problem) return;
  const failure = caseFailure(testCase, test, interpreter.origin(file), location);
  run.failures.push(testCase.ofSuite ? { ...failure, test: undefined } : failure);
}
