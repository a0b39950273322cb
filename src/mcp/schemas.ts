import { z } from "zod";
import type { Runner } from "../model/runner.js";

// The tools' schemas. Each word costs tokens in every conversation. Inputs are strict, so that a caller who passes a
// command or a path gets an error and is not ignored.

/** Below the 60 seconds after which the SDK's clients give up. */
export const SAFE_WAIT_SECONDS = 45;

/** `z.int()` would spell out the range of safe integers in each schema. */
const whole = z.number().multipleOf(1);
const seconds = z.number().min(0).max(86_400);
const budget = whole.positive().default(4000).describe("Most tokens in the reply");
const id = z.string().min(1).describe("A finding's ID, or its start");
const waitSeconds = seconds.optional();

export function runInput(runners: Runner[]) {
  const examples = runners.flatMap(({ wording }) => wording.selector ?? []).slice(0, 2);
  const runner = z.enum(runners.map(({ name }) => name)).optional();
  return z.strictObject({
    tests: z
      .array(z.string().min(1))
      .optional()
      .describe(`Test files or tests${examples.length > 0 ? `, as ${examples.join(" or ")}` : ""}`),
    module: z.string().min(1).optional().describe("A module's path or name"),
    onlyFailed: z.boolean().optional().describe("Only the last failures"),
    seed: whole.min(0).optional().describe("Shuffles the order"),
    ...((runners.length > 1 ? { runner: runner.describe("Default: the first") } : {}) as { runner: typeof runner }),
    waitSeconds,
    budget,
  });
}

export const readInput = z.strictObject({ budget });
export const ciRunInput = z.strictObject({
  link: z.string().min(1).optional().describe("A run, job or pull request. Default: this branch"),
  waitSeconds,
  budget,
});
export const explainInput = z.strictObject({ id, budget });
export const reproduceInput = z.strictObject({ id, waitSeconds, budget });
export const diagnoseInput = z.strictObject({
  id,
  good: z.string().min(1).optional().describe("A git revision where it passed"),
  maxTime: seconds.optional(),
  waitSeconds,
  budget,
});
export const waitInput = z.strictObject({
  handle: z.string(),
  waitSeconds: seconds.default(SAFE_WAIT_SECONDS),
  cancel: z.boolean().optional(),
});

/** The real output schemas would cost 7,600 tokens. They are in `schema/` and the docs. */
export const anyObject = z.looseObject({});
