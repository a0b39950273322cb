import type { Location } from "../model/report.js";
import type { UnfinishedTest } from "../model/run.js";
import { labelOf } from "../model/tests.js";

const NAMES_LISTED = 5;

/** Where it stood, or else where it starts. */
export function placeOf({ location, ref: { file, line } }: UnfinishedTest): Location | undefined {
  return location ?? (file && line ? { file, line } : undefined);
}

export function listRunning(unfinished: UnfinishedTest[]): string {
  const more = unfinished.length > NAMES_LISTED ? ` and ${unfinished.length - NAMES_LISTED} more` : "";
  return (
    unfinished
      .slice(0, NAMES_LISTED)
      .map(({ ref }) => labelOf(ref))
      .join(", ") + more
  );
}
