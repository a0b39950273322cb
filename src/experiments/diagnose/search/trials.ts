// Makes the experiments of one diagnosis, and keeps their outcomes.
import type { Experiment, Outcome } from "../../../model/diagnosis.js";
import type { Conclusion, Lab, Setup, Trial } from "../model.js";
import { describeSetup, kindOf } from "./describe.js";

export interface Watchers {
  /** Hears of an experiment as it starts, and returns what hears of its end, or that it was stopped. `left` is an estimate. */
  onExperiment?: (start: { number: number; setting: string; left: number }) => (end?: Experiment) => void;
  /** Hears of the likely answer, before it is confirmed. */
  onSuspect?: (text: string) => void;
}

/** One setup gave both a failure and a pass, so no search can be trusted. */
export class Unsteady extends Error {
  readonly setup: Setup;

  constructor(setup: Setup) {
    super(`it both fails and passes ${describeSetup(setup)}`);
    this.setup = setup;
  }
}

export type Trials = ReturnType<typeof openTrials>;

/** A trial, and the hash seed that it happened to get. */
export type SeededTrial = Trial & { hashSeed: string };

/** `repeats` is how often an outcome must be seen to count. */
export function openTrials(lab: Lab, repeats: number, { onExperiment, onSuspect }: Watchers) {
  const experiments: Experiment[] = [];
  const seen = new Map<string, SeededTrial[]>();
  let lastSuspect: string | undefined;
  const unjudged = (setup: Setup): SeededTrial[] => seen.get(keyOf(setup)) ?? [];
  const isReworded = ({ outcome, words }: Trial): boolean => outcome === "failed" && words !== (trials.words ?? words);
  const judged = (trial: SeededTrial): SeededTrial =>
    isReworded(trial)
      ? { ...trial, outcome: "neither", obstacle: "other message", reason: "it fails with another message" }
      : trial;

  /** Makes the experiment, and accepts an outcome that contradicts an earlier one. */
  async function sample(setup: Setup, left: number): Promise<Trial> {
    const [number, setting] = [experiments.length + 1, describeSetup(setup)];
    // Each run gets another hash seed, as it would anyway. Knowing them saves a search, should they matter.
    const hashSeed = String(number);
    const variations = [
      ...(lab.hashSeed ? [{ name: lab.hashSeed, value: hashSeed }] : []),
      ...(setup.variations ?? []),
    ];
    let onEnd: ((end?: Experiment) => void) | undefined;
    const onStart = (): void => {
      onEnd = onExperiment?.({ number, setting, left: Math.max(0, Math.ceil(left)) }) ?? (() => {});
    };
    const raw = await lab.run({ ...setup, variations }, onStart).catch((error) => {
      onEnd?.();
      throw error;
    });
    seen.set(keyOf(setup), [...unjudged(setup), { ...raw, hashSeed }]);
    // A message that changes from run to run cannot tell one failure from another.
    const decided = unjudged(setup).filter(({ outcome }) => outcome !== "neither");
    if (decided.some(isReworded) && new Set(decided.map(({ words }) => words)).size > 1) trials.words = undefined;
    const trial = judged({ ...raw, hashSeed });
    const { outcome, reason } = trial;
    const experiment = { kind: kindOf(setup), setting, outcome, ...(reason && { reason }) };
    if (onEnd) experiments.push(experiment);
    onEnd?.(experiment);
    return trial;
  }

  const trials = {
    lab,
    experiments,
    repeats,
    /** How many runs must agree before "always" or "never" is said. */
    streak: 5 * repeats,
    /** Only a failure with these words counts, or without them any of the same type. */
    words: lab.words,
    /** The best that could be said if the experiments ended now. */
    known: undefined as Conclusion | undefined,
    /** What holds whatever the verdict. */
    notes: [] as string[],
    suspect(text: string): void {
      if (text !== lastSuspect) onSuspect?.(text);
      lastSuspect = text;
    },
    sample,
    /** Throws `Unsteady` if the outcome contradicts an earlier one. */
    async run(setup: Setup, left: number): Promise<Trial> {
      const trial = await sample(setup, left);
      const { company } = setup;
      // A suite may shuffle and workers may race, so different outcomes there do not prove flakiness.
      const isExact = company.kind === "alone" || (company.kind === "among" && !company.parallel);
      const isMixed = trials.count(setup, "failed") > 0 && trials.count(setup, "passed") > 0;
      if (trial.passedOnRetry || (isExact && isMixed)) throw new Unsteady(setup);
      return trial;
    },
    /** Runs it only if it has not been run. */
    once: async (setup: Setup, left: number): Promise<Trial> => trials.of(setup).at(-1) ?? trials.run(setup, left),
    of: (setup: Setup): SeededTrial[] => unjudged(setup).map(judged),
    count: (setup: Setup, outcome?: Outcome): number =>
      trials.of(setup).filter((it) => !outcome || it.outcome === outcome).length,
    /** As in "3 of 4". */
    tally: (setup: Setup, outcome: Outcome): string => `${trials.count(setup, outcome)} of ${trials.count(setup)}`,
    /** As in " (3 of 4)", and nothing for a single run. */
    often: (setup: Setup, outcome: Outcome): string =>
      trials.count(setup) > 1 ? ` (${trials.tally(setup, outcome)})` : "",
    wasReworded: (setup: Setup): boolean => unjudged(setup).some(isReworded),
    /** During `experiment`, any failure of the same type counts, whatever its message. */
    async inAnyWords<T>(experiment: () => Promise<T>): Promise<T> {
      const { words } = trials;
      trials.words = undefined;
      return experiment().finally(() => {
        trials.words = words;
      });
    },
  };
  return trials;
}

function keyOf({ place, company, code, bare, unfiltered, plain, variations = [] }: Setup): string {
  const keys = (items: { key: string }[] = []): string[] => items.map(({ key }) => key);
  return JSON.stringify([
    place,
    !bare,
    !unfiltered,
    !plain,
    company.kind === "among"
      ? [keys(company.before), keys(company.after), !company.parallel, !company.asPrinted]
      : company,
    code && [code.revision.sha, code.tests, keys(code.hunks), code.broken],
    variations.map(({ name, value }) => [name, value]),
  ]);
}
