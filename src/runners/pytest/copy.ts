import type { TestRef } from "../../model/report.js";
import type { CopyNeeds } from "../../model/runner.js";
import { readSelector } from "./selector.js";

/** Tells the probe where editable installs point, so that it turns them to the copy. */
export const HOME_VARIABLE = "WHYFAIL_PYTEST_HOME";

export function copyNeeds(root: string, test?: TestRef): CopyNeeds {
  // Poetry and its kin know an environment by the project's path, which a copy does not share.
  return { virtualEnv: (test && readSelector(test).traits.environment) || undefined, env: { [HOME_VARIABLE]: root } };
}
