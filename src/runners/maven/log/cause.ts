// Finds why a goal failed, in Maven's closing error and in what the goal printed.
import { innermostCause } from "../../../languages/jvm.js";
import type { Failure } from "../../../model/run.js";
import type { OutputLine } from "../../../readers/console/kept-output.js";
import { type FindFile, projectFiles } from "../../../readers/console/project-files.js";
import { findCause } from "../../../readers/console/task-cause/cause.js";
import { WRAPPER } from "../../../readers/console/words.js";
import { oneLine, plural } from "../../../text/clean.js";
import { maskPositions, maskVolatile } from "../../../text/volatile.js";
import type { Reactor } from "../project/reactor.js";
import { withoutBoilerplate } from "./boilerplate.js";
import type { FailedStep, LogContext } from "./context.js";

const OUTPUT_LINES = 200;
const finders = new WeakMap<Reactor, (modulePath: string) => FindFile>();

export function filesOf({ reactor }: LogContext, { module }: FailedStep): FindFile {
  const finder = finders.get(reactor) ?? projectFiles(reactor.projectRoot);
  finders.set(reactor, finder);
  return finder(module.path);
}

/** Describes a failed goal. If the closing error gives no cause, the message leads with one from the goal's output. */
export function explainStep(
  context: LogContext,
  step: FailedStep,
  closing: string[],
): Pick<Failure, "message" | "rootCause" | "location" | "output"> & { isFromOutput: boolean } {
  const output = ownOutput(context, step);
  const stated = withoutBoilerplate(closing.join("\n"));
  const cause = findCause(stated ? stated.split("\n") : [], output, filesOf(context, step));
  const texts = cause.message === stated ? [] : output.map(({ text }) => text);
  const cut = texts.length > OUTPUT_LINES ? [`… ${plural(texts.length - OUTPUT_LINES, "earlier line")} left out`] : [];
  const { trace = "" } = step;
  const rootCause =
    cause.rootCause ?? omittedCause(trace || ownTrace(output, closing), [...closing, cause.message].join("\n"));
  const shown = [...cut, ...texts.slice(-OUTPUT_LINES), ...step.lines, ...(rootCause && trace ? [trace] : [])];
  const location = cause.location ?? context.sources.locate(step.module, trace);
  return { ...cause, rootCause, location, output: shown.join("\n") };
}

/** An ExceptionInInitializerError says nothing by itself, and its cause is only in what the goal printed. */
function ownTrace(output: OutputLine[], closing: string[]): string {
  const isInitializer = closing.some((line) => line.includes("ExceptionInInitializerError"));
  return isInitializer ? output.map(({ text }) => text).join("\n") : "";
}

/** Maven leaves some causes out of its closing error, and shows them only in the trace. */
function omittedCause(trace: string, closing: string): string | undefined {
  const cause = innermostCause(trace);
  const [, message] = /^[\w.$]+: (.+)/.exec(cause ?? "") ?? [];
  return message && !closing.includes(message) && !WRAPPER.test(message) ? cause : undefined;
}

/** An identity made of the closing error alone, so that shortening or extending the message changes no fingerprint. */
export function identityOfMessage({ artifactId = "maven" }: FailedStep, message: string): string[] {
  return [artifactId, "", maskVolatile(maskPositions(oneLine(message).slice(0, 2000)))];
}

/** Where goals share their output, drops the lines that name another module's folder. */
function ownOutput({ reactor, log }: LogContext, step: FailedStep): OutputLine[] {
  const { output = [], isOutputShared, module, project } = step;
  if (!isOutputShared) return output;
  const folders = reactor.modules
    .filter(({ path }) => path !== "." && !`${module.path}/`.startsWith(`${path}/`))
    .map(({ path }) => `/${path}/`);
  const othersFailed = log.goalFailures.some((it) => it.project !== project);
  // A quiet log has no goal headers, so only a path ties a line to a module.
  if (othersFailed && log.pluginsRun.size === 0) return output.filter(({ text }) => text.includes(`/${module.path}/`));
  const isForeign = (text: string): boolean =>
    text.includes("/") && !text.includes(`/${module.path}/`) && folders.some((folder) => text.includes(folder));
  return output.filter(({ text }) => !isForeign(text));
}
