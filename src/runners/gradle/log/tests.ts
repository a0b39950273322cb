import { splitException } from "../../../languages/classify.js";
import { isQualifiedName, simpleName, traceHeading } from "../../../languages/jvm.js";
import type { Failure } from "../../../model/run.js";
import { junitIdentity } from "../../../model/tests.js";
import { type Build, inTask, originOf, selectorOf, testCommand } from "../build.js";
import { filterOf, isPlaceholder } from "../test-names.js";
import type { LoggedTest } from "./scan.js";

/** By default the console has no message: `java.lang.AssertionError at CartTest.java:12`. */
const SHORT_FORM = /^(?: *Caused by: )?(\S+) at ([^\s:]+):(\d+)$/;
const TESTNG_SUITE = /^Gradle suite > Gradle test > /;

/** A failed test that has no report. The console gives only display names, and classes without their package. */
export function loggedTestFailure(build: Build, { task: path, title, lines }: LoggedTest): Failure {
  const task = build.taskAt(path || "test");
  const modulePath = task.module.path;
  const [top = "", ...below] = title.replace(TESTNG_SUITE, "").split(" > ");
  const name = below.at(-1) ?? "";
  const trace = lines
    .join("\n")
    .replace(/^ {4}(?=at |Caused by|\.\.\. )/gm, "\t")
    .replace(/^\tCaused by:\n {4}/gm, "Caused by: ");
  const [, shortType, fileName, line] = SHORT_FORM.exec(lines[0] ?? "") ?? [];
  const file = fileName && build.filesOf(modulePath)(fileName);
  const location = file ? { file, line: Number(line) } : build.sources.locate(modulePath, trace);

  // A display name can look like a class, so the name counts as one only if the trace or the project has it.
  const isClass =
    isQualifiedName(top) &&
    (top.includes(".") ||
      trace.includes(`${top}.`) ||
      [".java", ".kt"].some((it) => build.filesOf(modulePath)(top + it)));
  const [first = ""] = below;
  const filter = isClass && /^[A-Z]|\./.test(top) ? filterOf(top, first.endsWith(")") ? first : "") : "";
  const selector = selectorOf(build, task, filter);
  const testName = below.join(" > ");
  const thrown = shortType ? { type: shortType, message: shortType } : splitException(traceHeading(trace));
  return {
    ...originOf(task, "console-log", "the console names the test, and its report is not at hand", build.logPath),
    confidence: "medium",
    scope: isPlaceholder(name) ? "class" : "test",
    testClass: top,
    testName,
    failureKind: "failure",
    failureType: thrown.type,
    message: thrown.message || (thrown.type ?? ""),
    rootCause: lines.findLast((it) => /^ +Caused by: \S+ at /.test(it))?.replace(/^ +Caused by: /, ""),
    trace,
    location,
    printedLocation: fileName && !location ? { file: fileName, line: Number(line) } : undefined,
    reproduce: testCommand(build, { modulePath, testClass: top, name, selector }),
    idWords: inTask(task, [simpleName(top), testName, "failure"]),
    identity: inTask(task, junitIdentity(top, testName)),
  };
}
