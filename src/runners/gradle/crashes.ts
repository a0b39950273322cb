// Reports test JVMs that crashed or were stopped, and the test that was running in each.
import { join } from "node:path";
import { innermostCause, javaFrames, simpleName } from "../../languages/jvm.js";
import type { Emit } from "../../model/events.js";
import type { TestRef } from "../../model/report.js";
import type { Failure } from "../../model/run.js";
import type { OutputOf } from "../../model/runner.js";
import { firstLine } from "../../text/clean.js";
import { type Build, inTask, originOf, selectorOf, testCommand } from "./build.js";
import type { Jvm, Recording, TestNode } from "./events.js";
import { FROM_EVENTS, refOf } from "./names.js";
import { methodOf } from "./test-names.js";
import { EXIT_MARK } from "./tests.js";

/**
 * The test JVMs that ended before their tests did. Gradle marks the running test as skipped, and may let the task
 * succeed: https://github.com/gradle/gradle/issues/8739
 */
export function crashedJvms(build: Build, { jvms, failed }: Recording): Jvm[] {
  return jvms.filter(({ node: { end, above, task } }) => {
    if (end?.errors.length) return true;
    // `--fail-fast` kills the JVM on purpose.
    if (build.taskAt(task).failsFast && failed.some((it) => it.task === task)) return false;
    return end?.to === above?.end?.to;
  });
}

/** The innermost tests or classes that were running when a JVM died. */
function cutOff({ closing, node }: Jvm): TestNode[] {
  const cut = closing.filter(({ end, isSuite }) => end?.to === node.end?.to && (isSuite || end?.result === "SKIPPED"));
  return innermost(cut);
}

function innermost(nodes: TestNode[]): TestNode[] {
  const outer = new Set(nodes.map(({ above }) => above));
  return nodes.filter((node) => node.className && !outer.has(node));
}

export function crashOf(build: Build, jvm: Jvm): Failure {
  const task = build.taskAt(jvm.node.task);
  // Gradle itself stopped the JVM, at the task's `timeout`.
  const timedOut = task.cause?.includes("Timeout has been exceeded") ?? false;
  const printed = jvm.exit?.end?.output ?? "";
  const exitTrace = jvm.exit && printed.slice(printed.indexOf(EXIT_MARK) + "whyfail: ".length);
  const [error] = [jvm.node, jvm.node.above].flatMap((it) => it?.end?.errors ?? []);
  const running = cutOff(jvm);
  const called = new Set([...javaFrames(exitTrace ?? "")].map(({ method }) => method));
  const culprit = running.find(({ name }) => called.has(methodOf(name))) ?? jvm.exit ?? running[0];
  // A JVM that is killed or halts loses its last events, so the last known test may not be the culprit.
  const isSure = jvm.exit !== undefined || (running.length === 1 && (timedOut || jvm.node.end?.errors.length !== 0));
  const found = culprit?.className ? refOf(build, culprit) : undefined;
  const whole: TestRef = {
    modulePath: task.module.path,
    testClass: "",
    name: "",
    selector: selectorOf(build, task, ""),
  };
  const ref = found && (isSure ? found : { ...found, selector: whole.selector });

  const failureKind = timedOut ? "timeout" : "crash";
  const trace = timedOut ? undefined : (exitTrace ?? error?.trace ?? undefined);
  const what = timedOut ? `${task.path} exceeded its timeout` : "the test JVM ended";
  const when = ref ? `while running ${[ref.testClass, ref.name].filter(Boolean).join("#")}` : "outside any test";
  const origin = originOf(task, ...FROM_EVENTS);
  return {
    ...origin,
    ...(ref && !isSure && { confidence: "medium", confidenceReasons: ["this is the last test that Gradle heard of"] }),
    scope: "build",
    testClass: ref?.testClass ?? "",
    testName: ref?.name ?? task.path,
    failureKind,
    message: `${what} ${when}${timedOut ? "" : `: ${reasonOf(jvm.exit !== undefined, error?.trace ?? "")}`}`,
    trace,
    output: (jvm.exit ? printed.slice(0, printed.indexOf(EXIT_MARK)) : culprit?.end?.output) || undefined,
    location: build.sourcesOf(task).locate(task.module.path, trace ?? "") ?? (culprit && declarationOf(build, culprit)),
    reproduce: testCommand(build, ref ?? whole),
    idWords: inTask(
      task,
      [simpleName(ref?.testClass ?? ""), culprit?.isSuite ? "" : (culprit?.name ?? ""), failureKind].filter(Boolean),
    ),
    identity: [task.path, culprit?.className ?? "", culprit?.name ?? ""],
    ref,
  };
}

function reasonOf(hasExited: boolean, trace: string): string {
  const status = /finished with non-zero exit value (-?\d+)/.exec(trace)?.[1];
  if (hasExited) return `System.exit(${status ?? 0}) was called`;
  if (status) return `it finished with non-zero exit value ${status}`;
  return innermostCause(trace) ?? (firstLine(trace) || "it exited with status 0");
}

function declarationOf(build: Build, { task, className, name }: TestNode): Failure["location"] {
  const own = build.taskAt(task);
  return build.sourcesOf(own).declaration(own.module.path, className ?? "", methodOf(name));
}

/** Reports what was running when whyfail stopped the build. */
export function reportUnfinished(emit: Emit, build: Build, recording: Recording): void {
  for (const test of [...innermost([...recording.open.values()]), ...crashedJvms(build, recording).flatMap(cutOff)]) {
    const task = build.taskAt(test.task);
    const stacks = test.jvm?.threads ?? [];
    const trace =
      stacks.find((it) => it.includes(`${test.className}.${methodOf(test.name)}`)) ??
      stacks.find((it) => it.startsWith('"Test worker"'));
    const location = build.sourcesOf(task).locate(task.module.path, trace ?? "") ?? declarationOf(build, test);
    // A new path, since Gradle may have ended the test as skipped by now.
    const node = { ...test, path: [...test.path, "running"] };
    emit({ type: "begin", node });
    emit({ type: "unfinished", node, problem: { message: "", trace, location } });
  }
}

/** Takes a thread dump of each test JVM. */
export async function dumpThreads({ open }: Recording, outputOf: OutputOf, folder: string): Promise<void> {
  const jvms = new Set([...open.values()].flatMap(({ jvm }) => jvm ?? []));
  const dump = async (jvm: Jvm): Promise<void> => {
    if (!jvm.process) return;
    const { javaHome, pid } = jvm.process;
    const { lines } = await outputOf({ argv: [join(javaHome, "bin", "jstack"), String(pid)] }, folder);
    // Keep only each thread's name, since addresses and times differ between runs.
    jvm.threads = lines
      .map((it) => it.replace(/^("[^"]*") .*/, "$1"))
      .join("\n")
      .split("\n\n");
  };
  await Promise.allSettled([...jvms].map(dump));
}
