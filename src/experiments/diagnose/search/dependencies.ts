// Keeps a commit from being blamed for what an upgrade did.
import type { Conclusion, History, Piece, Revision } from "../model.js";
import { inconclusive, listed, nameOf, suspectsOf } from "./describe.js";

/** `inconclusive` if the revision ran with other versions of packages than it declares. */
export async function otherDependencies(
  history: History,
  revision: Revision,
  seen: string,
  hunks?: Piece[],
): Promise<Conclusion | undefined> {
  const { names, commits } = await history.otherDependencies(revision, hunks);
  if (names.length === 0) return undefined;
  return {
    ...inconclusive(
      `${seen} But it ran with today's dependencies, and ${nameOf(revision)} declares another version of ${listed(names)}.`,
      "An upgrade may be to blame. With --install each revision gets its own dependencies.",
    ),
    suspects: suspectsOf(commits),
  };
}
