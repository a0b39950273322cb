import { tracePositions } from "../../languages/positions.js";
import type { Position } from "../../languages/printed-error.js";
import type { Location } from "../../model/report.js";
import { baseName } from "../../text/paths.js";
import { nameOfMissingFile } from "../locate/foreign-path.js";
import { createSourceIndex } from "../locate/source-index.js";
import type { Interpreter } from "./collect.js";
import { plainOrigin, type ReportFile, violationFailure } from "./failures.js";
import type { JUnitCase } from "./junit.js";

/** Reads reports as plain JUnit or quality XML, with no knowledge of the tool that wrote them. */
export function plainInterpreter(projectRoot: string): Interpreter {
  const findSource = createSourceIndex(projectRoot);
  return {
    current: (folder) => folder,
    testClass: (file, { className, suite }) => className || suite || classOfFileName(file),
    testFile: (file, testCase) => testCase.file && findSource(testCase.file, [file.reportPath]),
    origin: (file) => plainOrigin(file),
    locate(file, testCase): Location | undefined {
      for (const { path, line, column } of casePositions(testCase)) {
        const found = line > 0 && findSource(path, [file.reportPath, testCase.className]);
        if (found) return { file: found, line, column };
      }
      return undefined;
    },
    violation(file, violation) {
      const found = findSource(violation.file, [file.reportPath]);
      const source = { file: found ?? nameOfMissingFile(violation.file, file.module.path), exists: Boolean(found) };
      return violationFailure(violation, plainOrigin(file, violation.tool), source);
    },
  };
}

export function classOfFileName({ reportPath }: ReportFile): string {
  return baseName(reportPath).replace(/^TEST-|\.xml$/gi, "");
}

// The testcase's own attributes come last: they say where the test starts, not where it failed.
function* casePositions({ problem, file, line }: JUnitCase): Generator<Position> {
  if (problem?.file) yield { path: problem.file, line: Number.parseInt(problem.line ?? "", 10) };
  yield* tracePositions(problem?.trace ?? "");
  yield* tracePositions(problem?.message ?? "");
  if (file) yield { path: file, line: Number.parseInt(line ?? "", 10) };
}
