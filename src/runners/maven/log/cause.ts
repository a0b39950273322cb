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

/** A step's account of its failure, led by the cause from its own output where the account has none. */
export function explainStep(
  context: LogContext,
  step: FailedStep,
  said: string[],
): Pick<Failure, "message" | "rootCause" | "location" | "output"> & { isFromOutput: boolean } {
  const output = ownOutput(context, step);
  const account = withoutBoilerplate(said.join("\n"));
  const cause = findCause(account ? account.split("\n") : [], output, filesOf(context, step));
  const texts = cause.message === account ? [] : output.map(({ text }) => text);
  const cut = texts.length > OUTPUT_LINES ? [`… ${plural(texts.length - OUTPUT_LINES, "earlier line")} left out`] : [];
  const { trace = "" } = step;
  const rootCause =
    cause.rootCause ?? unsaidCause(trace || ownTrace(output, said), [...said, cause.message].join("\n"));
  const shown = [...cut, ...texts.slice(-OUTPUT_LINES), ...step.lines, ...(rootCause && trace ? [trace] : [])];
  const location = cause.location ?? context.sources.locate(step.module, trace);
  return { ...cause, rootCause, location, output: shown.join("\n") };
}

/** The class of a failed initializer says nothing, and its cause stands only in what the goal printed. */
function ownTrace(output: OutputLine[], said: string[]): string {
  const isInitializer = said.some((line) => line.includes("ExceptionInInitializerError"));
  return isInitializer ? output.map(({ text }) => text).join("\n") : "";
}

/** Maven leaves some causes out of its closing error, and shows them only in the trace. */
function unsaidCause(trace: string, said: string): string | undefined {
  const cause = innermostCause(trace);
  const [, words] = /^[\w.$]+: (.+)/.exec(cause ?? "") ?? [];
  return words && !said.includes(words) && !WRAPPER.test(words) ? cause : undefined;
}

/** The identity that a failure has by its step's words alone, so that to shorten or add to them changes no fingerprint. */
export function identityOfWords({ artifactId = "maven" }: FailedStep, words: string): string[] {
  return [artifactId, "", maskVolatile(maskPositions(oneLine(words).slice(0, 2000)))];
}

/** Where goals share their output, a line that names another module's folder is not this goal's. */
function ownOutput({ reactor, log }: LogContext, step: FailedStep): OutputLine[] {
  const { output = [], isOutputShared, module, project } = step;
  if (!isOutputShared) return output;
  const folders = reactor.modules
    .filter(({ path }) => path !== "." && !`${module.path}/`.startsWith(`${path}/`))
    .map(({ path }) => `/${path}/`);
  const rivals = log.goalFailures.some((it) => it.project !== project);
  // Without a header, nothing tells whose lines are whose but their paths.
  if (rivals && log.pluginsRun.size === 0) return output.filter(({ text }) => text.includes(`/${module.path}/`));
  const isForeign = (text: string): boolean =>
    text.includes("/") && !text.includes(`/${module.path}/`) && folders.some((folder) => text.includes(folder));
  return output.filter(({ text }) => !isForeign(text));
}
