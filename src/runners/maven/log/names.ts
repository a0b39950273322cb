// Bounds the memory that the names in a log can take.
import { detach } from "../../../text/clean.js";

/** The limit for each kind of name: modules, goals and suites. */
export const MOST_NAMES = 100_000;
const LONGEST_NAME = 500;

export function nameOf(text: string): string {
  return detach(text.slice(0, LONGEST_NAME));
}
