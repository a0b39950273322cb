import { isReal, type Run, type Unread } from "../model/run.js";
import type { Unclaimed } from "../readers/console/output.js";

/**
 * Guesses failures and evidence from output that no reader knows. `mayHideMore`: the findings may not be all that
 * failed.
 */
export function unreadOf(
  run: Run,
  unclaimed: Unclaimed,
  { mayHideMore, isInProject = false }: { mayHideMore: boolean; isInProject?: boolean },
): Pick<Run, "unread" | "evidence"> {
  const failedSteps = unclaimed.failedSteps();
  const isExplained = run.failures.some(isReal);
  const needsGuess = (!isExplained && failedSteps.length === 0) || run.unexplained || run.invocation?.stoppedBy;
  // Without the sources, only the output shows the code and the values around a failure.
  const hasSources = isInProject || run.failures.some(({ location }) => location);
  const beside = hasSources ? unclaimed.evidenceBeside : unclaimed.asPrinted;
  const evidence = mayHideMore && isExplained && !needsGuess ? beside(run.failures) : [];
  const guesses = (): Unread[] =>
    run.unexplained?.map((part) => ({ ...unclaimed.guess(part.failureLine), part })) ?? [unclaimed.guess()];
  return {
    unread: needsGuess ? [...failedSteps, ...guesses()] : failedSteps,
    evidence: evidence.length > 0 ? evidence : run.evidence,
  };
}
