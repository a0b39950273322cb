// Chooses the experiments that tell why something fails.
import type { Experiment } from "../../../model/diagnosis.js";
import { type Conclusion, Halt, type Lab, type Setup, type Trial } from "../model.js";
import { previewChange, searchChange } from "./change.js";
import { amongOf } from "./company.js";
import { searchConditions } from "./conditions.js";
import { failStreak } from "./confirm.js";
import { inconclusive } from "./describe.js";
import { firstFailure } from "./first-failure.js";
import { explainUnsteady } from "./flaky.js";
import { searchNeeds } from "./needs.js";
import { searchOrder } from "./order.js";
import { failsSo } from "./revisions.js";
import { openTrials, type Trials, Unsteady, type Watchers } from "./trials.js";

export const DEFAULT_REPEATS = 3;

export interface Investigation extends Conclusion {
  experiments: Experiment[];
}

type Search = (trials: Trials, failing: Setup) => Promise<Conclusion | undefined>;

/** For what fails steadily, the cheapest first. The first that names a cause ends the list. */
const SEARCHES: Search[] = [previewChange, tryUsualOrderAndConditions, searchChange, tryOtherConditions, tryAllTests];

export async function investigate(
  lab: Lab,
  repeats = DEFAULT_REPEATS,
  watchers: Watchers = {},
): Promise<Investigation> {
  const trials = openTrials(lab, repeats, watchers);
  const conclusion = await search(trials)
    .catch((error) => (error instanceof Unsteady ? explainUnsteady(trials, error.setup) : Promise.reject(error)))
    .then((found) => withPlainCommand(trials, found))
    .catch((error) => (error instanceof Halt ? halted(error, trials) : Promise.reject(error)));
  return { ...conclusion, notes: [...(conclusion.notes ?? []), ...trials.notes], experiments: trials.experiments };
}

async function search(trials: Trials): Promise<Conclusion> {
  const { cannotSelect } = trials.lab;
  if (cannotSelect) trials.notes.push(`"Alone" is the whole command here: ${cannotSelect}.`);
  const first = await firstFailure(trials);
  if ("verdict" in first) return first;
  const { setup, trial } = first;
  const alone: Setup = { ...setup, company: { kind: "alone" } };
  if (setup.company.kind === "alone") return searchSteady(trials, setup);
  if (trials.count(alone, "passed") > 0) return searchOrder(trials, setup, trial);

  // Alone it fails in another way, so it builds on other tests.
  const [scope] = trials.lab.usualOrders;
  const usual =
    scope &&
    (await searchNeeds(
      trials,
      alone,
      await trials.run({ ...alone, company: { kind: "usual", scope } }, trials.streak),
    ));
  if (usual && (usual.verdict === "order" || (await isSeeded(trials)))) return usual;
  // Only the tests of its own file can be taken along to old revisions.
  const near = await nearCompany(trials, setup, trial);
  const found = await searchSteady(trials, near ?? setup);
  if (found.verdict !== "always" && found.verdict !== "inconclusive") return found;
  const needs = await tryAllTests(trials, alone);
  return needs?.verdict === "order" ? needs : found;
}

/** With a seed the history is not searched: any commit that draws one more random number would look guilty. */
async function isSeeded({ lab }: Trials): Promise<boolean> {
  return (await lab.variations()).flat().some(({ name }) => name === "seed");
}

async function nearCompany(trials: Trials, suite: Setup, { before = [] }: Trial): Promise<Setup | undefined> {
  const sameFile = before.filter((it) => it.testClass === before.at(-1)?.testClass);
  if (trials.lab.cannotSelect || sameFile.length === 0) return undefined;
  const setup = amongOf(suite, before)(sameFile);
  return (await trials.run(setup, trials.streak)).outcome === "failed" ? setup : undefined;
}

async function searchSteady(trials: Trials, failing: Setup): Promise<Conclusion> {
  trials.known = inconclusive(failsSo(trials, failing));
  const open: Conclusion[] = [];
  for (const next of SEARCHES) {
    const found = await next(trials, failing);
    if (found && found.verdict !== "always" && found.verdict !== "inconclusive") return found;
    // It was seen to pass and fail across a change, so nothing else is to blame.
    if (found?.suspects && trials.experiments.some(({ kind, outcome }) => kind === "revision" && outcome === "passed"))
      return found;
    if (found && next === tryUsualOrderAndConditions && (await isSeeded(trials))) return found;
    if (found) open.push(found);
    if (found) trials.known = { ...found, verdict: "inconclusive" };
  }
  await failStreak(trials, failing);
  if (trials.count(failing, "passed") > 0) throw new Unsteady(failing);
  const found = open.find(({ verdict }) => verdict === "inconclusive") ?? (open[0] as Conclusion);
  // Bring the count of runs in the summary up to date.
  return { ...found, summary: found.summary.replace(/^Fails [\w ()]+\./, failsSo(trials, failing)) };
}

/** Most failures depend on neither the order nor the conditions, so one run varies both. */
async function tryUsualOrderAndConditions(trials: Trials, failing: Setup): Promise<Conclusion | undefined> {
  const [round = [], ...later] = await trials.lab.variations();
  const [scope] = failing.company.kind === "alone" ? trials.lab.usualOrders : [];
  const usual =
    scope && (await trials.run({ ...failing, company: { kind: "usual", scope }, variations: round }, trials.streak));
  // Half of all seeds may fail, so one other seed shows little.
  const seeds = later.map((it) => it.filter(({ name }) => name === "seed"));
  for (const variations of usual?.outcome === "failed" ? seeds : [round, ...seeds]) {
    const found = await searchConditions(trials, failing, variations, "passed");
    if (found) return found;
  }
  return usual && searchNeeds(trials, failing, usual);
}

async function tryOtherConditions(trials: Trials, failing: Setup): Promise<Conclusion | undefined> {
  for (const round of (await trials.lab.variations()).slice(1)) {
    const found = await searchConditions(trials, failing, round, "passed");
    if (found) return found;
  }
  return undefined;
}

async function tryAllTests(trials: Trials, failing: Setup): Promise<Conclusion | undefined> {
  const scope = failing.company.kind === "alone" ? trials.lab.usualOrders.at(-1) : undefined;
  if (!scope) return undefined;
  const usual = await trials.once({ ...failing, company: { kind: "usual", scope } }, 0);
  const { hasFilter } = trials.lab;
  const hasRun = usual.outcome !== "neither" || usual.obstacle === "other message";
  const found = hasRun ? await searchNeeds(trials, failing, usual) : undefined;
  if (hasRun && (!hasFilter || (found && found.verdict !== "inconclusive"))) return found;
  // The tests may not run without their command's options, so use that command, on all of its tests.
  const own: Setup = { ...failing, unfiltered: hasFilter };
  return (await searchNeeds(trials, own, await trials.once({ ...own, company: { kind: "suite" } }, 0), false)) ?? found;
}

/** Most variables that have changed since the failing run, such as PATH, have no part in it and only clutter the command. */
async function withPlainCommand(trials: Trials, found: Conclusion): Promise<Conclusion> {
  const { proof } = found;
  const blamed = proof?.variations?.map(({ name }) => name) ?? [];
  if (!proof || !trials.lab.optionalVariables?.some((name) => !blamed.includes(name))) return found;
  trials.known = found;
  const plain = { ...proof, plain: true };
  return (await trials.sample(plain, 0)).outcome === "failed" ? { ...found, proof: plain } : found;
}

function halted({ message, hint }: Halt, { known = inconclusive("") }: Trials): Conclusion {
  const notes = [...(known.notes ?? []), ...(hint ? [hint] : [])];
  if (known.verdict === "inconclusive") return { ...known, summary: `${message}. ${known.summary}`.trim(), notes };
  return { ...known, notes: [`${message} before the search was over.`, ...notes] };
}
