import { javaFrames } from "../../text/java-trace.js";
import type { JUnitCase } from "../reports/junit.js";
import { classOfFileName } from "../reports/plain-interpreter.js";
import type { Sources } from "./project/sources.js";
import type { MavenFile } from "./report-files.js";

const CLASS_NAME = /^[\p{L}_$][\p{L}\p{N}_$]*(?:\.[\p{L}_$][\p{L}\p{N}_$]*)*$/u;

export function isClassName(name: string): boolean {
  return CLASS_NAME.test(name) && name !== "TestSuite";
}

export function outerClass(name: string): string {
  return name.replace(/\$.*/, "");
}

/** `reportNameSuffix` appends `(linux)` to suite and class names. */
export function withoutVariant(name: string): string {
  return name.endsWith(")") ? name.replace(/\([^()]*\)$/, "") : name;
}

/**
 * The class that a testcase belongs to. Some Surefire versions put a `@DisplayName` in `classname`;
 * with phrased names the suite has one too, and only the trace tells the class.
 */
export function realTestClass(file: MavenFile, testCase: JUnitCase, sources: Sources): string {
  const className = withoutVariant(testCase.className);
  const suite = withoutVariant(testCase.suite);
  // Phrased names are equal too, but are no use to a passing test.
  if (className === suite && className !== "" && !testCase.problem) return className;
  const isReal = (name: string): boolean =>
    isClassName(name) && (name.includes(".") || sources.testClassFile(file.module, name) !== undefined);
  if (isReal(className)) return className;
  const trace = testCase.problem?.trace ?? "";
  if (isReal(suite)) {
    const method = /^[^([{]*/.exec(testCase.name)?.[0];
    const nested = [...javaFrames(trace)].find(
      (frame) => frame.className.startsWith(`${suite}$`) && frame.method === method,
    );
    return nested?.className ?? suite;
  }
  const outermost = sources.testFrames(file.module, trace.split("\nCaused by: ", 1)[0] ?? "").at(-1);
  return outermost?.className ?? (className || (isClassName(suite) ? suite : classOfFileName(file)));
}
