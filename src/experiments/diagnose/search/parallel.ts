// Blames parallel workers for a test that fails in its suite, but not when the same tests run one after the other.
import type { Conclusion, Neighbour, Setup, Trial } from "../model.js";
import { amongOf, namesOf } from "./company.js";
import { likeliestCulprit } from "./fewest.js";
import type { Trials } from "./trials.js";

/** The chance of blaming the workers for a test that fails at random. */
const RISK = 0.005;

export async function searchParallel(trials: Trials, suite: Setup, failure: Trial): Promise<Conclusion | undefined> {
  const { before = [], after = [] } = failure;
  const all = [...before, ...after];
  const inTurn = amongOf(suite, before);
  let atOnce = amongOf(suite, before, true);
  const collides = async (tests: Neighbour[], tries: number): Promise<boolean> => {
    for (let left = tries; left > 0 && trials.count(atOnce(tests), "failed") === 0; left -= 1)
      await trials.run(atOnce(tests), left + 4 * trials.repeats);
    return trials.count(atOnce(tests), "failed") > 0;
  };
  if (!(await collides(all, trials.repeats))) {
    // Of two tests that collide, the one that starts later loses. So give each the other's worker.
    atOnce = amongOf(suite, after, true);
    if (!(await collides(all, 2))) return undefined;
  }

  // Tests only collide if they happen to overlap, so the other one may not be found.
  const other = await likeliestCulprit(all, async (some) => ((await collides(some, 2)) ? "failed" : "passed"));
  const named = other && (await collides([other], 2)) ? [other] : undefined;
  const tests = named ?? all;
  trials.suspect(`parallel workers${named ? `, with ${namesOf(named)}` : ""}`);
  if (!(await isSignificant(trials, atOnce(tests), inTurn(tests)))) return undefined;
  const company = named ? `at the same time as ${namesOf(named)}` : "while workers run other tests in parallel";
  const isEveryTime = trials.count(atOnce(tests), "passed") === 0;
  return {
    verdict: "environment",
    summary: `Fails ${company} (${trials.tally(atOnce(tests), "failed")}), and passes when they run one after the other (${trials.tally(inTurn(tests), "passed")}).`,
    conditions: [{ name: "workers", fails: "parallel", passes: "one" }],
    polluters: named,
    proof: atOnce(tests),
    notes: [
      "Look for a file, port or database that they share. Either test may be the one that fails.",
      ...(isEveryTime ? [] : ["The command fails only when the tests overlap."]),
    ],
  };
}

/** Fisher's exact test, on fresh runs: could chance have put all the failures on one side? */
async function isSignificant(trials: Trials, failing: Setup, passing: Setup): Promise<boolean> {
  const most = 6 * trials.repeats;
  let failures = 0;
  for (let pairs = 1; pairs <= most; pairs += 1) {
    const left = 2 * Math.max(0, 2 * trials.repeats - pairs);
    // Taking strict turns would fall in with a test that fails every other time.
    for (const setup of pairs % 3 === 0 ? [failing, passing] : [passing, failing]) {
      const { outcome } = await trials.run(setup, left);
      if (setup === passing && outcome !== "passed") return false;
      if (outcome === "failed") failures += 1;
    }
    let chance = 1;
    for (let at = 0; at < failures; at += 1) chance *= (pairs - at) / (2 * pairs - at);
    if (chance <= RISK) return true;
    if (pairs >= most / 2 && failures < pairs / 3) break;
  }
  return false;
}
