// For what both fails and passes in one setup: is it the hash seed, how often does it fail, and since when?
import type { Outcome } from "../../../model/diagnosis.js";
import type { Conclusion, History, Revision, Setup } from "../model.js";
import { bisect } from "./bisect.js";
import { confirmConditions } from "./conditions.js";
import { commitOf, describeSetup, inconclusive, nameOf } from "./describe.js";
import { failsSo, openRevisions } from "./revisions.js";
import { type Trials, Unsteady } from "./trials.js";

/** The chance of taking one flaky revision for a sound one. */
const RISK = 0.01;
const MOST_RUNS_OF_A_REVISION = 40;

export async function explainUnsteady(trials: Trials, setup: Setup): Promise<Conclusion> {
  trials.known = undefined;
  if (setup.code) return wasFlakyThen(trials, setup);
  const retried = trials.of(setup).some((it) => it.passedOnRetry);
  if (retried) {
    const rate = { failed: 1, total: 2 };
    return { verdict: "flaky", summary: "Fails, and then passes on the tool's own retry.", rate };
  }
  const seeded = await searchHashSeed(trials, setup);
  if (seeded) return seeded;

  const flaky = (): Conclusion => {
    const [failed, passed] = [trials.count(setup, "failed"), trials.count(setup, "passed")];
    return {
      verdict: "flaky",
      summary: `Fails and passes with the same code: it failed ${failed} of ${failed + passed} runs ${describeSetup(setup)}.`,
      rate: { failed, total: failed + passed },
    };
  };
  trials.known = flaky();
  for (let left = 3 * trials.repeats + 1 - trials.count(setup); left > 0; left -= 1)
    await trials.sample(setup, left - 1);
  const found = flaky();
  trials.known = found;
  const history = await trials.lab.history();
  return typeof history !== "string" && history.hasGood ? searchOnset(trials, setup, history, found) : found;
}

async function searchHashSeed(trials: Trials, setup: Setup): Promise<Conclusion | undefined> {
  const { hashSeed: name } = trials.lab;
  const seedOf = (outcome: Outcome) => trials.of(setup).find((it) => it.outcome === outcome)?.hashSeed;
  const [fails, passes] = [seedOf("failed"), seedOf("passed")];
  if (!name || !fails || !passes) return undefined;
  const seeded = (value: string): Setup => ({ ...setup, variations: [...(setup.variations ?? []), { name, value }] });
  // Check that the seed fails again before it is shown as the likely cause.
  if ((await trials.sample(seeded(fails), 0)).outcome !== "failed") return undefined;
  return confirmConditions(trials, seeded(fails), seeded(passes), [{ name, fails, passes }]).catch((error) =>
    error instanceof Unsteady ? undefined : Promise.reject(error),
  );
}

/** It may have been flaky in an old revision, and be plainly broken now. */
async function wasFlakyThen(trials: Trials, old: Setup): Promise<Conclusion> {
  const present = { ...old, code: undefined };
  for (let left = trials.streak; left > 0; left -= 1) {
    if ((await trials.sample(present, left - 1)).outcome === "passed") return explainUnsteady(trials, present);
  }
  return inconclusive(
    `${failsSo(trials, present)} But it failed ${trials.tally(old, "failed")} runs ${describeSetup(old)}, so no search of the history can be trusted.`,
    "It was flaky before it broke. Name a revision where it was steady with --good.",
  );
}

/** Bisects, and runs each revision until it fails or has passed too often for chance. */
async function searchOnset(trials: Trials, setup: Setup, history: History, found: Conclusion): Promise<Conclusion> {
  const { failed = 0, total = 1 } = found.rate ?? {};
  // The rate that was seen may be too high.
  const rate = Math.max(0.5, failed - 1) / (total + 1);
  const needed = Math.min(MOST_RUNS_OF_A_REVISION, Math.ceil(Math.log(RISK) / Math.log(1 - rate)));
  const { at, attempt } = openRevisions(trials, history, {
    ...setup,
    place: setup.place === "project" ? "copy" : setup.place,
  });
  const outcomeAt = async (revision: Revision, runs: number, left: number): Promise<Outcome> => {
    if ((await attempt(revision, left)).outcome === "neither") return "neither";
    const old = at(revision);
    while (trials.count(old, "failed") === 0 && trials.count(old) < runs)
      await trials.sample(old, left + runs - trials.count(old));
    return trials.count(old, "failed") > 0 ? "failed" : "passed";
  };

  const line = await history.line();
  const { bad, good } = await bisect(line, [], (place, left) =>
    outcomeAt(line[place] as Revision, needed, left * needed),
  );
  const [culprit, parent] = [line[bad], line[bad + 1]] as [Revision, Revision];
  const isConfirmed =
    good === bad + 1 &&
    (await outcomeAt(culprit, 2 * needed, 2 * needed)) === "failed" &&
    (await outcomeAt(parent, 3 * needed, 0)) === "passed";
  if (!isConfirmed) {
    const note = bad === line.length - 1 ? "It fails at --good too." : "The commit where that began was not found.";
    return { ...found, notes: [note] };
  }
  return {
    ...found,
    summary: `${found.summary} It began with ${nameOf(culprit)}: before, it passed ${trials.tally(at(parent), "passed")} runs.`,
    commit: culprit.uncommitted ? undefined : commitOf(culprit),
  };
}
