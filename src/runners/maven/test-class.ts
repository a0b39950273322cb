import { isQualifiedName, type JavaFrame, javaFrames, outerClass } from "../../languages/jvm.js";
import type { JUnitCase } from "../../readers/reports/junit.js";
import { classOfFileName } from "../../readers/reports/plain-interpreter.js";
import type { MavenFile } from "./build-files.js";
import type { Sources } from "./project/sources.js";

const ANONYMOUS = /\$\d/;

export function isClassName(name: string): boolean {
  return isQualifiedName(name) && name !== "TestSuite";
}

/** `reportNameSuffix` appends `(linux)` to suite and class names. */
export function withoutVariant(name: string): string {
  return name.endsWith(")") ? name.replace(/\([^()]*\)$/, "") : name;
}

/**
 * The class that a testcase belongs to. Some Surefire versions put a `@DisplayName` in `classname`. With `usePhrased…`
 * options the suite's name is a display name too, and only the trace shows the class.
 */
export function realTestClass(file: MavenFile, testCase: JUnitCase, sources: Sources): string {
  const className = withoutVariant(testCase.className);
  const suite = withoutVariant(testCase.suite);
  // Display names would be equal too, but a passing test has no trace to find a better name in.
  if (className === suite && className !== "" && !testCase.problem) return className;
  const isReal = (name: string): boolean =>
    isClassName(name) && (name.includes(".") || sources.testClassFile(file.module, name) !== undefined);
  if (isReal(className)) return className;
  // The outermost frame in a test class is the test's own method.
  const [trace = ""] = (testCase.problem?.trace ?? "").split("\nCaused by: ", 1);
  if (isReal(suite)) {
    const isInSuite = ({ className: name }: JavaFrame): boolean =>
      outerClass(name) === outerClass(suite) && !ANONYMOUS.test(name);
    const found = [...javaFrames(trace)].findLast(isInSuite)?.className;
    return found?.startsWith(`${suite}$`) ? found : suite;
  }
  const outermost = sources.testFrames(file.module, trace).at(-1);
  return outermost?.className ?? (className || (isClassName(suite) ? suite : classOfFileName(file)));
}
