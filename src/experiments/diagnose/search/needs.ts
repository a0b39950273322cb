// For what fails alone: finds the tests that must run before it.
import { plural } from "../../../text/clean.js";
import type { Conclusion, Setup, Trial } from "../model.js";
import { amongOf, culpritsAmong, namesOf } from "./company.js";
import { searchConditions } from "./conditions.js";
import { confirm, fullConfirmation } from "./confirm.js";
import { inconclusive } from "./describe.js";
import type { Trials } from "./trials.js";

/** `usual` is a run in the usual order, or with `bare` false, any run that lists the tests. */
export function searchNeeds(
  trials: Trials,
  alone: Setup,
  usual: Trial,
  bare = trials.lab.hasOptions,
): Promise<Conclusion | undefined> {
  // Leaving out options can change the message, and this search only looks for a pass.
  return trials.inAnyWords(() => findNeeds(trials, alone, { ...alone, bare }, usual));
}

async function findNeeds(trials: Trials, alone: Setup, base: Setup, usual: Trial): Promise<Conclusion | undefined> {
  const hasPassed = usual.outcome === "passed";
  // Some projects shuffle their tests by default.
  const tests = (hasPassed ? usual.before : usual.declaredBefore) ?? [];
  const among = amongOf(base, tests);
  if (!hasPassed && (tests.length === 0 || (await trials.once(among(tests), 0)).outcome !== "passed")) return undefined;

  const fails = (): string => `Fails alone${trials.often(base, "failed")}`;
  trials.known = inconclusive(`${fails()}, and passed once in the usual order.`);
  const found = tests.length > 0 ? await culpritsAmong(trials, tests, among, "passed") : undefined;
  // If the options were to blame, every company has passed.
  if (base.bare && (await trials.once(base, fullConfirmation(trials))).outcome === "passed")
    return blameOptions(trials, alone);
  if (found) trials.suspect(`it needs ${namesOf(found.items)}`);
  const runs = fullConfirmation(trials) - (found?.checks ?? 0) - Number(base.bare ?? false);
  if (!found || !(await confirm(trials, base, among(found.items), runs))) {
    return inconclusive(
      `${fails()}. It passes in the project's usual command, but not after the same tests by name.`,
      "Look at what other test files do as they are loaded, and at a plugin that shuffles tests, which may seed their random numbers.",
    );
  }
  return {
    verdict: "order",
    summary: `${fails()}, and passes after ${found.items.length} of the ${plural(tests.length, "test")} that usually run before it.`,
    needs: found.items,
    proof: alone,
    notes: found.isFewest ? [] : ["Fewer tests may be enough."],
  };
}

/** A plugin that shuffles tests may also seed their random numbers, so that a test passes only without it. */
async function blameOptions(trials: Trials, alone: Setup): Promise<Conclusion> {
  const seed = (await trials.lab.variations()).flat().find(({ name }) => name === "seed");
  const found = seed && (await searchConditions(trials, alone, [{ ...seed, value: undefined }], "passed"));
  return found ?? inconclusive("Fails alone, but only with the options of its command.", "Take those away one by one.");
}
