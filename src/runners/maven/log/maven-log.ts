import type { Module } from "../../../model/report.js";
import type { GoalFailure } from "./goal-failure.js";
import type { Goals } from "./goals.js";
import type { Passage } from "./passage-bounds.js";
import type { Loss } from "./passages.js";
import type { Suites } from "./suites.js";
import type { Tally } from "./tally.js";

/** What a console log says. Modules are named by artifactId, except in `summary`, which uses their `<name>`. */
export interface MavenLog extends Goals, Suites, Tally {
  /** At least one line is Maven's. */
  isRecognised: boolean;
  /** The log has the build's first line, so a step that it does not show did not run. */
  hasStart: boolean;
  outcome?: "passed" | "failed";
  parallel: boolean;
  summary: { name: string; state: NonNullable<Module["state"]> }[];
  goalFailures: GoalFailure[];
  passages: Passage[];
  losses: Loss[];
}
