// Whether a script ran all of its steps, and whether the steps that failed are all that made it fail.
import type { Call, Part } from "../model/script.js";
import { quoteCommand } from "../shell/posix.js";
import { truncate } from "../text/clean.js";
import { unique } from "../text/order.js";
import type { Script } from "./calls.js";

export interface Accounting {
  /** A failure kept this from running. */
  skipped?: string;
  /** The script says that these parts failed, and no step in them did. */
  unexplained: Part[];
  /** Why more may have failed, or not have run, than was seen. */
  doubt?: string;
}

/** How make, npm, Turborepo and tox say that a part has failed. */
const FAILURE_LINE = /^(?:g?make(?:\[\d+\])?: \*\*\* |npm (?:error|ERR!) +(?:at )?location|\s*Failed: |\s+\S+: FAIL )/;
const MOST_LINES = 1000;

export function createFailureLines(): { add(line: string): void; lines: string[] } {
  const lines: string[] = [];
  return {
    lines,
    add(line) {
      if (lines.length < MOST_LINES && FAILURE_LINE.test(line)) lines.push(`${truncate(line, 4000)}\n`);
    },
  };
}

/** `steps` has the call of each step, if that is known. */
export function accountFor(
  { calls, isTool }: Script,
  steps: { call?: Call; hasFailed: boolean }[],
  failureLines: string[],
): Accounting {
  const ran = new Set(steps.map(({ call }) => call));
  const failed = steps.filter(({ hasFailed }) => hasFailed).map(({ call }) => call);
  const isSaidToFail = ({ failureLine: said }: Part): boolean =>
    said !== undefined && failureLines.some((line) => line.includes(said.printer) && line.includes(said.text));
  const failedParts = unique(calls.flatMap(({ within }) => within)).filter(isSaidToFail);
  // A program that named one failure would have named the others.
  const printers = new Set(failedParts.map(({ failureLine }) => failureLine?.printer));
  const hasPassed = (call: Call): boolean =>
    steps.some((step) => step.call?.needs.includes(call)) ||
    call.within.some((part) => printers.has(part.failureLine?.printer) && !isSaidToFail(part));

  const skipped = calls.find(
    (it) => !ran.has(it) && it.argv.length > 0 && it.needs.some((need) => failed.includes(need)),
  );
  const unseen = calls.find(
    (it) => !ran.has(it) && (it.argv.length === 0 || isTool(it) || it.isHeeded) && (isTool(it) || !hasPassed(it)),
  );
  const holdsFailure = (part: Part): boolean =>
    calls.some(
      ({ within }, at) =>
        within.includes(part) && (failed.includes(calls[at]) || within.findLast(isSaidToFail) !== part),
    );
  const isOpaque = failed.includes(undefined) || unseen?.argv.length === 0;
  return {
    skipped: skipped && nameOf(skipped),
    unexplained: failed.includes(undefined) ? [] : failedParts.filter((part) => !holdsFailure(part)),
    doubt: isOpaque
      ? "the script may have stopped early, or failed for more than this"
      : unseen && `nothing shows that ${nameOf(unseen)} ran and passed`,
  };
}

function nameOf({ argv, cwd }: Call): string {
  return `\`${truncate(quoteCommand({ argv }), 80)}\`${cwd ? ` in ${cwd}` : ""}`;
}
