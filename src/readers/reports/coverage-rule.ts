import type { Failure } from "../../model/run.js";

/** `Rule violated for bundle api: lines covered ratio is 0.50, but expected minimum is 0.80` */
const COVERAGE_RULE = /^Rule violated for (.{1,500}?): (\w+) (\w+ \w+) is /;

interface CoverageRule {
  /** What was measured, such as `class shop.Cart`. */
  element: string;
  metric: string;
  fields: Pick<Failure, "failureType" | "message" | "identity">;
}

/** Reads JaCoCo's line about a coverage limit that was not met. */
export function coverageRule(message: string): CoverageRule {
  const [, element = "", metric = "", measure = ""] = COVERAGE_RULE.exec(message) ?? [];
  const failureType = `${metric} ${measure === "covered ratio" ? "coverage ratio" : measure}`.trim() || undefined;
  // The identity leaves out the measured value, which moves with every change.
  return { element, metric, fields: { failureType, message, identity: [element, metric, measure] } };
}
