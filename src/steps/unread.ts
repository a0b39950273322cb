import type { Run } from "../model/run.js";
import type { Unclaimed } from "../readers/console/output.js";

/** What the output that no reader claimed adds to a build that did not pass. `mayHideMore`: its findings may not be all. */
export function unreadOf(run: Run, unclaimed: Unclaimed, mayHideMore: boolean): Pick<Run, "unread" | "evidence"> {
  const failedSteps = unclaimed.failedSteps();
  const isExplained = run.failures.some(({ advisory, flaky, test }) => !advisory && !flaky && test?.state !== "flaky");
  const needsGuess = (!isExplained && failedSteps.length === 0) || run.unexplained || run.invocation?.stoppedBy;
  const evidence = mayHideMore && isExplained && !needsGuess ? unclaimed.evidenceBeside(run.failures) : [];
  return {
    unread: needsGuess ? [...failedSteps, unclaimed.guess()] : failedSteps,
    evidence: evidence.length > 0 ? evidence : run.evidence,
  };
}
