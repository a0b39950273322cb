// Turns a failure that the probe reported into a problem, with its message, trace and location.
import type { Problem } from "../../model/events.js";
import type { Exception, Frame, Location, Module } from "../../model/report.js";
import type { RawFailure, RawFrame } from "./events.js";
import { findSource, type MixProject } from "./project.js";

const RUNNER_FRAME = /^(?:ExUnit\.|:timer tc$|:erlang apply$)| __ex_unit__$/;

export function withoutPrefix(module: string): string {
  return module.replace(/^Elixir\./, "");
}

/** `source` is the frame's file, if that is in the project. */
type PlacedFrame = RawFrame & { source?: string };

export function problemOf(failure: RawFailure, project: MixProject, app: Module): Problem {
  const { kind, cause, frames } = failure;
  // A linked process's exception is inside the exit's reason, and the test's own stack is empty.
  const stack = withSources([...(cause?.frames ?? []), ...frames], project, app);
  const exception = toException(failure, stack);
  const thrown = cause ?? failure;
  const { left, right, expr } = thrown;
  const gist = messageOf(thrown);
  return {
    kind: kind === "assertion" ? "failure" : "error",
    type: exception.type ?? kind,
    message: withEvidence(gist, failure),
    assertion: left && right ? { left: left.whole, right: right.whole, expr: expr ?? undefined } : undefined,
    trace: traceOf(exception, stack),
    location: locationOf(stack),
    exceptions: [exception],
    overrides: { gist },
  };
}

/** Where a test was when it was stopped. */
export function stoppedAt(frames: RawFrame[], project: MixProject, app: Module): Problem {
  const stack = withSources(frames, project, app);
  return { message: "", trace: frameLines(stack).join("\n") || undefined, location: locationOf(stack) };
}

function withSources(frames: RawFrame[], project: MixProject, app: Module): PlacedFrame[] {
  return frames.map((frame) => {
    // Elixir and dependencies have paths such as lib/enum.ex too, so go by the frame's app. Tests have no app.
    const home = frame.app ? project.modules.find(({ name }) => name === frame.app) : app;
    return { ...frame, source: home && frame.file ? findSource(project, frame.file, home) : undefined };
  });
}

function locationOf(stack: PlacedFrame[]): Location | undefined {
  const { source, line } = stack.find((frame) => frame.source && frame.line) ?? {};
  return source && line ? { file: source, line } : undefined;
}

function withEvidence(message: string, failure: RawFailure | undefined): string {
  const text = [message, ...(failure?.cause?.evidence ?? []), ...(failure?.evidence ?? [])].join("\n");
  return withArguments(text, failure?.cause ?? failure);
}

/** Adds the arguments of the call that failed, which `mix test` prints in the stack. */
function withArguments(message: string, failure: RawFailure | undefined): string {
  const given = failure?.frames[0]?.arguments ?? [];
  const bare = (text: string): string => text.replace(/\s+/g, "");
  return given.every((value) => bare(message).includes(bare(value)))
    ? message
    : `${message.trimEnd()}\narguments: ${given.join(", ")}`;
}

function toException(failure: RawFailure, stack: PlacedFrame[]): Exception {
  const { kind, cause, left, right, expr } = failure;
  const thrown = cause ?? failure;
  const type = thrown.type && withoutPrefix(thrown.type);
  // ExUnit's message for an assertion already has the mailbox and the arguments.
  const message =
    thrown.kind === "assertion"
      ? withArguments(thrown.message.trim(), thrown)
      : withEvidence(messageOf(thrown).trim(), failure);
  return {
    kind,
    type,
    message: cause ? `a process exited: (${type}) ${message}` : message,
    assertion: left || right || expr ? { left: left?.short, right: right?.short, expr: expr ?? undefined } : undefined,
    frames: stack.map(toFrame),
  };
}

function toFrame(frame: PlacedFrame): Frame {
  return {
    module: frame.module,
    function: frame.function,
    arity: frame.arity,
    file: frame.source ?? frame.file ?? "",
    line: frame.line ?? 0,
    app: frame.app ?? undefined,
    internal: isRunnerFrame(frame),
  };
}

function isRunnerFrame(frame: RawFrame): boolean {
  return RUNNER_FRAME.test(`${frame.module} ${frame.function}`);
}

function messageOf({ kind, type, message, headline = "", expr, left, right }: RawFailure): string {
  if (type === "Elixir.ExUnit.TimeoutError") return message.replace(/\. You can change.*/s, "");
  if (kind !== "assertion") return message;
  const details =
    left && right
      ? [`left: ${left.whole}`, `right: ${right.whole}`]
      : [expr && `code: ${expr}`, left && !expr?.includes(left.whole) && `left: ${left.whole}`];
  // The mailbox's messages follow, so their count matters only if some are left out.
  return [headline.replace(/\s*Showing (\d+) of \1 messages? in the mailbox/, "").trim(), ...details]
    .filter(Boolean)
    .join("\n");
}

function traceOf({ kind, type, message }: Exception, stack: PlacedFrame[]): string {
  return [`** (${type ?? kind}) ${message}`, ...frameLines(stack)].join("\n");
}

function frameLines(stack: PlacedFrame[]): string[] {
  return stack
    .filter((frame) => !isRunnerFrame(frame))
    .map(({ file, source = file, line, ...call }) => {
      const given = call.arguments ? `(${call.arguments.join(", ")})` : `/${call.arity}`;
      return `    ${source && line ? `${source}:${line}: ` : ""}${call.module}.${call.function}${given}`;
    });
}
