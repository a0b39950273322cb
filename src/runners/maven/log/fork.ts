import { innermostCause, simpleName } from "../../../languages/jvm.js";
import type { Failure } from "../../../model/run.js";
import { readFileLines } from "../../../system/lines.js";
import { unique } from "../../../text/order.js";
import { baseName } from "../../../text/paths.js";
import { PLUGINS, type TestPlugin } from "../plugins.js";
import { classSelector } from "../report-commands.js";
import { testCommand } from "../reproduce.js";
import { isClassName } from "../test-class.js";
import { explainStep } from "./cause.js";
import { type FailedStep, type LogContext, logFailure, passagesOf } from "./context.js";
import { JVM_ERROR } from "./passage-bounds.js";

const TIMED_OUT = /There was a timeout/;
const CRASHED =
  /forked VM terminated without (?:properly saying|saying properly) goodbye|Error occurred in starting fork/;
const THREW = /There was an error in the forked process/;
const NOISE =
  /^\s+(?:at |\.\.\. \d)|A fatal exception has occurred|InvocationTargetException$|^\*\*\* java\.lang\.instrument/;
const DUMP_LINES = 2000;

/**
 * A forked test JVM that timed out, crashed or never started. The reports do not show this:
 * https://maven.apache.org/surefire/maven-surefire-plugin/faq.html#vm-termination
 */
export function forkFailures(context: LogContext, step: FailedStep, plugin: TestPlugin): Failure[] {
  const says = (pattern: RegExp): boolean => step.lines.some((line) => pattern.test(line));
  const kind = says(TIMED_OUT) ? "timeout" : "crash";
  if (kind === "crash" && !says(CRASHED) && !says(THREW)) return [];
  const { module } = step;
  const named = runningSuites(context, step);
  // `System.exit` leaves no dump, so in that case any dump is from an earlier build.
  const dump = kind === "timeout" || says(THREW) ? lastDump(context, step, ".dump").join("\n") : "";
  const dumpedClass = context.sources.testFrames(module, dump).at(-1)?.className;
  const classes = named.length > 0 ? named : [dumpedClass];
  return classes.map((testClass) => {
    const trace = testClass && testClass === dumpedClass ? dump : undefined;
    const message = kind === "timeout" ? "the test JVM timed out" : crashMessage(context, step, testClass);
    return logFailure(context, step, kind, {
      mavenPhase: PLUGINS[plugin].phase,
      message: testClass ? `${message} (in ${testClass})` : message,
      rootCause: kind === "crash" ? innermostCause(jvmOutputOf(context, step).join("\n")) : undefined,
      trace,
      location: trace ? context.sources.locate(module, trace) : undefined,
      output: step.lines.filter((line) => !line.startsWith("Command was ")).join("\n"),
      reproduce: testCommand(context, module, plugin, testClass && classSelector({ testClass, reportPath: "" })),
      // The exit code and the JVM's last lines may differ from run to run.
      identity: [testClass ?? ""],
      ...(testClass && { testClass, testName: "", idWords: [simpleName(testClass), kind] }),
    });
  });
}

function runningSuites({ log }: LogContext, { lines, project }: FailedStep): string[] {
  const listed = lines.indexOf("Crashed tests:");
  const after = listed < 0 ? [] : lines.slice(listed + 1);
  const end = after.findIndex((line) => !isClassName(line));
  const crashed = end < 0 ? after : after.slice(0, end);
  const unfinished = [...log.unfinished].filter(([name, itsProject]) => itsProject === project && isClassName(name));
  return unique(crashed.length > 0 ? crashed : unfinished.slice(-1).map(([name]) => name));
}

function crashMessage(context: LogContext, step: FailedStep, testClass: string | undefined): string {
  const { lines } = step;
  const thrown = lines.findIndex((line) => THREW.test(line));
  if (thrown >= 0) return `the test JVM failed: ${lines[thrown + 1] ?? "no reason given"}`;
  const exitCode = lines.find((line) => line.startsWith("Process Exit Code: "))?.slice("Process Exit Code: ".length);
  const exited = `the test JVM exited${exitCode ? ` with code ${exitCode}` : ""}`;
  const printed = jvmOutputOf(context, step);
  const jvmOutput = printed.length > 0 || testClass ? printed : jvmErrorInStream(context, step);
  const reason = unique(jvmOutput)
    .filter((line) => line.trim() && !NOISE.test(line))
    .slice(0, 3)
    .join("; ");
  const agents = jvmOutput.some((line) => /agent/.test(line))
    ? agentsOf(lines).filter((it) => !reason.includes(it))
    : [];
  if (reason) return `${exited}: ${reason}${agents.length > 0 ? ` (its agents: ${agents.join(", ")})` : ""}`;
  // If no test began, all the output is the JVM's own.
  const cause = testClass ? undefined : explainStep(context, step, []);
  return cause?.isFromOutput
    ? `${exited}: ${cause.message}`
    : `${exited} before its tests ended: System.exit, a kill or a crash`;
}

function jvmOutputOf(context: LogContext, step: FailedStep): string[] {
  const thrown = step.lines.findIndex((line) => THREW.test(line));
  if (thrown >= 0) return step.lines.slice(thrown + 1);
  // After the first two lines, only a stack trace is sure to come from the JVM.
  return passagesOf(context, step, "jvm").flatMap(({ lines }) =>
    lines
      .map((line) => line.replace(/^\[stderr\] /, ""))
      .filter((line, at) => at < 2 || /^Caused by: |^\s+at /.test(line)),
  );
}

/** A JVM that an agent kills at start-up does not name the agent, but Surefire prints the JVM's command. */
function agentsOf(lines: string[]): string[] {
  const command = lines.find((line) => line.startsWith("Command was ")) ?? "";
  return [...command.matchAll(/-(?:javaagent|agentpath):([^\s='"]+)/g)].map(([, path = ""]) => baseName(path));
}

/**
 * Surefire puts what a JVM writes straight to standard output in a `.dumpstream` file, and not in the log:
 * https://maven.apache.org/surefire/maven-surefire-plugin/faq.html#corruptedstream
 */
function jvmErrorInStream(context: LogContext, step: FailedStep): string[] {
  const written = lastDump(context, step, ".dumpstream")
    .filter((line) => !line.startsWith("# Created at "))
    .map((line) => /^.{0,200}?Stream '(.*)'\.$/.exec(line)?.[1] ?? line);
  const first = written.findIndex((line) => JVM_ERROR.test(line));
  return first < 0 ? [] : written.slice(first);
}

function lastDump({ dumps }: LogContext, { module, plugin }: FailedStep, extension: string): string[] {
  const dump = dumps.findLast(
    (file) => file.module === module && file.kind === plugin && file.path.endsWith(extension),
  );
  const lines: string[] = [];
  try {
    if (dump) readFileLines(dump.path, (line) => lines.length < DUMP_LINES && lines.push(line));
  } catch {
    // The failure stands without it.
  }
  return lines;
}
