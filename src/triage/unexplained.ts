import { type Failure, type Run, wholeCommand } from "../model/run.js";
import { listRunning, placeOf } from "./unfinished.js";

export function commandFailed({ invocation, healed, loggedOutcome }: Run): boolean {
  return loggedOutcome === "failed" || (invocation !== undefined && invocation.exitStatus !== 0 && !healed);
}

/** A finding for a build that was stopped, or that failed with nothing to explain it. */
export function unexplainedFailure(run: Run, isExplained: boolean): Failure | undefined {
  const { invocation, excerpt = [], unfinished = [] } = run;
  const stoppedBy = invocation?.stoppedBy;
  if (!stoppedBy && ((isExplained && !run.unexplained) || !commandFailed(run))) return undefined;
  const module = run.modules.find(({ path }) => path === ".") ?? run.modules[0];
  const failureKind = stoppedBy === "max-time" ? "timeout" : "build";
  const part = stoppedBy ? undefined : run.unexplained;
  const what = {
    "max-time": "the command was stopped at --max-time",
    interrupt: "the command was interrupted",
    none: part
      ? `${part.name} failed`
      : invocation?.exitStatus
        ? `the command exited with status ${invocation.exitStatus}`
        : "the build failed",
  }[stoppedBy ?? "none"];
  const [running, another] = unfinished;
  const printed = excerpt.length > 0 ? `:\n${fitExcerpt(excerpt).join(" |\n")}` : " and printed nothing";
  return {
    module: module?.name ?? "root",
    modulePath: module?.path ?? ".",
    reportPath: "",
    reportKind: "command",
    sourceReportFormat: "console-log",
    confidence: "low",
    confidenceReasons: [
      stoppedBy
        ? "the command did not run to its end"
        : "no report explains the failure; the message is an excerpt of the output",
    ],
    scope: "build",
    testClass: running?.ref.testClass ?? "",
    testName: running?.ref.name ?? "",
    failureKind,
    message: running ? `${what} while running ${listRunning(unfinished)}` : what + printed,
    trace: running?.trace,
    location: running && placeOf(running),
    output: running?.output ?? excerpt.join("\n"),
    // Of several tests at work, any may be the one that hangs.
    reproduce: (!another && running?.reproduce) || (part?.command ?? wholeCommand(run)),
    step:
      run.steps?.length === 1 && !part
        ? run.steps[0]
        : run.steps?.find(({ result }) => stoppedBy && result === "unknown"),
    ref: running?.ref,
    // No run has this check, so a pass of the shortened command proves no fix.
    check: run.rerun && "left out",
    idWords: ["command", failureKind === "timeout" ? "timeout" : "failed"],
    identity: [stoppedBy ?? part?.name ?? ""],
  };
}

/** Whole lines, so that a long first one does not push the others out of the message. */
function fitExcerpt(lines: string[]): string[] {
  return lines.toSorted((a, b) => Number(a.length > 250) - Number(b.length > 250));
}
