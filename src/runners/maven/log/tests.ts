import { outerClass, simpleName, traceHeading } from "../../../languages/jvm.js";
import type { Failure } from "../../../model/run.js";
import { PLUGINS, type TestPlugin } from "../plugins.js";
import { classSelector } from "../report-commands.js";
import { testCommand } from "../reproduce.js";
import { isClassName } from "../test-class.js";
import { filesOf } from "./cause.js";
import { type FailedStep, type LogContext, logFailure, passagesOf } from "./context.js";
import type { Passage } from "./passage-bounds.js";
import { type LoggedTest, listedTests } from "./results.js";

/** The failed tests of a module whose reports are not at hand, as with a log fetched from CI. */
export function loggedTestFailures(context: LogContext, step: FailedStep, plugin: TestPlugin): Failure[] {
  const { log, sources } = context;
  const { module } = step;
  // If the log does not show which module a test is in, the sources do.
  const isOwn = (testClass = ""): boolean => sources.testClassFile(module, testClass) !== undefined;
  const ofKind = (kind: Passage["kind"]): Passage[] => log.passages.filter((it) => it.kind === kind);
  const isShared = log.parallel && log.goalFailures.some((it) => it.plugin === plugin && it.project !== step.project);
  const own = (kind: Passage["kind"], read: (passage: Passage) => LoggedTest[]): LoggedTest[] => {
    const tests = (log.parallel ? ofKind(kind) : passagesOf(context, step, kind)).flatMap(read);
    const known = log.parallel ? tests.filter(({ testClass }) => isOwn(testClass)) : tests;
    return known.length > 0 || isShared || !step.goal ? known : tests;
  };
  const printed = own("test", (passage) => [printedTest(passage)]);
  const tests =
    printed.length > 0 ? printed : own("results", ({ lines }) => listedTests(lines, filesOf(context, step)));
  const failures = new Map<string, Failure>();
  for (const test of tests) {
    const { testClass, testName, failureKind, trace } = test;
    if (log.flakes.has(`${testClass}.${testName}`)) continue;
    const failure = logFailure(context, step, failureKind, {
      mavenPhase: PLUGINS[plugin].phase,
      scope: testName ? "test" : "class",
      location: trace ? sources.locate(module, trace) : undefined,
      ...test,
      output: undefined,
      reproduce: testCommand(context, module, plugin, classSelector({ testClass, reportPath: "" })),
      idWords: [simpleName(testClass), testName, failureKind],
      identity: [testClass, testName, ""],
    });
    failures.set(`${testClass}#${testName}`, failure);
  }
  return [...failures.values()];
}

function printedTest({ lines: [heading = "", ...rest], suite = "" }: Passage): LoggedTest {
  const label = heading.slice(0, heading.indexOf("Time elapsed")).replace(/ -- $/, "").trim();
  const trace = rest.join("\n").trim();
  const [, failureType, message = traceHeading(trace)] = /^([\w.$]+):\s(.*)$/s.exec(traceHeading(trace)) ?? [];
  const failureKind = heading.endsWith("FAILURE!") ? "failure" : "error";
  return { ...splitLabel(label, suite), failureKind, failureType, message, trace };
}

/** Surefire 3 prints `Class.method`; Surefire 2 prints `method(Class)`, or the method alone. */
function splitLabel(label: string, suite: string): { testClass: string; testName: string } {
  if (label === suite) return { testClass: suite, testName: "" };
  const [, method = "", inBrackets = ""] = /^(.*)\(([^().]+\.[^()]+)\)$/.exec(label) ?? [];
  if (isClassName(inBrackets) && !method.includes(outerClass(suite)))
    return { testClass: inBrackets, testName: method };
  const dot = (/^[^([{]*/.exec(label)?.[0] ?? "").lastIndexOf(".");
  return dot < 0
    ? { testClass: suite, testName: label }
    : { testClass: label.slice(0, dot), testName: label.slice(dot + 1) };
}
