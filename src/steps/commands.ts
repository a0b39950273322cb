// The commands of a step: for all of it, and for some of its tests.

import type { Command } from "../model/command.js";
import type { Opening } from "../model/events.js";
import type { StepDetail } from "../model/report.js";
import type { Project, Runner } from "../model/runner.js";
import type { Call } from "../model/script.js";
import { exactCommand } from "../model/script.js";
import { secretsOfCommand } from "../redaction/redact.js";
import type { Script } from "../scripts/calls.js";
import { preparationOf, throughScript, wrappersOf } from "../scripts/preparation.js";

const ENCLOSED = "whyfail cannot tell this script which tests to run";

/** How to start a step again. `whole` is the user's command. A saved log has none. */
export function commandsOfStep(opening: Opening, call: Call | undefined, script: Script, whole?: Command): StepDetail {
  const { seed, noRetry } = opening;
  if (!whole) return { seed, noRetry, command: opening.command };
  const command = opening.command ?? exactCommand(call);
  const preparation = call ? preparationOf(call, script) : "";
  const wrappers = call ? wrappersOf(call, script) : [];
  // If the script sets a secret, the step's own command would be redacted and so useless.
  const showsSecret =
    command &&
    call?.within.length &&
    wrappers.length === 0 &&
    secretsOfCommand(command).length > secretsOfCommand(whole).length;
  if (!command || showsSecret || preparation === undefined || (preparation && process.platform === "win32")) {
    const own = preparation === "" ? call?.within.findLast((it) => it.command && !it.isLine)?.command : undefined;
    return { seed, noRetry: ENCLOSED, command: own ?? whole, isEnclosed: true };
  }
  return { seed, noRetry, command, preparation, wrappers };
}

/** A runner's project, whose commands reach the tool as the step's script did. */
export function projectOfStep(runner: Runner, projectRoot: string, detail: StepDetail = {}): Project {
  const { command: own, isEnclosed } = detail;
  const project = runner.open(projectRoot, isEnclosed ? undefined : own);
  if (isEnclosed && own) {
    const cannot = { select: ENCLOSED, order: ENCLOSED, seed: ENCLOSED };
    return { ...project, cannot, handles: undefined, command: () => own, suiteCommand: undefined };
  }
  const { suiteCommand } = project;
  return {
    ...project,
    command: (target, given = own) => throughScript(project.command(target, given), detail),
    suiteCommand:
      suiteCommand && ((finding, given = own, seed) => throughScript(suiteCommand(finding, given, seed), detail)),
  };
}
