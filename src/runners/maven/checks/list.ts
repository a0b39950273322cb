// Picks the reader for a failed check by its plugin.
import type { Failure } from "../../../model/run.js";
import type { FailedStep, LogContext } from "../log/context.js";
import { cpdFailures } from "./cpd.js";
import { ratFailures } from "./rat.js";
import { coverageFailures, enforcerFailures } from "./rules.js";
import { spotlessFailures } from "./spotless.js";

/** Empty for a plugin that has no reader here, and for a check that failed in an unknown way. */
export function checkFailures(context: LogContext, step: FailedStep): Failure[] {
  switch (step.plugin) {
    case "enforcer":
      return enforcerFailures(context, step);
    case "jacoco":
      return coverageFailures(context, step);
    case "spotless":
      return spotlessFailures(context, step);
    case "apache-rat":
      return ratFailures(context, step);
    case "pmd":
      return step.goal?.includes("cpd") ? cpdFailures(context, step) : [];
    default:
      return [];
  }
}
