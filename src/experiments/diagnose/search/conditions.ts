// Finds the time zone, locale, seed or variable that decides the outcome.
import type { Outcome } from "../../../model/diagnosis.js";
import type { Conclusion, Setup, Variation } from "../model.js";
import { confirm, fullConfirmation } from "./confirm.js";
import { listed } from "./describe.js";
import { fewest } from "./fewest.js";
import type { Trials } from "./trials.js";

/** Varies all at once, and narrows down only if that gives `effect`, which `base` does not have. */
export async function searchConditions(
  trials: Trials,
  base: Setup,
  round: Variation[],
  effect: Outcome,
): Promise<Conclusion | undefined> {
  const varied = (variations: Variation[]): Setup => ({ ...base, variations });
  const attempt = async (some: Variation[], left: number): Promise<Outcome> =>
    (await trials.once(varied(some), left + fullConfirmation(trials))).outcome === effect ? "failed" : "passed";
  if (round.length === 0) return undefined;
  const { outcome } = await trials.once(varied(round), trials.streak - trials.experiments.length - 1);
  // One variation that breaks the build would hide what the others do.
  if (outcome === "neither" && round.length > 1) {
    const half = round.length >> 1;
    const first = await searchConditions(trials, base, round.slice(0, half), effect);
    return first ?? searchConditions(trials, base, round.slice(half), effect);
  }
  if (outcome !== effect) return undefined;
  const { items } = await fewest(round, attempt);
  const conditions = items.map(({ name, was, value }) =>
    effect === "passed" ? { name, fails: was, passes: value } : { name, fails: value, passes: was },
  );
  const [failing, passing] = effect === "passed" ? [base, varied(items)] : [varied(items), base];
  return confirmConditions(trials, failing, passing, conditions);
}

export async function confirmConditions(
  trials: Trials,
  failing: Setup,
  passing: Setup,
  conditions: { name: string; fails?: string; passes?: string }[],
): Promise<Conclusion | undefined> {
  const names = listed(conditions.map(({ name }) => name));
  trials.suspect(names);
  if (!(await confirm(trials, failing, passing, fullConfirmation(trials)))) return undefined;
  return {
    verdict: "environment",
    summary: `Depends on ${names}: it fails one way (${trials.tally(failing, "failed")}) and passes the other (${trials.tally(passing, "passed")}).`,
    conditions: conditions.map(({ name, fails, passes }) => ({ name, fails: fails ?? null, passes: passes ?? null })),
    proof: { ...failing, variations: conditions.map(({ name, fails }) => ({ name, value: fails })) },
  };
}
