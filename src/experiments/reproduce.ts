// Runs a finding's own command for `repro`, and then wider commands if the outcome proves nothing.
import type { Command } from "../model/command.js";
import type { Finding, Report } from "../model/report.js";
import { SECRET } from "../redaction/redact.js";
import { quoteCommand } from "../shell/posix.js";
import { maskVolatile } from "../text/volatile.js";
import { type Judgement, judgeReproduction, passedUnnamed } from "./judge.js";

const OF_TESTS = ["failure", "error", "crash", "timeout"];
/** How often a test must pass when no file has changed, since it may be flaky. */
const UNCHANGED_RUNS = 4;

export interface Attempt extends Judgement {
  finding: Finding;
  /** The report of the run that decided the outcome. */
  report: Report;
  /** Set if the test passed alone: whether it was then tried among the other tests. */
  amongOthers?: "tried" | "untried";
  /** The finding's own command brought back this very failure. */
  failsAlone?: boolean;
  /** Set if no file has changed: how often the test passed. */
  passesUnchanged?: number;
}

export interface Trial {
  finding: Finding;
  /** The finding's own command. */
  command: Command;
  /** A command that runs the test after all the tests that ran before it. */
  suiteCommand(): Command;
  /** The user's script, if running it again does no harm. */
  script?: Command;
  earlier: Report;
  /** The finding's own command has been seen to bring this failure back. */
  isKnownToFail: boolean;
  /** Do not check a pass among the other tests. */
  alone: boolean;
  /** Whether a file has changed since the finding was seen. */
  hasChanged(): Promise<boolean>;
  /** Runs a command, and keeps every test. */
  build(command: Command): Promise<Report>;
  onNotice(text: string): void;
}

export async function tryAgain(trial: Trial): Promise<Attempt> {
  const { finding, earlier } = trial;
  let last = trial.command;
  const attempt = async (command: Command): Promise<Attempt> => {
    last = command;
    const report = await trial.build(command);
    return { ...judgeReproduction(finding, earlier, report), finding, report };
  };
  const decided = await widen(trial, attempt);
  if (decided.outcome !== "fixed" || (await trial.hasChanged())) return decided;
  const runs = finding.detail.scope === "build" && !finding.detail.ref ? 1 : UNCHANGED_RUNS;
  if (runs > 1) trial.onNotice("It passes, but no file has changed. Running it a few more times.");
  for (let passes = 1; passes < runs; passes += 1) {
    const next = await attempt(last);
    if (next.outcome !== "fixed") return { ...next, passesUnchanged: passes };
  }
  return { ...decided, passesUnchanged: runs };
}

/**
 * A pass counts only with a command that is known to fail, since a test that another one pollutes passes alone. A
 * different failure does not count either, since a test that needs an earlier one always fails alone.
 */
async function widen(trial: Trial, attempt: (command: Command) => Promise<Attempt>): Promise<Attempt> {
  const { finding, earlier, script } = trial;
  const first = await attempt(trial.command);
  if (first.recurrences.some((it) => first.report.findings.includes(it) && isSameWay(it, finding)))
    return { ...first, failsAlone: true };
  // A console does not name the tests that passed, so only the whole command's counts can show that this one did.
  const isUnnamed = passedUnnamed(first.report);
  const hasPassed = first.outcome === "fixed" || isUnnamed;
  const isStopped = first.report.findings.some((it) => it.reportKind === "command" && it.failureKind === "timeout");
  if ((trial.isKnownToFail && !isUnnamed) || isStopped || finding.reproduceCommand === earlier.run?.command)
    return first;
  // The script may set up more than whyfail can see.
  const lacksSetUp = first.outcome === "not_reached" && first.report.result === "failed";
  const failsOtherwise = first.recurrences.some((it) => first.report.findings.includes(it));
  const isOfTest = OF_TESTS.includes(finding.failureKind) && (hasPassed || failsOtherwise);
  const wider = lacksSetUp || (isUnnamed && script) ? script : isOfTest ? trial.suiteCommand() : undefined;
  const line = wider && quoteCommand(wider);
  if (!wider || line === finding.reproduceCommand) return first;
  if (trial.alone) return hasPassed ? { ...first, amongOthers: "untried" } : first;
  if (line?.includes(SECRET)) return hasPassed ? { ...first, outcome: "not_reached", amongOthers: "untried" } : first;
  trial.onNotice(
    `${hasPassed ? "It passes alone" : "Alone it fails in another way"}. Checking it among the tests that ran before it: ${line}`,
  );
  return { ...(await attempt(wider)), amongOthers: hasPassed ? "tried" : undefined };
}

function isSameWay(a: Finding, b: Finding): boolean {
  const summaryOf = ({ failureType, message = "", assertion }: Finding, isWhole: boolean): string =>
    isWhole ? `${failureType} ${maskVolatile(message)}` : `${assertion?.left} ${assertion?.right}`;
  // A console and a probe give different messages for one failure, so only the compared values are used.
  const isOneSource = a.sourceReportFormat === b.sourceReportFormat;
  return (
    summaryOf(a, isOneSource) === summaryOf(b, isOneSource) || (!isOneSource && a.location?.line === b.location?.line)
  );
}
