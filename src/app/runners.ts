import type { Command } from "../model/command.js";
import type { Runner, Wording } from "../model/runner.js";
import { FALLBACK, RUNNERS } from "../runners/list.js";
import { WhyfailError } from "../system/errors.js";
import { unique } from "../text/order.js";

export function runnersOfProject(projectRoot: string): Runner[] {
  return RUNNERS.filter((it) => it.isProject?.(projectRoot));
}

export function runnerOfProject(projectRoot: string): Runner {
  const [runner] = runnersOfProject(projectRoot);
  if (runner) return runner;
  const tools = unique(RUNNERS.map(({ wording }) => wording.tool));
  throw new WhyfailError(
    `${projectRoot} is no project of ${tools.slice(0, -1).join(", ")} or ${tools.at(-1)}`,
    "Point --project at the project, or name a command: whyfail run -- CMD",
  );
}

export function runnerOfCommand(command: Command, projectRoot: string): Runner {
  return (
    RUNNERS.find((it) => it.claims(command, projectRoot)) ??
    RUNNERS.find((it) => it.takesScripts && it.isProject?.(projectRoot)) ??
    FALLBACK
  );
}

/** A saved report may name a runner of a later release. */
export function runnerNamed(name: string): Runner {
  return RUNNERS.find((it) => it.name === name) ?? FALLBACK;
}

export function wordingOf(name: string): Wording {
  return runnerNamed(name).wording;
}
