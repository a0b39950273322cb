import type { Assertion } from "../model/report.js";
import { sliceWhole, truncate } from "./clean.js";

export function firstDifference(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at += 1;
  return at;
}

/** Cuts both sides to at most `limit` characters each, so that their first difference stays in view. */
export function aroundDifference({ left, right }: Assertion, limit: number): Assertion {
  if (left.length <= limit && right.length <= limit) return { left, right };
  const at = left === right ? 0 : firstDifference(left, right);
  const start = at < limit / 2 ? 0 : at - Math.floor(limit / 4);
  const cut = (side: string): string =>
    truncate(start > 0 ? `…${sliceWhole(side, start, start + limit + 1)}` : side, limit);
  return { left: cut(left), right: cut(right) };
}

/**
 * Cuts the middle out of a long text. `tailShare` of the limit goes to the end, which often has the cause or its place.
 */
export function bothEnds(text: string, limit: number, tailShare = 0.4): string {
  if (text.length <= limit) return text;
  const tail = sliceWhole(text, text.length - Math.floor(limit * tailShare), text.length);
  return truncate(text, limit - tail.length) + tail;
}
