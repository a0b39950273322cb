import type { Position } from "../../../languages/printed-error.js";
import type { OutputLine } from "../kept-output.js";

/** How surely a line is the cause. */
export const RANK = { none: 0, hint: 1, failing: 2, reason: 3, error: 4, thrown: 5, located: 6 } as const;

export interface RankedLine extends OutputLine {
  rank: number;
  isNoise: boolean;
  /** The places that it, or its trace, names: the nearest first. */
  positions?: Position[];
  rootCause?: string;
}
