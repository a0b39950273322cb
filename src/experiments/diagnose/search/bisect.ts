// Bisection that tries the likely revisions first, and gets past those that cannot be run.
import type { Outcome } from "../../../model/diagnosis.js";
import type { Weighted } from "../model.js";
import { splitAt, triesFor, weightOf } from "./split.js";

/** Tries the revision at a place in a line. `left` estimates the tries to come. */
export type TryAt = (place: number, left: number) => Promise<Outcome>;

export interface Boundary {
  /** The newest place that passes, if one was found. */
  good?: number;
  /** The oldest place after it that fails. None of those between the two is known to do either. */
  bad: number;
  /** The oldest place that was tried. */
  oldest: number;
}

/** Two places, and untried ones between them. */
type Gap = [from: number, to: number];

/** How many revisions to try between two that cannot be run. Most of those cannot be run either. */
const MOST_BLIND_TRIES = 4;

/**
 * Finds where a line of revisions began to fail. Place 0 is the newest, and fails. Each of `probablyGood` is taken to
 * pass until the search arrives there. `onLikely` hears of the last suspect left, which may be before it is tried.
 */
export async function bisect(
  line: Weighted[],
  probablyGood: number[],
  attempt: TryAt,
  onLikely?: (place: number, hasPassed: boolean) => Promise<void>,
): Promise<Boundary> {
  const found: Boundary = { bad: 0, oldest: 0 };
  const tried = new Set([0]);
  const suspectsIn = ([from, to]: Gap) =>
    line.slice(from, to).flatMap((it, at) => (weightOf(it) > 0 ? [{ place: from + at, weight: weightOf(it) }] : []));
  let blindTries = 0;

  const probe = async (place: number, left: number): Promise<void> => {
    const outcome = await attempt(place, left);
    tried.add(place);
    found.oldest = Math.max(found.oldest, place);
    if (outcome === "failed") found.bad = place;
    if (outcome === "passed") found.good = place;
  };

  /** A revision is to blame if it fails and its parent passes, so those two are the places to try. */
  const nextIn = (gap: Gap, tries: number): number => {
    const [from, to] = gap;
    const suspects = suspectsIn(gap);
    const last = suspects[suspects.length > 1 ? splitAt(suspects, tries) - 1 : 0]?.place;
    const near = last === undefined ? [] : [last + 1, last];
    const isUntried = (place: number): boolean => place > from && place <= to && !tried.has(place);
    return [...near, to].find(isUntried) ?? (from + to) >> 1;
  };

  const ends = [...probablyGood, line.length - 1].filter((it) => it < line.length).sort((a, b) => a - b);
  for (const end of ends) {
    let tries = triesFor(suspectsIn([found.bad, end]).length);
    for (; ; tries -= 1) {
      const [only, second] = suspectsIn([found.bad, found.good ?? end]);
      if (only && !second) await onLikely?.(only.place, found.good !== undefined);
      const gaps = gapsBetween(found.bad, found.good ?? end, tried);
      const atAnEnd = gaps.filter(([from, to]) => from === found.bad || to === found.good);
      const gap = atAnEnd.sort((a, b) => b[1] - b[0] - (a[1] - a[0]))[0] ?? gaps.at(found.good === undefined ? -1 : 0);
      if (!gap || (atAnEnd.length === 0 && ++blindTries > MOST_BLIND_TRIES)) break;
      await probe(nextIn(gap, tries), Math.log2(suspectsIn(gap).length + 1));
    }
    if (found.good !== undefined) break;
  }
  return found;
}

/** The newest first. `last` counts as a place to try if it has not been. */
function gapsBetween(first: number, last: number, tried: Set<number>): Gap[] {
  const places = [...new Set([...tried, last])].filter((it) => it >= first && it <= last).sort((a, b) => a - b);
  return places.flatMap((from, at): Gap[] => {
    const to = places[at + 1] ?? from;
    return to - from > 1 || !tried.has(to) ? (to > from ? [[from, to]] : []) : [];
  });
}
