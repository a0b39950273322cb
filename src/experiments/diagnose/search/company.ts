// Finds the tests whose company changes the outcome: polluters, or those that a test needs.
import type { Outcome } from "../../../model/diagnosis.js";
import type { Neighbour, Setup } from "../model.js";
import { listed } from "./describe.js";
import { type Fewest, fewest, likeliestCulprit } from "./fewest.js";
import type { Trials } from "./trials.js";

export interface Culprits extends Fewest<Neighbour> {
  /** The smallest company that had no effect. */
  harmless?: Neighbour[];
  /** How many runs have tested the answer since it was found. */
  checks: number;
}

export const namesOf = (tests: Neighbour[]): string => listed(tests.map(({ testName }) => testName));

/** Gives the setup that runs some of the tests, each on its side of the test. */
export function amongOf(base: Setup, before: Neighbour[], parallel?: boolean): (tests: Neighbour[]) => Setup {
  const earlier = new Set(before);
  return (tests) => ({
    ...base,
    company: {
      kind: "among",
      before: tests.filter((it) => earlier.has(it)),
      after: tests.filter((it) => !earlier.has(it)),
      parallel,
    },
  });
}

/** The fewest tests that bring `effect` about, or nothing if all of them together do not. */
export async function culpritsAmong(
  trials: Trials,
  tests: Neighbour[],
  among: (tests: Neighbour[]) => Setup,
  effect: Outcome,
): Promise<Culprits | undefined> {
  let harmless: Neighbour[] | undefined;
  let wasReworded = false;
  const attempt = async (some: Neighbour[], left: number): Promise<Outcome> => {
    const { outcome, obstacle } = await trials.once(among(some), left + 2 * trials.repeats);
    if (outcome === effect) return "failed";
    if (outcome !== "neither" && some.length < (harmless ?? tests).length) harmless = some;
    wasReworded ||= trials.wasReworded(among(some));
    return outcome === "neither" && obstacle !== "other message" ? "neither" : "passed";
  };

  // One culprit is the usual case, and to find it the whole list need not be run again.
  const one = await likeliestCulprit(tests, attempt);
  const checks = one && trials.count(among([one])) === 0 ? 1 : 0;
  if (one && (await attempt([one], 0)) === "failed") return { items: [one], isFewest: true, harmless, checks };
  if ((await attempt(tests, 2 * Math.log2(tests.length))) !== "failed") return undefined;
  if (wasReworded && effect === "failed") {
    trials.words = undefined;
    trials.notes.push("The message depends on how many of the other tests run, so any of its type counted.");
  }
  return { ...(await fewest(tests, attempt)), harmless, checks: 0 };
}
