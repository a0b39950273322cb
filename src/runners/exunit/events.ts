import type { TestState } from "../../model/report.js";

// What probe/formatter.exs writes, one event a line. Modules have their `Elixir.` prefix, except in frames.

export interface RawFrame {
  module: string;
  function: string;
  arity: number;
  /** Of the call that failed, as when no clause matched. */
  arguments: string[] | null;
  file: string | null;
  line: number | null;
  app: string | null;
}

export interface RawFailure {
  kind: "assertion" | "error" | "exit" | "throw";
  type?: string;
  message: string;
  frames: RawFrame[];
  headline?: string;
  expr?: string | null;
  left?: { short: string; whole: string } | null;
  right?: { short: string; whole: string } | null;
  cause?: RawFailure | null;
  /** What ExUnit prints besides the message, such as arguments or the mailbox. */
  evidence?: string[] | null;
}

export interface TestName {
  module: string;
  name: string;
  line: number;
  parameters: string | null;
}

export interface RawTest extends TestName {
  state: TestState;
  failures: RawFailure[];
  time: number;
  tags: Record<string, unknown>;
  logs: string;
  /** What it printed and logged, if it failed. */
  output?: string | null;
}

export interface RawCoverage {
  module: string;
  file: string;
  ignored: boolean;
  lines: [line: number, hits: number][];
}

/** Behind a script, each event names its VM, and a suite's first event has the folder in which that VM started. */
export type ProbeEvent = EventBody & { vm?: string; cwd?: string };

type EventBody =
  | { event: "suite_started"; seed: number; folder: string; retry?: boolean; slowest?: number; slowestModules?: number }
  | { event: "suite_finished"; time: number }
  | { event: "module_started"; module: string; file: string; tests: TestName[] }
  | { event: "module_finished"; module: string; parameters: string | null; failures: RawFailure[]; output?: string }
  | ({ event: "test_started" } & TestName)
  | ({ event: "test_finished" } & RawTest)
  | ({ event: "test_stopped"; frames: RawFrame[]; output: string } & TestName)
  | { event: "module_stopped"; module: string; parameters: string | null; frames: RawFrame[]; output: string }
  | { event: "max_failures_reached" }
  | { event: "refused" }
  | { event: "coverage"; modules: RawCoverage[] }
  | { event: "probe_failed" | "cover_failed"; message?: string };

type Check = (value: unknown) => boolean;

const text: Check = (value) => typeof value === "string";
const integer: Check = (value) => Number.isInteger(value);
const natural: Check = (value) => integer(value) && (value as number) >= 0;
const oneOf =
  (...choices: unknown[]): Check =>
  (value) =>
    choices.includes(value);
const maybe =
  (check: Check): Check =>
  (value) =>
    value === null || value === undefined || check(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const shape =
  (fields: Record<string, Check>): Check =>
  (value) =>
    typeof value === "object" &&
    value !== null &&
    Object.entries(fields).every(([key, check]) => check((value as Record<string, unknown>)[key]));

const side = maybe(shape({ short: text, whole: text }));
const frame = shape({
  module: text,
  function: text,
  arity: natural,
  arguments: maybe(listOf(text)),
  file: maybe(text),
  line: maybe(natural),
  app: maybe(text),
});
const failure: Check = shape({
  kind: oneOf("assertion", "error", "exit", "throw"),
  type: maybe(text),
  message: text,
  frames: listOf(frame),
  headline: maybe(text),
  expr: maybe(text),
  left: side,
  right: side,
  cause: maybe((value) => failure(value)),
  evidence: maybe(listOf(text)),
});
const testName = { module: text, name: text, line: natural, parameters: maybe(text) };
const state = oneOf("passed", "failed", "skipped", "excluded", "invalid", "listed");
const ending = { failures: listOf(failure), output: maybe(text) };
const result = shape({ ...testName, ...ending, state, time: integer, tags: shape({}), logs: text });
const saysWhyItFailed = ({ state, failures }: RawTest): boolean => state !== "failed" || failures.length > 0;
const problem = shape({ message: maybe(text) });

// Checked by hand, because loading a schema library would cost more than the probe adds to a whole test run.
const SHAPES = new Map<unknown, Check>([
  ["suite_started", shape({ seed: integer, folder: text, slowest: maybe(natural), slowestModules: maybe(natural) })],
  ["suite_finished", shape({ time: natural })],
  ["module_started", shape({ module: text, file: text, tests: listOf(shape(testName)) })],
  ["module_finished", shape({ module: text, parameters: maybe(text), ...ending })],
  ["test_started", shape(testName)],
  ["test_finished", (value) => result(value) && saysWhyItFailed(value as RawTest)],
  ["test_stopped", shape({ ...testName, frames: listOf(frame), output: text })],
  ["module_stopped", shape({ module: text, parameters: maybe(text), frames: listOf(frame), output: text })],
  ["max_failures_reached", shape({})],
  ["refused", shape({})],
  ["coverage", shape({ modules: listOf(shape({ module: text, file: text, lines: listOf(listOf(natural)) })) })],
  ["probe_failed", problem],
  ["cover_failed", problem],
]);

/** An unreadable line counts as a fault of the probe, since it may have been a failure. */
export function parseEvent(line: string): ProbeEvent {
  try {
    const event = JSON.parse(line);
    if (SHAPES.get(event.event)?.(event)) return event;
  } catch {
    // Not JSON, which is a fault too.
  }
  return { event: "probe_failed", message: "an event could not be read" };
}
