import type { Module } from "../../../model/report.js";
import type { GoalFailure } from "./goal-failure.js";
import type { Goals } from "./goals.js";
import type { Passage } from "./passage-bounds.js";
import type { Loss } from "./passages.js";
import type { Suites } from "./suites.js";
import type { Tally } from "./tally.js";

/** What a console log says. Modules go by artifactId here, except in `summary`, where they go by `<name>`. */
export interface MavenLog extends Goals, Suites, Tally {
  /** Some line of it is Maven's. */
  isRecognised: boolean;
  /** It has the build's first line, so what it does not show did not happen. */
  hasStart: boolean;
  outcome?: "passed" | "failed";
  parallel: boolean;
  summary: { name: string; state: NonNullable<Module["state"]> }[];
  goalFailures: GoalFailure[];
  passages: Passage[];
  losses: Loss[];
}
