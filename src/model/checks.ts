// The checks of a pull request.
import type { CheckRun, ProviderContext } from "./provider.js";

export function failedChecks({ checkRuns }: ProviderContext): CheckRun[] {
  return (checkRuns?.runs ?? []).filter(({ conclusion }) => conclusion === "failure" || conclusion === "timed_out");
}
