import type { Location } from "../model/report.js";
import type { UnfinishedTest } from "../model/run.js";

const NAMES_LISTED = 5;

/** Where it stood, or else where it starts. */
export function placeOf({ location, ref: { file, line } }: UnfinishedTest): Location | undefined {
  return location ?? (file && line ? { file, line } : undefined);
}

function labelOf({ ref }: UnfinishedTest): string {
  return [ref.testClass, ref.name].filter(Boolean).join("#") || (ref.file ?? "a test");
}

export function listRunning(unfinished: UnfinishedTest[]): string {
  const more = unfinished.length > NAMES_LISTED ? ` and ${unfinished.length - NAMES_LISTED} more` : "";
  return unfinished.slice(0, NAMES_LISTED).map(labelOf).join(", ") + more;
}
