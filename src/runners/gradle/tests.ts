// Turns the probe's events into the fold's. Failures are held until the end, since locating them needs the build's
// plan.
import type { Emit } from "../../model/events.js";
import type { End, Event, Jvm, Recording, Start, TestNode } from "./events.js";
import { isSetUp, methodOf } from "./test-names.js";

export const EXIT_MARK = "whyfail: System.exit was called";
const STATES = { SUCCESS: "passed", FAILURE: "failed", SKIPPED: "skipped" } as const;

export function readTests(emit: Emit): { recording: Recording; add(line: string): void } {
  const recording: Recording = { plan: [], outcomes: new Map(), open: new Map(), failed: [], jvms: [], sessions: 0 };
  const { open } = recording;
  const rows = new Map<string, { size: number }>();
  const failedByName = new Map<string, TestNode>();
  let order = 0;

  function start(event: Start): void {
    const { task, id, isSuite, className, name } = event;
    const above = open.get(`${task} ${event.parent}`);
    const kind = isSuite ? ("group" as const) : ("test" as const);
    const node: TestNode = Object.assign(event, { kind, path: [task, id], above, jvm: above?.jvm, order: order++ });
    if (isSuite && name.startsWith("Gradle Test Executor")) node.jvm = { node, closing: [] };
    // For the progress line.
    if (!above) emit({ type: "configure", module: { name: task, path: "." } });
    if (!isSuite && name.endsWith("]") && methodOf(name)) {
      const table = `${node.jvm?.node.id} ${task} ${className} ${name.replace(/\[[^[]*$/, "")}`;
      node.table = rows.get(table) ?? { size: 0 };
      node.table.size += 1;
      rows.set(table, node.table);
    }
    open.set(`${task} ${id}`, node);
  }

  function noteEnd(jvm: Jvm, node: TestNode, end: End): void {
    if (end.output?.includes(EXIT_MARK)) jvm.exit = node;
    if (jvm.node === node) {
      if (end.result !== "SUCCESS") recording.jvms.push(jvm);
    } else if (jvm.closing[0]?.end?.to === end.to) jvm.closing.push(node);
    else jvm.closing = [node];
  }

  function finish(node: TestNode, end: End): void {
    const { jvm, task, className, name, isSuite } = node;
    const state = STATES[end.result];
    node.end = end;
    if (!node.above) recording.sessions += 1;
    if (jvm) noteEnd(jvm, node, end);
    const key = `${task} ${className} ${name}`;
    const earlier = failedByName.get(key);
    // The test-retry plugin starts a new JVM for each round, so this is a retry.
    if (earlier && earlier.jvm !== jvm) {
      earlier.isFlaky ||= state === "passed" && earlier.kind === "test";
      if (earlier.isFlaky) emit({ type: "end", node: earlier, state: "flaky" });
      return;
    }
    if (state === "failed" && className && (!isSuite || end.errors.length > 0)) {
      recording.failed.push(node);
      failedByName.set(key, node);
    }
    if (isSuite) return;
    if (isSetUp(name, end.errors[0]?.trace)) {
      node.kind = "group";
      emit({ type: "count", state, tests: 1 });
    } else emit({ type: "end", node, state, ms: end.to - end.from, order: node.order });
  }

  function add(line: string): void {
    const event = parse(line);
    if (event.event === "plan") recording.plan.push(...event.tasks);
    else if (event.event === "fault") recording.hasFault = true;
    else if (event.event === "task")
      recording.outcomes.set(event.task, { outcome: event.outcome, cause: event.cause ?? undefined });
    else if (event.event === "start") start(event);
    else {
      const node = open.get(`${event.task} ${event.id}`);
      if (node?.jvm && event.event === "process") node.jvm.process = event;
      if (!node || event.event !== "end") return;
      open.delete(`${event.task} ${event.id}`);
      finish(node, event);
    }
  }
  return { recording, add };
}

/** A full disk can leave half a line. */
function parse(line: string): Event {
  try {
    return JSON.parse(line) ?? { event: "fault" };
  } catch {
    return { event: "fault" };
  }
}
