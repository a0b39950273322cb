import { z } from "zod";
import { findingSchema, reportSchema } from "../saved/schema.js";

const budget = z.int().positive().default(4000).describe("Most tokens in the reply");
const id = z.string().min(1).describe("A finding's ID from the last build, or a unique start of it");
const module = z.string().min(1).optional().describe("A module's path or artifactId, or an umbrella's app");

// Strict, so that a caller who passes a command or a path is told, rather than ignored.
export const runInput = z.strictObject({
  tests: z
    .array(z.string().min(1))
    .optional()
    .describe(
      "Maven: classes, as CartTest or CartTest#addsUp. Mix: files, as test/cart_test.exs or test/cart_test.exs:12",
    ),
  module,
  budget,
});
export const readInput = z.strictObject({ budget });
export const findingInput = z.strictObject({ id, budget });

export const explanationOutput = z.object({
  ...findingSchema.shape,
  fullMessage: z.string().optional(),
  diff: z.string().optional(),
  trace: z.string().optional(),
  output: z.string().optional(),
  source: z.array(z.object({ line: z.int(), text: z.string() })).optional(),
});

export const attemptOutput = z.object({
  outcome: z.enum(["reproduced", "fixed", "not_reached"]),
  id: z.string(),
  message: z.string(),
  report: reportSchema,
});
