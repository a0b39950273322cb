// The note that a test's command has not been seen to fail by itself.
import type { Report } from "../model/report.js";

export const UNTRIED = "Commands not yet tried; `whyfail repro ID` tries one";

/**
 * A test may fail only after others, and then its own command passes. A retry of a single test has already tried that.
 */
export function hasUntriedCommands({ run, summary: { tests }, findings, detail: { retry } }: Report): boolean {
  if (!run || tests.total - tests.skipped < 2 || (retry?.ran && retry.retried === 1)) return false;
  return findings.some(
    ({ detail, filtered, reproduceCommand }) =>
      !filtered && detail.scope === "test" && !detail.followOn && reproduceCommand !== run.command && reproduceCommand,
  );
}
