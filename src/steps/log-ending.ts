// How a logged build ended. A pass needs the CI job to say so, or if there is no job, each of the tools.
import type { KnownDiagnostic } from "../model/diagnostics.js";
import { type Failure, isReal, type Run } from "../model/run.js";
import { labelOf } from "../model/tests.js";
import { endsInFailure, endsInTrouble } from "../readers/console/last-lines.js";
import type { Unclaimed } from "../readers/console/output.js";
import type { LogText } from "../readers/console/read-log.js";
import { MAX_LINE_LENGTH } from "../system/lines.js";
import { plural } from "../text/clean.js";
import { headline } from "../text/headline.js";
import { unreadOf } from "./unread.js";

export interface LogEnding extends LogText {
  name: string;
  /** The job's result according to the CI service. */
  outcome?: "passed" | "failed";
  unclaimed: Unclaimed;
  /** The log is being read in the project that it was built from. */
  isInProject: boolean;
}

type Verdict = Pick<Run, "loggedOutcome"> & { uncertainty?: KnownDiagnostic };

const MOST_LISTED = 20;
const SKIPPED = {
  harmless: {
    code: "long_log",
    message:
      "the log is very long: lines far from any sign of failure were passed over, and their tests are not counted",
  },
  any: {
    code: "unread_log",
    message: "the log is very long and full of failures: many in its middle were passed over",
  },
} satisfies Record<string, KnownDiagnostic>;
const CUT_OFF = "the log ends before the job did";

export function withLogEnding(given: Run, ending: LogEnding): Run {
  const { name, cutLines, damage, unclaimed } = ending;
  const { job } = unclaimed;
  const jobOutcome = ending.outcome ?? job.outcome;
  // The job passed despite these failures, so a later step made up for them or they were intended.
  const overlooked = jobOutcome === "passed" ? given.failures.filter(isReal) : [];
  const run = overlooked.length > 0 ? { ...given, failures: given.failures.filter((it) => !isReal(it)) } : given;
  const { loggedOutcome, uncertainty } =
    job.isMarked || ending.outcome ? verdictOfJob(jobOutcome, overlooked, unclaimed) : verdictOfTools(run, ending);
  const notes: KnownDiagnostic[] = [];
  if (uncertainty && !run.failures.some(isReal)) notes.push(uncertainty);
  if (damage)
    notes.push({ code: "unreadable_log", message: `${name} is damaged, and was read up to there: ${damage}` });
  if (cutLines > 0)
    notes.push({
      code: "long_lines",
      message: `${name} has ${plural(cutLines, "line")} cut at ${MAX_LINE_LENGTH} characters`,
    });
  if (ending.skipped) notes.push(SKIPPED[ending.skipped]);
  const isCutOff = job.isMarked && !job.outcome && run.end.state !== "cut_short";
  const unread =
    loggedOutcome === "passed" && !uncertainty
      ? {}
      : unreadOf(run, unclaimed, { mayHideMore: true, isInProject: ending.isInProject });
  const failedTests = overlooked.filter(isOfTest).slice(0, MOST_LISTED).map(describeTest);
  return {
    ...run,
    ...(failedTests.length > 0 ? { evidence: failedTests } : unread),
    loggedOutcome,
    end: isCutOff ? { state: "cut_short", reason: CUT_OFF } : endOfJob(run, job.isMarked, loggedOutcome),
    diagnostics: [...run.diagnostics, ...notes],
  };
}

function isOfTest({ scope }: Failure): boolean {
  return scope !== "build";
}

function describeTest(failure: Failure): string {
  return `${labelOf({ ...failure, name: failure.testName })} failed: ${headline(failure.message, undefined, 200)}`;
}

function verdictOfJob(outcome: Unclaimed["job"]["outcome"], overlooked: Failure[], unclaimed: Unclaimed): Verdict {
  if (outcome === "failed" || (!outcome && endsInFailure(unclaimed.lastLines))) return { loggedOutcome: "failed" };
  const incomplete = (message: string): Verdict => ({ uncertainty: { code: "incomplete_log", message } });
  if (!outcome) return incomplete(CUT_OFF);
  if (outcome === "unknown") return incomplete("the log does not show how each of the job's steps ended");
  const tests = overlooked.filter(isOfTest).length;
  const hidden = tests > 0 ? plural(tests, "failed test") : unclaimed.failureSummary;
  const message = `the job passed, but its log has: ${hidden}`;
  return { loggedOutcome: "passed", uncertainty: hidden ? { code: "failures_in_log", message } : undefined };
}

function verdictOfTools({ steps = [], loggedOutcome, diagnostics }: Run, { isBlank, unclaimed }: LogEnding): Verdict {
  const hasFailed = loggedOutcome === "failed" || steps.some(({ result }) => result === "failed");
  if (unclaimed.failureSummary || endsInFailure(unclaimed.lastLines)) return { loggedOutcome: "failed" };
  // Tests may fail in a build that says it passed.
  if (hasFailed) return { loggedOutcome: loggedOutcome ?? "failed" };
  if (isBlank || diagnostics.some(({ code }) => code === "unreadable_log")) return {};
  const hasPassed = steps.length > 0 && steps.every(({ result }) => result === "passed");
  const isTroubled = hasPassed && endsInTrouble(unclaimed.lastLines);
  if (hasPassed && !isTroubled) return { loggedOutcome: "passed" };
  const message = isTroubled
    ? `${steps.at(-1)?.tool} passed, but the log goes on with errors`
    : "the log shows neither the build's success nor its failure";
  return { uncertainty: { code: "incomplete_log", message } };
}

/** A job that fails skips its later steps, and its log does not name them. */
function endOfJob({ end }: Run, isJob: boolean, outcome: Run["loggedOutcome"]): Run["end"] {
  if (!isJob) return end;
  if (outcome === "passed") return { state: "finished" };
  return end.state === "cut_short" ? end : { state: "unknown" };
}
