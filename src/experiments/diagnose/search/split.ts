// Where to split a weighted list, so that likely items are found early and the worst case costs one try more.
import type { Weighted } from "../model.js";

export const weightOf = ({ weight = 1 }: Weighted): number => weight;

/** The tries that a search among `count` may take: those of plain halving, and one for a guess. */
export function triesFor(count: number): number {
  return Math.ceil(Math.log2(Math.max(1, count))) + 1;
}

/**
 * How many of two or more items go into the first part. The parts weigh the same, as far as each can still be
 * searched in the tries that are left.
 */
export function splitAt(items: Weighted[], triesLeft: number): number {
  const half = items.reduce((sum, it) => sum + weightOf(it), 0) / 2;
  let [count, sum] = [0, 0];
  for (const item of items) {
    if (sum + weightOf(item) / 2 > half) break;
    sum += weightOf(item);
    count += 1;
  }
  const largest = Math.min(items.length - 1, Math.max(2 ** (triesLeft - 1), Math.ceil(items.length / 2)));
  return Math.max(items.length - largest, Math.min(count, largest));
}
