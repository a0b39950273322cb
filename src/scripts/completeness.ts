// Decides whether a script ran all of its steps, and whether the failed steps fully explain its failure.

import type { Call, Part } from "../model/script.js";
import { quoteCommand } from "../shell/posix.js";
import { truncate } from "../text/clean.js";
import { unique } from "../text/order.js";
import { startsWithAny } from "../text/patterns.js";
import type { Script } from "./calls.js";

export interface Completeness {
  /** The call that a failure kept from running. */
  skipped?: string;
  /** The script says that these parts failed, but no step in them did. */
  unexplained: Part[];
  /** Why there may be failures or skipped steps that were not seen. */
  uncertainty?: string;
}

/** How a program that runs several parts says that one has failed. */
const FAILURE_LINE = startsWithAny([
  /g?make(?:\[\d+\])?: \*\*\* /, // make: *** [Makefile:2: test] Error 1
  /npm (?:error|ERR!) +(?:at )?location/, // npm error location /src/packages/web
  /\s*Failed: /, // Turborepo: Failed:    web#test
  /\s+\S+: FAIL /, // tox:   py312: FAIL code 1
]);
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
export function checkCompleteness(
  { calls, isTool }: Script,
  steps: { call?: Call; hasFailed: boolean }[],
  failureLines: string[],
): Completeness {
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
    (it) => !ran.has(it) && (it.argv.length === 0 || isTool(it) || it.canFailCommand) && (isTool(it) || !hasPassed(it)),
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
    uncertainty: isOpaque
      ? "the script may have stopped early, or failed for more than this"
      : unseen && `nothing shows that ${nameOf(unseen)} ran and passed`,
  };
}

function nameOf({ argv, cwd }: Call): string {
  return `\`${truncate(quoteCommand({ argv }), 80)}\`${cwd ? ` in ${cwd}` : ""}`;
}
