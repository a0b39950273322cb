import type { Exception, Frame, Module } from "../../model/report.js";
import type { Failure } from "../../model/run.js";
import type { RawFailure, RawFrame } from "./events.js";
import { findSource, type MixProject } from "./project.js";

const RUNNER_FRAME = /^(?:ExUnit\.|:timer tc$|:erlang apply$)/;

export function withoutPrefix(module: string): string {
  return module.replace(/^Elixir\./, "");
}

type Account = Pick<
  Failure,
  "failureKind" | "failureType" | "message" | "assertion" | "trace" | "location" | "exceptions"
>;

/** What a test's or a module's failures say. The first one leads. */
export function accountOf(failures: RawFailure[], project: MixProject, app: Module): Account {
  const own = new Set<Frame>();
  const toFrame = ({ module, function: name, arity, file, line, app: itsApp }: RawFrame): Frame => {
    // Elixir and dependencies print paths such as lib/enum.ex too. Tests belong to no app.
    const home = itsApp ? project.modules.find((it) => it.name === itsApp) : app;
    const source = home && file ? findSource(project, file, home) : undefined;
    const internal = RUNNER_FRAME.test(`${module} ${name}`);
    const frame = {
      module,
      function: name,
      arity,
      file: source ?? file ?? "",
      line: line ?? 0,
      app: itsApp ?? undefined,
      internal,
    };
    if (source && line) own.add(frame);
    return frame;
  };
  const exceptions = failures.map((failure) => toException(failure, toFrame));
  const [first] = failures;
  const thrown = first?.cause ?? first;
  const place = exceptions[0]?.frames.find((frame) => own.has(frame));
  return {
    failureKind: first?.kind === "assertion" ? "failure" : "error",
    failureType: exceptions[0]?.type ?? first?.kind,
    message: thrown ? messageOf(thrown) : "",
    assertion:
      thrown?.left && thrown.right
        ? { left: thrown.left.whole, right: thrown.right.whole, expr: thrown.expr ?? undefined }
        : undefined,
    trace: exceptions.map(traceOf).join("\n\n"),
    location: place && { file: place.file as string, line: place.line as number },
    exceptions,
  };
}

function toException(failure: RawFailure, toFrame: (frame: RawFrame) => Frame): Exception {
  const { kind, cause, left, right, expr } = failure;
  const type = (cause ?? failure).type;
  return {
    kind,
    type: type && withoutPrefix(type),
    // A linked process's exception is inside the exit's reason, and the test's own stack is empty.
    message: cause
      ? `a process exited: (${withoutPrefix(cause.type ?? cause.kind)}) ${cause.message.trim()}`
      : failure.message,
    assertion: left || right || expr ? { left: left?.short, right: right?.short, expr: expr ?? undefined } : undefined,
    frames: [...(cause?.frames ?? []), ...failure.frames].map(toFrame),
  };
}

function messageOf({ kind, type, message, headline = "", expr, left, right }: RawFailure): string {
  if (type === "Elixir.ExUnit.TimeoutError") return message.replace(/\. You can change.*/s, "");
  if (kind !== "assertion") return message;
  const details =
    left && right
      ? [`left: ${left.whole}`, `right: ${right.whole}`]
      : [expr && `code: ${expr}`, left && `left: ${left.whole}`];
  return [headline.trim(), ...details].filter(Boolean).join("\n");
}

function traceOf({ kind, type, message, frames }: Exception): string {
  const lines = frames
    .filter(({ internal }) => !internal)
    .map(
      ({ file, line, module, function: name, arity }) =>
        `    ${file ? `${file}:${line}: ` : ""}${module}.${name}/${arity}`,
    );
  return [`** (${type ?? kind}) ${message.trim()}`, ...lines].join("\n");
}
