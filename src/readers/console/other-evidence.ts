// Output that tells of a failure which no finding holds. One step's finding must not hide another's trouble.
import type { Failure } from "../../model/run.js";
import { rankOutput } from "./rank/rank.js";
import { scoreLines } from "./rank/score.js";
import { STRONG } from "./rank/signs.js";

const SIZE = 0.4;
const MOST_COMPARED = 200;
const MOST_SAID = 20_000;

export function otherEvidence(unclaimed: string[], failures: Failure[]): string[] {
  const said = failures
    .slice(0, MOST_COMPARED)
    .map(({ testName, message, trace, output, evidence }) =>
      lettersOf([testName, message, trace, output, evidence].join().slice(0, MOST_SAID)),
    )
    .join();
  const lines = scoreLines(unclaimed);
  const isSaid = new Map<string, boolean>();
  for (const line of lines) {
    if (line.weight < STRONG) continue;
    const known = isSaid.get(line.body) ?? (isSaid.size < MOST_COMPARED * 10 && said.includes(lettersOf(line.body)));
    isSaid.set(line.body, known);
    if (known) Object.assign(line, { kind: "routine", weight: 0, score: 0 });
  }
  return rankOutput(lines, { size: SIZE, onlySure: true }).evidence;
}

function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+/gu, "");
}
