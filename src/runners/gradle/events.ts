// The events that probe/gradle/probe.gradle writes, and what is kept of them.
import type { Node } from "../../model/events.js";
import type { Outcome } from "./tasks.js";

export interface PlannedTask {
  path: string;
  type: string;
  project: string;
  folder: string;
  hasWork: boolean;
  isTest: boolean;
  failsFast: boolean;
  takesRerun: boolean;
  xml: string | null;
  needs: string[];
  finalizers: string[];
}

export type Thrown = Record<"type" | "message" | "trace" | "expected" | "actual", string | null>;

export interface Start {
  task: string;
  id: string;
  parent: string | null;
  isSuite: boolean;
  className: string | null;
  name: string;
  displayName: string;
}

export interface End {
  result: "SUCCESS" | "FAILURE" | "SKIPPED";
  from: number;
  to: number;
  output: string | null;
  errors: Thrown[];
}

export type Event =
  | { event: "fault" }
  | { event: "plan"; tasks: PlannedTask[] }
  | { event: "task"; task: string; outcome: Outcome; cause: string | null }
  | ({ event: "start" } & Start)
  | ({ event: "end"; task: string; id: string } & End)
  | { event: "process"; task: string; id: string; pid: number; javaHome: string };

/** A test, or what holds it: a method with several invocations, a class, a test JVM, the task's whole run. */
export interface TestNode extends Start, Node {
  above?: TestNode;
  jvm?: Jvm;
  order: number;
  end?: End;
  /** Shared by the rows of one parameterized test. */
  table?: { size: number };
  isFlaky?: boolean;
}

export interface Jvm {
  node: TestNode;
  process?: { pid: number; javaHome: string };
  /** The nodes that ended last, all at one instant. That is how Gradle closes what a crashed JVM left running. */
  closing: TestNode[];
  /** The node whose output holds the exit hook's message. */
  exit?: TestNode;
  /** Its stacks when whyfail stopped the build, each as a trace. */
  threads?: string[];
}

export interface Recording {
  plan: PlannedTask[];
  outcomes: Map<string, { outcome: Outcome; cause?: string }>;
  open: Map<string, TestNode>;
  failed: TestNode[];
  /** The JVMs that did not end with success. */
  jvms: Jvm[];
  /** The number of test tasks that finished. */
  sessions: number;
  /** The probe lost an event. */
  hasFault?: boolean;
}
