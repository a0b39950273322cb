// For what passes alone and fails in its suite: finds the tests that make it fail.
import { plural } from "../../../text/clean.js";
import type { Conclusion, Neighbour, Setup, Trial } from "../model.js";
import { amongOf, type Culprits, culpritsAmong, namesOf } from "./company.js";
import { confirm, confirmationRuns, fullConfirmation } from "./confirm.js";
import { inconclusive } from "./describe.js";
import { searchParallel } from "./parallel.js";
import { weightOf } from "./split.js";
import { type Trials, Unsteady } from "./trials.js";

export async function searchOrder(trials: Trials, suite: Setup, failure: Trial): Promise<Conclusion> {
  const alone: Setup = { ...suite, company: { kind: "alone" } };
  const { cannotSelect, isSerial } = trials.lab;
  const { before = [], after = [] } = failure;
  const passesAlone = (): string => `Passes alone${trials.often(alone, "passed")}.`;
  const fails = (): string => `${passesAlone()} Fails in the command that it first failed in`;
  trials.known = inconclusive(`${fails()}, after ${plural(before.length, "test")}.`);

  const among = amongOf(suite, before);
  const all = [...before, ...after];
  // A test that runs later can pollute too, when its file is imported.
  for (const tests of cannotSelect ? [] : [before, after.length > 0 ? all : []]) {
    const isWorthIt =
      tests === before || (tests.length > 0 && (await trials.once(among(tests), 0)).outcome === "failed");
    const found = isWorthIt && tests.length > 0 && (await culpritsAmong(trials, tests, among, "failed"));
    if (!found) continue;
    trials.suspect(namesOf(found.items));
    if (!(await isConfirmed(trials, found, tests, among, alone)))
      return inconclusive(`${passesAlone()} Failed with ${namesOf(found.items)}, which could not be repeated.`);
    const share = `${found.items.length} of the ${plural(tests.length, tests === before ? "test" : "other test")}`;
    const how =
      tests === before ? `after ${share} that ran before it` : `together with ${share}, even if it runs first`;
    return withCommand(trials, found, among(found.items), alone, `${passesAlone()} Fails ${how}.`);
  }

  const replay = trials.of(among(all)).at(-1);
  const parallel = replay?.outcome === "passed" && !isSerial && (await searchParallel(trials, suite, failure));
  if (parallel) return parallel;
  // Nothing tells the runs that fail from those that pass. It may be chance, even alone.
  for (let left = trials.repeats; left > 0 && trials.count(suite, "passed") === 0; left -= 1) {
    await trials.run(alone, 2 * left);
    await trials.run(suite, 2 * left - 1);
  }
  const isOrderInnocent =
    replay?.outcome === "passed" || trials.of(suite).some((it) => it.outcome === "passed" && isSameOrder(it, failure));
  if (trials.count(suite, "passed") > 0 && isOrderInnocent) throw new Unsteady(suite);
  const often = `${fails()} (${trials.tally(suite, "failed")})`;
  if (cannotSelect) return inconclusive(`${often}.`, `No search for a polluter was made: ${cannotSelect}.`);
  if (replay?.reason) return inconclusive(`${often}. Running the same tests by name says nothing: ${replay.reason}.`);
  return inconclusive(
    `${often}, but not when the same tests are run by name.`,
    "Look for an order that changes, code that runs as whole files are collected, or an option that only the whole command has.",
  );
}

function isSameOrder({ before: a = [] }: Trial, { before: b = [] }: Trial): boolean {
  return a.length === b.length && a.every(({ key }, at) => key === b[at]?.key);
}

/**
 * A test that is flaky only beside other tests always passes alone. So the control is a run after harmless tests, and
 * without one the failing run is repeated more often.
 */
async function isConfirmed(
  trials: Trials,
  { items, harmless, checks }: Culprits,
  tests: Neighbour[],
  among: (tests: Neighbour[]) => Setup,
  alone: Setup,
): Promise<boolean> {
  const unlikeliest = tests.filter((it) => !items.includes(it)).sort((a, b) => weightOf(b) - weightOf(a));
  const other = among(harmless ?? unlikeliest.slice(-1));
  const hasOpposite = unlikeliest.length > 0 && (await trials.once(other, 2 * trials.repeats)).outcome === "passed";
  // The command to print is one more run.
  const usual = confirmationRuns(trials, tests.length, checks + 1, 1);
  const hasWavered = trials.experiments.some(({ kind, outcome }) => kind === "suite" && outcome === "passed");
  const runs = hasWavered || items.length > 1 ? fullConfirmation(trials) : usual;
  if (!(await confirm(trials, among(items), hasOpposite ? other : alone, runs))) return false;
  for (let left = hasOpposite || unlikeliest.length === 0 ? 0 : trials.repeats; left > 0; left -= 1)
    await trials.run(among(items), left);
  return true;
}

async function withCommand(
  trials: Trials,
  found: Culprits,
  proof: Setup,
  alone: Setup,
  summary: string,
): Promise<Conclusion> {
  const notes = found.isFewest ? [] : ["Fewer tests may be enough."];
  const polluters = found.items;
  const whole: Conclusion = {
    verdict: "order",
    summary,
    polluters,
    proof: { ...proof, company: { kind: "suite" } },
    notes,
  };
  trials.known = whole;
  const printed = { ...proof, company: { ...proof.company, asPrinted: true } };
  const { outcome, before = [] } = await trials.run(printed, 0);
  if (outcome !== "failed") {
    await confirm(trials, proof, alone, fullConfirmation(trials));
    return { ...whole, notes: [...notes, "No command was found that fails with just these, so this one runs more."] };
  }
  const extra = before.filter(({ key }) => !polluters.some((it) => it.key === key)).length;
  if (extra > 0)
    notes.push(`The command cannot leave out ${plural(extra, "other test")}, which may have a part in it.`);
  return { ...whole, proof: printed };
}
