import { isReal, type Run, type Unread } from "../model/run.js";
import type { Unclaimed } from "../readers/console/output.js";

/** What the output adds to a build that did not pass. `mayHideMore`: its findings may not be all that went wrong. */
export function unreadOf(
  run: Run,
  unclaimed: Unclaimed,
  { mayHideMore, isAtHome = false }: { mayHideMore: boolean; isAtHome?: boolean },
): Pick<Run, "unread" | "evidence"> {
  const failedSteps = unclaimed.failedSteps();
  const isExplained = run.failures.some(isReal);
  const needsGuess = (!isExplained && failedSteps.length === 0) || run.unexplained || run.invocation?.stoppedBy;
  // Without the sources, the output's own lines are all that shows the code and the values around a failure.
  const hasSources = isAtHome || run.failures.some(({ location }) => location);
  const beside = hasSources ? unclaimed.evidenceBeside : unclaimed.asPrinted;
  const evidence = mayHideMore && isExplained && !needsGuess ? beside(run.failures) : [];
  const guesses = (): Unread[] =>
    run.unexplained?.map((part) => ({ ...unclaimed.guess(part.failureLine), part })) ?? [unclaimed.guess()];
  return {
    unread: needsGuess ? [...failedSteps, ...guesses()] : failedSteps,
    evidence: evidence.length > 0 ? evidence : run.evidence,
  };
}
