import type { Location } from "../model/report.js";
import type { UnfinishedTest } from "../model/run.js";
import { labelOf } from "../model/tests.js";
import { listSome } from "../text/clean.js";

const NAMES_LISTED = 5;

/** Where the test stood, or else where it starts. */
export function placeOf({ location, ref: { file, line } }: UnfinishedTest): Location | undefined {
  return location ?? (file && line ? { file, line } : undefined);
}

export function listRunning(unfinished: UnfinishedTest[]): string {
  return listSome(
    unfinished.map(({ ref }) => labelOf(ref)),
    NAMES_LISTED,
  );
}
