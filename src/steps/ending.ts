// How a whole command ended, given its steps, its script and its exit status.
import type { KnownDiagnostic } from "../model/diagnostics.js";
import type { Step } from "../model/report.js";
import { abnormalEnd, type End, type Run } from "../model/run.js";
import type { Call } from "../model/script.js";
import type { Unclaimed } from "../readers/console/output.js";
import { checkCompleteness } from "../scripts/completeness.js";
import type { Invocation } from "./fold.js";
import { unreadOf } from "./unread.js";

const STOPS_EARLY = /^--?(?:bail|fail-?fast|exitfirst|max-?fail(?:ures)?|stop-on-[\w-]+)(?:=(?!0$|false$)|$)/;

export interface Ending extends Invocation {
  /** Each step's call in the script. */
  calls: Map<Step, Call | undefined>;
  unclaimed: Unclaimed;
  /** The lines in which make and similar tools say what failed. */
  failureLines: string[];
  /** `--reports` names what a whole build writes, so a baseline can show that the build was complete. */
  hasNamedReports: boolean;
}

export function withEnding(run: Run, ending: Ending): Run {
  const { command, execution, script, calls, unclaimed, failureLines } = ending;
  const { exitStatus, stoppedBy } = run.invocation ?? execution;
  const overlooked = new Set(
    run.failures.flatMap(({ advisory, step }) => (advisory && exitStatus === 0 ? [step] : [])),
  );
  for (const { advisory, step } of run.failures) if (!advisory) overlooked.delete(step);
  const failed = [...calls.keys()].filter((step) => step.result === "failed" && !overlooked.has(step));
  const steps = [...calls].map(([step, call]) => ({ call, hasFailed: failed.includes(step) }));
  const completeness = checkCompleteness(script, steps, failureLines);
  const { skipped, uncertainty } = failed.length > 0 ? completeness : {};
  // If only one part failed and no step did, that is the command's own failure.
  const unexplained = failed.length > 0 || completeness.unexplained.length > 1 ? completeness.unexplained : [];
  const silent = failed.find((step) => !run.failures.some((it) => it.step === step) && !stoppedBy);
  const isDirect = script.isOneTool && calls.size > 0;

  const diagnostics: KnownDiagnostic[] = [];
  if (uncertainty && !skipped && unexplained.length === 0 && !ending.hasNamedReports)
    diagnostics.push({ code: "unproved_end", message: uncertainty });
  const summary = !isDirect && run.failures.length === 0 && unclaimed.failureSummary;
  const hidden = silent ? `${silent.tool} did not` : summary && `its output says: ${summary}`;
  if (exitStatus === 0 && hidden && !run.diagnostics.some(({ code }) => code === "failures_in_log"))
    diagnostics.push({ code: "failures_in_log", message: `the command exited with 0, but ${hidden}` });

  const stopFlag = exitStatus !== 0 && calls.size === 0 && command.argv.find((word) => STOPS_EARLY.test(word));
  const reason = [
    // A kill or a crash is a better reason than whatever the tool had time to say.
    stoppedBy ? "the command was stopped" : abnormalEnd(exitStatus),
    run.end.state === "cut_short" && run.end.reason,
    skipped && `the failure kept ${skipped} from running`,
    stopFlag && `${stopFlag} stops at a failure; leave it out`,
  ].find(Boolean);
  const end: End = reason ? { state: "cut_short", reason } : uncertainty ? { state: "unknown" } : run.end;
  const parts =
    unexplained.length > 0 ? unexplained : silent && [{ name: silent.tool, command: silent.detail?.command }];
  const ended = {
    ...run,
    end,
    invocation: run.invocation ?? { ...execution, command },
    diagnostics: [...run.diagnostics, ...diagnostics],
    unexplained: exitStatus === 0 || isDirect || stoppedBy ? undefined : parts,
    isAccountedFor: failed.length > 0 && !skipped && !uncertainty && unexplained.length === 0,
  };
  if (exitStatus === 0 && !stoppedBy && diagnostics.length === 0) return ended;
  return { ...ended, ...unreadOf(ended, unclaimed, { mayHideMore: !isDirect && !ended.isAccountedFor }) };
}
