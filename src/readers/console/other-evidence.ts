// Chooses evidence to show beside findings: the important output that they do not already contain.
import type { Failure } from "../../model/run.js";
import { rankOutput } from "./rank/rank.js";
import { scoreLines } from "./rank/score.js";
import { STRONG } from "./rank/signs.js";

const SIZES = { other: 0.4, printed: 0.6 };
const MOST_FAILURES = 200;
const MOST_LINES_COMPARED = 2000;
const MOST_COMPARED = 20_000;
/** A summary shows the messages of this many failures. */
const MOST_SHOWN = 9;
const MOST_STEPS = 3;

/** Blocks about a failure that no finding covers, so that one step's finding does not hide another's failure. */
export function otherEvidence(unclaimed: string[], failures: Failure[]): string[] {
  const covered = coveredLetters(failures.slice(0, MOST_FAILURES), ({ trace, output }) => [trace, output]);
  const lines = scoreLines(unclaimed);
  const isCovered = new Map<string, boolean>();
  for (const line of lines) {
    if (line.weight < STRONG) continue;
    const known =
      isCovered.get(line.body) ?? (isCovered.size < MOST_LINES_COMPARED && covered.includes(lettersOf(line.body)));
    isCovered.set(line.body, known);
    if (known) Object.assign(line, { kind: "routine", weight: 0, score: 0 });
  }
  return rankOutput(lines, { size: SIZES.other, onlySure: true }).evidence;
}

/** The passages that these steps' findings were read from, unless the findings already say all of it. */
export function printedEvidence(steps: string[][], failures: Failure[]): string[] {
  const covered = coveredLetters(failures.slice(0, MOST_SHOWN));
  const messages = failures
    .slice(0, MOST_SHOWN)
    .map(({ message }) => lettersOf(message))
    .filter(Boolean);
  const isNew = (letters: string): boolean =>
    !covered.includes(letters) && !messages.some((it) => letters.includes(it));
  const shown = steps.slice(0, MOST_STEPS);
  return shown
    .map(
      (lines) =>
        rankOutput(scoreLines(lines), { size: SIZES.printed / Math.sqrt(shown.length), fills: false }).evidence,
    )
    .filter((evidence) => evidence.map(lettersOf).filter(isNew).length > 1)
    .flatMap((evidence, at) => (at > 0 ? ["…", ...evidence] : evidence));
}

function coveredLetters(failures: Failure[], more = (_: Failure): unknown[] => []): string {
  return failures
    .map((it) =>
      lettersOf(
        [it.testClass, it.testName, it.failureType, it.message, it.evidence, ...more(it)]
          .join()
          .slice(0, MOST_COMPARED),
      ),
    )
    .join();
}

function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+/gu, "");
}
