// Evidence beside findings: what they leave unsaid of the output.
import type { Failure } from "../../model/run.js";
import { rankOutput } from "./rank/rank.js";
import { scoreLines } from "./rank/score.js";
import { STRONG } from "./rank/signs.js";

const SIZES = { other: 0.4, printed: 0.6 };
const MOST_FAILURES = 200;
const MOST_LINES_COMPARED = 2000;
const MOST_SAID = 20_000;
/** Of so many failures a summary shows the words. */
const MOST_SHOWN = 9;
const MOST_STEPS = 3;

/** Blocks that tell of a failure which no finding holds. One step's finding must not hide another's trouble. */
export function otherEvidence(unclaimed: string[], failures: Failure[]): string[] {
  const said = wordsOf(failures.slice(0, MOST_FAILURES), ({ trace, output }) => [trace, output]);
  const lines = scoreLines(unclaimed);
  const isSaid = new Map<string, boolean>();
  for (const line of lines) {
    if (line.weight < STRONG) continue;
    const known = isSaid.get(line.body) ?? (isSaid.size < MOST_LINES_COMPARED && said.includes(lettersOf(line.body)));
    isSaid.set(line.body, known);
    if (known) Object.assign(line, { kind: "routine", weight: 0, score: 0 });
  }
  return rankOutput(lines, { size: SIZES.other, onlySure: true }).evidence;
}

/** The passages of some steps that their findings were read from, unless the findings say all of it. */
export function printedEvidence(steps: string[][], failures: Failure[]): string[] {
  const said = wordsOf(failures.slice(0, MOST_SHOWN));
  const messages = failures
    .slice(0, MOST_SHOWN)
    .map(({ message }) => lettersOf(message))
    .filter(Boolean);
  const isNews = (letters: string): boolean => !said.includes(letters) && !messages.some((it) => letters.includes(it));
  const shown = steps.slice(0, MOST_STEPS);
  return shown
    .map(
      (lines) =>
        rankOutput(scoreLines(lines), { size: SIZES.printed / Math.sqrt(shown.length), fills: false }).evidence,
    )
    .filter((evidence) => evidence.map(lettersOf).filter(isNews).length > 1)
    .flatMap((evidence, at) => (at > 0 ? ["…", ...evidence] : evidence));
}

function wordsOf(failures: Failure[], more = (_: Failure): unknown[] => []): string {
  return failures
    .map((it) =>
      lettersOf(
        [it.testClass, it.testName, it.failureType, it.message, it.evidence, ...more(it)].join().slice(0, MOST_SAID),
      ),
    )
    .join();
}

function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+/gu, "");
}
