// Delta debugging: shrinks a list of tests, hunks or conditions to those that the failure needs.
import type { Outcome } from "../../../model/diagnosis.js";
import type { Weighted } from "../model.js";
import { splitAt, triesFor, weightOf } from "./split.js";

/** Tries some of the items, in their order. `left` estimates the tries to come. */
export type Try<T> = (items: T[], left: number) => Promise<Outcome>;

const MOST_TRIES = 100;
const MOST_PAIRED = 6;
/** The hunks of a large refactoring only build together. So many tries that say nothing, with so many items left, end the search. */
const ENTANGLED = { tries: 16, items: 16 };

export interface Fewest<T> {
  items: T[];
  /** False when the search gave up with items left that it had not tried without. */
  isFewest: boolean;
  /** It gave up early, since most of the items only work together. */
  isEntangled?: boolean;
}

/** The fewest of `items` that still fail, given that all of them fail and none pass. */
export async function fewest<T extends Weighted>(items: T[], attempt: Try<T>): Promise<Fewest<T>> {
  let failing = items;
  let [tries, voidTries] = [0, 0];
  const isEntangled = (): boolean => voidTries >= ENTANGLED.tries && failing.length > ENTANGLED.items;
  const goesOn = (): boolean => tries < MOST_TRIES && !isEntangled();
  const test: Try<T> = async (some, left) => {
    if (some.length === 0) return "passed";
    if (some.length === failing.length) return "failed";
    if (!goesOn()) return "neither";
    tries += 1;
    const outcome = await attempt(some, left);
    if (outcome === "failed") failing = some;
    if (outcome === "neither") voidTries += 1;
    return outcome;
  };
  const without = (dropped: T[]): T[] => {
    const gone = new Set(dropped);
    return failing.filter((it) => !gone.has(it));
  };

  const one = await likeliestCulprit(items, test);
  if (one) await test([one], 0);
  for (let size = failing.length >> 1; size > 1 && goesOn(); size = Math.min(size, failing.length) >> 1) {
    for (const chunk of chunksOf(failing, size)) await test(without(chunk), 4 * Math.log2(size));
  }
  for (let before = Number.POSITIVE_INFINITY; failing.length < before && failing.length > 1; ) {
    before = failing.length;
    // Items may only build together, such as a variable and its use. Those are then dropped as a group, or in pairs.
    const entangled: T[] = [];
    for (const item of failing) {
      if (!goesOn()) break;
      if ((await test(without([item]), failing.length)) === "neither") entangled.push(item);
    }
    if (failing.length < before || entangled.length < 2) continue;
    for (const group of [entangled, ...(entangled.length <= MOST_PAIRED ? pairsOf(entangled) : [])]) {
      if ((await test(without(group), entangled.length)) === "failed") break;
    }
  }
  return { items: failing, isFewest: goesOn(), isEntangled: isEntangled() };
}

/**
 * Bets on a single culprit, and tries the likely ones first. If one part passes it is in the other, which need not be
 * tried. So the item that is left may not have been tried.
 */
export async function likeliestCulprit<T extends Weighted>(items: T[], attempt: Try<T>): Promise<T | undefined> {
  const inOrder = (some: T[]): T[] => {
    const chosen = new Set(some);
    return items.filter((it) => chosen.has(it));
  };
  let suspects = items.toSorted((a, b) => weightOf(b) - weightOf(a));
  for (let tries = triesFor(items.length); suspects.length > 1; tries -= 1) {
    const count = splitAt(suspects, tries);
    const [first, second] = [suspects.slice(0, count), suspects.slice(count)];
    const left = Math.log2(suspects.length);
    const outcome = await attempt(inOrder(first), left);
    if (outcome === "neither" && (await attempt(inOrder(second), left)) !== "failed") return undefined;
    suspects = outcome === "failed" ? first : second;
  }
  return suspects[0];
}

function chunksOf<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

function pairsOf<T>(items: T[]): T[][] {
  return items.flatMap((first, at) => items.slice(at + 1).map((second) => [first, second]));
}
