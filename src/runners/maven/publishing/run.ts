import type { Command } from "../../../model/command.js";
import type { Run } from "../../../model/run.js";
import { checkKey } from "../../../model/tests.js";
import { WhyfailError } from "../../../system/errors.js";
import { memoize } from "../../../text/memoize.js";
import { isMavenCommand } from "../command-line.js";
import type { MavenLog } from "../log/maven-log.js";
import type { Reactor } from "../project/reactor.js";
import { publishersInLog } from "./bound.js";
import { publishes } from "./goals.js";
import { createLimiter, type Limited } from "./limit.js";

/** Makes every command of a run harmless, and warns of what was taken out. `typed` is the user's own command. */
export function limitCommands(run: Run, reactor: Reactor, log: MavenLog | undefined, typed?: Command): void {
  const limitMaven = createLimiter(reactor, log && publishersInLog(reactor, log));
  const limitFor = memoize((command: Command) =>
    memoize((plugin: string | undefined) =>
      isMavenCommand(command.argv) ? limitMaven(command, plugin) : limitScript(command, log),
    ),
  );
  const left = new Set<string>();
  const limit = (command: Command, plugin?: string): Limited => {
    const limited = limitFor(command)(plugin);
    for (const word of limited.without) left.add(word);
    return limited;
  };

  for (const failure of run.failures) {
    const { command, without = [] } = failure.reproduce ? limit(failure.reproduce, failure.reportKind) : {};
    failure.reproduce = command;
    // The shortened command may pass with nothing fixed. A check that never runs keeps `repro` from saying "fixed".
    if (without.length > 0 && failure.failureKind !== "compile" && failure.reportKind === "maven")
      failure.check ??= checkKey(failure.modulePath, "maven", without.join(" "));
  }
  for (const test of run.unfinished ?? []) test.reproduce &&= limit(test.reproduce).command;
  if (typed) {
    const isPrinted =
      log?.outcome === undefined || (log.outcome === "failed" && run.failures.every((it) => it.advisory));
    const { command, without } = isPrinted ? limit(typed) : limitFor(typed)(undefined);
    if (without.length > 0) run.rerun = { command };
  }
  if (left.size === 0) return;
  run.diagnostics.push({
    code: "command_limited",
    message: `commands stop before or skip ${[...left].join(", ")}, which would change something outside the project, so they may not reach the failure`,
  });
}

/** A script cannot be shortened, so one that was seen to publish is not printed at all. */
function limitScript(command: Command, log: MavenLog | undefined): Limited {
  const without = [...(log?.steps ?? []), ...(log?.goalFailures ?? [])]
    .filter(({ plugin = "", goal = "", execution = "" }) => publishes({ plugin, goal, execution }, []))
    .map(({ plugin, goal }) => `${plugin}:${goal}`);
  return { command: without.length > 0 ? undefined : command, without };
}

/** Limits a command that whyfail is about to run, and throws if nothing is left of it. */
export function harmless(reactor: Reactor, command: Command): Command {
  const limited = createLimiter(reactor)(command);
  if (limited.command) return limited.command;
  throw new WhyfailError(
    `every build of this project runs ${limited.without.join(", ")}, which would change something outside it`,
    "Give the command yourself: whyfail run -- mvn verify",
  );
}
