// Repeats an answer and its opposite until chance is ruled out.
import type { Setup } from "../model.js";
import type { Trials } from "./trials.js";

/** Which runs should fail (F) and pass (P). */
export const EVEN = "PFPPFFPF";
/** A test that became flaky always passes before that commit, so there only the failures rule out chance. */
export const MOSTLY_FAILING = "FPFFPFFF";
const LONGEST_CYCLE = 8;

/** Whether `runs` further runs all come out as they should. One that contradicts an earlier run throws `Unsteady`. */
export async function confirm(
  trials: Trials,
  failing: Setup,
  passing: Setup,
  runs: number,
  order = EVEN,
): Promise<boolean> {
  for (const [at, letter] of [...withoutCycle(trials, "".padEnd(runs, order))].entries()) {
    const shouldFail = letter === "F";
    const { outcome } = await trials.run(shouldFail ? failing : passing, runs - at - 1);
    if (outcome !== (shouldFail ? "failed" : "passed")) return false;
  }
  return true;
}

/** Rotates the runs so that a test that fails in a short cycle, such as every third time, cannot get through them. */
function withoutCycle({ experiments }: Trials, runs: string): string {
  const past = experiments.map(({ outcome }) => (outcome === "failed" ? "F" : "P")).join("");
  const isCycle = (all: string): boolean =>
    Array.from({ length: LONGEST_CYCLE }, (_, at) => all.slice(at + 1)).some((rest) => rest && all.startsWith(rest));
  return Array.from(runs, (_, at) => runs.slice(at) + runs.slice(0, at)).find((it) => !isCycle(past + it)) ?? runs;
}

/** The most that a confirmation takes. By default a test that fails at random gets through it once in 256 times. */
export function fullConfirmation({ repeats }: Trials): number {
  return 2 * repeats + 2;
}

/**
 * How many runs confirm one of `suspects`: a full confirmation, as far as that keeps the whole search within
 * log2(suspects) runs more. `others` are runs, made or to come, that test the answer too; `reserved` are any others to come.
 */
export function confirmationRuns(trials: Trials, suspects: number, others = 0, reserved = 0): number {
  const { repeats, experiments } = trials;
  const full = fullConfirmation(trials);
  const allowed = Math.max(4 * repeats, Math.floor(Math.log2(suspects)) + full);
  return Math.max(1, 2 * repeats - 1 - others, Math.min(full - others, allowed - experiments.length - reserved));
}

/** Repeats the failing setup often enough that a flaky test would have passed once. */
export async function failStreak(trials: Trials, failing: Setup): Promise<void> {
  const { experiments, streak } = trials;
  const failures = experiments.filter(({ outcome }) => outcome === "failed").length;
  const lacking = [
    streak - experiments.length,
    Math.ceil((streak * 2) / 3) - failures,
    streak / 3 - trials.count(failing),
  ];
  for (let left = Math.ceil(Math.max(...lacking)); left > 0; left -= 1) await trials.run(failing, left - 1);
}
