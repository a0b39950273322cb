// The name, selector and failure of a test that the probe saw.

import { splitException } from "../../languages/classify.js";
import { isQualifiedName, outerClass, simpleName, traceHeading } from "../../languages/jvm.js";
import type { Emit, Names } from "../../model/events.js";
import type { Location, TestRef } from "../../model/report.js";
import { junitIdentity } from "../../model/tests.js";
import { type Build, inTask, originOf, selectorOf, testCommand } from "./build.js";
import type { TestNode, Thrown } from "./events.js";
import { filterInSource, methodOf, testKey } from "./test-names.js";

export const FROM_EVENTS = ["gradle-events", "Gradle's test task reported it"] as const;

/** Only a test gets a key. A class, or the placeholder for its set-up, does not. */
export function refOf(build: Build, node: TestNode): TestRef {
  const task = build.taskAt(node.task);
  const sources = build.sourcesOf(task);
  const modulePath = task.module.path;
  const testClass = node.className ?? "";
  const file = sources.classFile(modulePath, testClass);
  const isTest = node.kind === "test";
  const owner = node.isSuite || isTest ? node : node.above;
  const method = owner && !isClass(owner) && (owner.isSuite || isTest) ? owner.name : "";
  const chain = chainOf(node);
  // The members of a suite class may not be selectable by themselves, so the outermost class is found too.
  const launched = chain.findLast(({ className }) => className && isQualifiedName(className))?.className ?? "";
  const feature = method && chain.findLast((it) => it.className === testClass && !isClass(it))?.name;
  const filter =
    outerClass(launched) === outerClass(testClass)
      ? filterInSource(testClass, method, feature || "", file, sources.readSource)
      : launched;
  return {
    modulePath,
    testClass,
    name: method && nameOf(owner as TestNode),
    file,
    key: isTest ? testKey(task.path, testClass, node.name) : undefined,
    keyPrefix: !isTest && method ? testKey(task.path, testClass, method) : undefined,
    selector: selectorOf(build, task, filter),
  };
}

function isClass({ className, name, isSuite }: TestNode): boolean {
  return isSuite && (!className || className === name || simpleName(className) === name);
}

function chainOf(node: TestNode | undefined): TestNode[] {
  return node ? [node, ...chainOf(node.above)] : [];
}

/** The method, which selects it, and then the display name, which the console and the reports show. */
function nameOf(node: TestNode): string {
  return node.name === node.displayName ? node.name : `${node.name} ${argumentsOf(node)}`;
}

function argumentsOf({ displayName }: TestNode): string {
  return displayName.replace(/^\[\d+\] /, "");
}

/** The name in its ID. A set-up placeholder is told apart by the method that it belongs to. */
function titleOf(node: TestNode, ref: TestRef): string {
  return ref.key === undefined && ref.name ? `${node.above?.name} ${node.name}` : node.name;
}

export function namesOf(build: Build, node: TestNode): Names {
  const task = build.taskAt(node.task);
  const ref = refOf(build, node);
  const title = titleOf(node, ref);
  const location = node.end?.result === "FAILURE" ? locationOf(build, node, title) : undefined;
  const print = node.name === node.displayName ? undefined : argumentsOf(node);
  return {
    ...ref,
    module: task.module,
    line: location && location.file === ref.file ? location.line : undefined,
    row: node.table && { print, of: node.table.size },
    idWords: inTask(task, [simpleName(ref.testClass), title]),
    identity: inTask(task, junitIdentity(ref.testClass, title)),
    junitNames: [{ className: ref.testClass, name: node.displayName }],
  };
}

function locationOf(build: Build, { task: path, className, end }: TestNode, title: string): Location | undefined {
  const task = build.taskAt(path);
  const sources = build.sourcesOf(task);
  const trace = end?.errors.map((it) => it.trace ?? "").join("\n") ?? "";
  const method = methodOf(title.replace(/ \w+Error$/, "")) || title;
  return sources.locate(task.module.path, trace) ?? sources.declaration(task.module.path, className ?? "", method);
}

export function reportFailure(emit: Emit, build: Build, node: TestNode): void {
  const ref = refOf(build, node);
  const title = titleOf(node, ref);
  const { errors = [], output } = node.end ?? {};
  const isTest = node.kind === "test";
  const sources = build.sourcesOf(build.taskAt(node.task));
  const overrides = {
    ...originOf(build.taskAt(node.task), ...FROM_EVENTS),
    reproduce: testCommand(build, ref),
    ...(!isTest && { testName: title }),
  };
  for (const { type, message, trace, expected, actual } of errors.flatMap(membersOf)) {
    const isCompared = typeof expected === "string" && typeof actual === "string";
    const problem = {
      kind: "failure" as const,
      type: type ?? undefined,
      message: message || (type ?? ""),
      assertion: isCompared ? { left: expected, right: actual } : undefined,
      trace: trace?.trim() || undefined,
      output: output || undefined,
      location: sources.locate(ref.modulePath, trace ?? "") ?? locationOf(build, node, title),
    };
    emit({ type: "problem", node, phase: isTest ? "call" : "setup", problem: { ...problem, overrides } });
  }
}

/** Gradle replaces the exception of `assertAll` with its own, and lists each failed assertion as `Cause N`. */
function membersOf(error: Thrown): Thrown[] {
  const [, ...causes] = (error.trace ?? "").split(/\nCause \d+: /);
  if (causes.length === 0) return [error];
  // Keep the heading that the user gave to `assertAll`.
  const heading = /^(?!Multiple Failures )(.+) \(\d+ failures\)/.exec(error.message ?? "")?.[1];
  return causes.map((trace) => {
    const { type = null, message } = splitException(traceHeading(trace));
    return { type, message: heading ? `${heading}: ${message}` : message, trace, expected: null, actual: null };
  });
}
