import { type Failure, type Run, type Unread, wholeCommand } from "../model/run.js";
import { truncate } from "../text/clean.js";
import { listRunning, placeOf } from "./unfinished.js";

const LONGEST_NAME = 60;
const ID_WORDS = 4;

export function commandFailed({ invocation, healed, loggedOutcome }: Run): boolean {
  return loggedOutcome === "failed" || (invocation !== undefined && invocation.exitStatus !== 0 && !healed);
}

/** Findings for a build that was stopped, and for the steps of a job or a command that failed with nothing to explain it. */
export function unexplainedFailures(run: Run, isExplained: boolean): Failure[] {
  const { invocation, unread = [] } = run;
  if (!commandFailed(run) && !invocation?.stoppedBy) return [];
  const steps = unread.filter(({ isFailedStep }) => isFailedStep).map((it, at) => ofJobStep(run, it, at));
  if (!invocation?.stoppedBy && (isExplained || steps.length > 0) && !run.unexplained) return steps;
  const [guess, ...others] = unread.filter(({ isFailedStep }) => !isFailedStep);
  return [...steps, ...[guess, ...others].map((it) => ofCommand(run, it))];
}

function baseOf(run: Run, unread: Unread | undefined): Omit<Failure, "message"> {
  const module = run.modules.find(({ path }) => path === ".") ?? run.modules[0];
  return {
    module: module?.name ?? "root",
    modulePath: module?.path ?? ".",
    reportPath: "",
    reportKind: "command",
    sourceReportFormat: "console-log",
    confidence: "low",
    confidenceReasons: ["no reader knows this output; the message is its most telling line"],
    scope: "build",
    testClass: "",
    testName: "",
    failureKind: "build",
    rootCause: unread?.rootCause,
    location: unread?.location,
    printedLocation: unread?.printedLocation,
    evidence: unread?.evidence.length ? unread.evidence : undefined,
    output: unread?.output,
    // A log is untrusted, so a command that it echoes is never offered to be run.
    reproduce: wholeCommand(run),
    // No run has this check, so a pass of the shortened command does not count as a fix.
    check: run.rerun && "left out",
  };
}

/** Steps are numbered in their IDs, so that the first to fail is listed first. */
function ofJobStep(run: Run, unread: Unread, at: number): Failure {
  const { step = "", cause } = unread;
  const words = step.match(/[A-Za-z]{2,}/g)?.slice(0, ID_WORDS) ?? [];
  return {
    ...baseOf(run, unread),
    ...(!run.modules.some(({ path }) => path === ".") && { module: "root", modulePath: "." }),
    message: messageOfLog(unread),
    gist: cause || undefined,
    idWords: [`step ${at + 1}`, ...(words.length > 0 ? [words.join(" ")] : []), "failed"],
    identity: [step],
  };
}

function messageOfLog({ cause, step, job, message }: Unread): string {
  const name = (kind: string, text?: string): string | undefined => text && `${kind} "${truncate(text, LONGEST_NAME)}"`;
  const where = [name("job", job), !message?.includes(`"${step}"`) && name("step", step)].filter(Boolean).join(", ");
  const ending = [where, message !== cause && message].filter(Boolean).join(": ");
  if (!cause) return ending ? `${ending}, and it printed nothing` : "the build failed and printed nothing";
  return ending ? `${cause}\n(${ending})` : cause;
}

/** The message for when every failed test was flaky, but the command is still not shown to pass. */
function unhealed({ end }: Run): string {
  const reason = end.state === "cut_short" ? end.reason : "nothing shows that they alone made the command fail";
  return `the failed tests passed on a retry, but ${reason}`;
}

function ofCommand(run: Run, guess: Unread | undefined): Failure {
  const { invocation, unfinished = [] } = run;
  const stoppedBy = invocation?.stoppedBy;
  const part = stoppedBy ? undefined : guess?.part;
  const name = part && [part.name, part.command?.cwd].filter(Boolean).join(" in ");
  const what = {
    "max-time": "the command was stopped at --max-time",
    interrupt: "the command was interrupted",
    none: part
      ? `${name} failed`
      : invocation?.exitStatus
        ? `the command exited with status ${invocation.exitStatus}`
        : "the build failed",
  }[stoppedBy ?? "none"];
  const [running, another] = unfinished;
  const printed = guess?.cause ? `${what}:\n${guess.cause}` : `${what} and printed nothing`;
  const base = baseOf(run, running ? undefined : guess);
  return {
    ...base,
    ...(stoppedBy && { confidenceReasons: ["the command did not run to its end"] }),
    message:
      guess && !invocation ? messageOfLog(guess) : !guess && run.retry?.ran && !stoppedBy ? unhealed(run) : printed,
    ...(running && {
      testClass: running.ref.testClass,
      testName: running.ref.name,
      message: `${what} while running ${listRunning(unfinished)}`,
      trace: running.trace,
      location: placeOf(running),
      output: running.output ?? (running.trace ? undefined : guess?.output),
      ref: running.ref,
    }),
    failureKind: stoppedBy === "max-time" ? "timeout" : "build",
    // If several tests were running, any of them may be the one that hangs.
    reproduce: (!another && running?.reproduce) || (part?.command ?? base.reproduce),
    step:
      run.steps?.length === 1 && !part
        ? run.steps[0]
        : run.steps?.find(({ result }) => stoppedBy && result === "unknown"),
    idWords: [name ?? "command", stoppedBy === "max-time" ? "timeout" : "failed"],
    identity: [stoppedBy ?? name ?? ""],
  };
}
