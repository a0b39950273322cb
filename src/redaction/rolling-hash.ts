// A hash of the last few characters of a text, with which one pass looks for any number of values.

/** How many characters it covers. */
export const GRAM = 8;
const SLOT_BITS = 18;
export const SLOTS = 1 << SLOT_BITS;

/** After eight steps a character has left the 32 bits. */
export function roll(hash: number, code: number): number {
  return (hash << 4) ^ code;
}

/** Its place in a table of `SLOTS` entries. */
export function slot(hash: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);
}
