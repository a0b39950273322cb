import type { TestResult } from "../model/report.js";
import { cleanText } from "../text/clean.js";
import { memoize } from "../text/memoize.js";
import { createSharedEnds } from "../text/shared-end.js";
import { quoteCommand } from "../text/shell.js";
import type { Sanitizer } from "./finding.js";
import { type Redact, redactCommand } from "./redact.js";
import { rewriteTest } from "./rewrite.js";

/** Without `redact`, it only removes control characters. */
export function createSanitizer(redact: Redact | undefined): Sanitizer {
  // Cleaning comes first, since a colour code may stand in the middle of a secret.
  const text = redact ? (raw: string): string => redact(cleanText(raw)) : cleanText;
  const sharedEnd = createSharedEnds();
  const isFit = (raw: string): boolean => text(raw) === raw;
  const isFitEnd = memoize(isFit);
  return {
    text,
    trace(raw) {
      const end = sharedEnd(raw);
      return end !== "" && isFitEnd(end) && isFit(raw.slice(0, -end.length)) ? raw : text(raw);
    },
    command: memoize((words: string[]) => quoteCommand(redact ? redactCommand(words, redact) : words)),
    // One result for one test, so that a finding and the list of tests share it.
    test: memoize((test: TestResult) => rewriteTest(test, text)),
  };
}
