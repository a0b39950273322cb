// A hash of the last few characters of a text, so that one pass can search for any number of values.

/** How many characters the hash covers. */
export const GRAM = 8;
const SLOT_BITS = 18;
export const SLOTS = 1 << SLOT_BITS;

/** After eight steps, a character has been shifted out of the 32 bits. */
export function roll(hash: number, code: number): number {
  return (hash << 4) ^ code;
}

/** The hash's index in a table of `SLOTS` entries. */
export function slot(hash: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);
}
