// Decides whether a Maven build ran to its end, or stopped before steps that might have failed too.
import type { Failure, Run } from "../../model/run.js";
import { groupBy } from "../../text/order.js";
import type { MavenFile } from "./build-files.js";
import { moduleOfGoal } from "./log/context.js";
import type { GoalFailure } from "./log/goal-failure.js";
import type { MavenLog } from "./log/maven-log.js";
import { isBefore, isPhase } from "./phases.js";
import { isTestPlugin, type KnownPlugin, PLUGINS, pluginPrefix } from "./plugins.js";
import { executionsOf, type MavenModule } from "./project/module.js";
import { type Build, boundPhase } from "./reproduce.js";

/** For each plugin, the flag that lets Maven go on after its failure. */
const GO_ON: Record<string, string> = {
  surefire: "-Dmaven.test.failure.ignore",
  failsafe: "-Dmaven.test.failure.ignore",
  checkstyle: "-Dcheckstyle.failOnViolation=false",
  pmd: "-Dpmd.failOnViolation=false",
  spotbugs: "-Dspotbugs.failOnError=false",
  enforcer: "-Denforcer.fail=false",
  jacoco: "-Djacoco.haltOnFailure=false",
};

/** Whether the logged build did all that it was asked to. Maven leaves a module at its first failed goal. */
export function endOfLog(build: Build, log: MavenLog, exitStatus: number | undefined): Run["end"] {
  if (log.unendedClasses > 0 && log.goalFailures.length === 0) return cutShort("a test class began and never ended");
  if (log.outcome === "passed" && exitStatus)
    return cutShort(`Maven passed, and then the command exited with ${exitStatus}`);
  if (log.outcome === "passed") return { state: "finished" };
  if (!log.outcome) return log.hasStart ? cutShort("the log ends before Maven's result") : { state: "unknown" };
  const skipped = log.summary.some(({ state }) => state === "skipped");
  const blocking = log.goalFailures.find((goal) => skipped || !wasLastStep(build, log, goal));
  if (!blocking && log.goalFailures.length > 0) return { state: "finished" };
  return stoppedAt(blocking?.plugin, build.commandLine.goals.length > 0 || skipped);
}

/** Without a log, a build was cut short if a module's tests failed and a later check in its POMs left no report. */
export function endOfReports({ reactor }: Build, reports: MavenFile[], failures: Failure[]): Run["end"] {
  const reportsOf = groupBy(reports, ({ module }) => module.path);
  const failing = new Set(
    failures
      .filter(({ reportKind, test }) => reportKind === "surefire" && test?.state !== "flaky")
      .map((it) => it.modulePath),
  );
  const lacksReport = (module: MavenModule, plugin: KnownPlugin): boolean =>
    executionsOf(module, PLUGINS[plugin].artifactId).some(({ profile }) => !profile || profile.byDefault) &&
    !reportsOf.get(module.path)?.some(({ kind }) => kind === plugin);
  const wasStopped = (module: MavenModule): boolean =>
    failing.has(module.path) &&
    (["failsafe", "checkstyle", "pmd", "spotbugs"] as const).some((it) => lacksReport(module, it));
  return reactor.modules.some(wasStopped) ? stoppedAt("surefire", false) : { state: "unknown" };
}

function stoppedAt(plugin: string | undefined, isSure: boolean): Run["end"] {
  const what = `Maven stopped at ${plugin ?? "an error"}${isSure ? " before its later steps" : ", and later steps may not have run"}`;
  return cutShort(plugin && Object.hasOwn(GO_ON, plugin) ? `${what}; ${GO_ON[plugin]} lets it go on` : what);
}

function cutShort(reason: string): Run["end"] {
  return { state: "cut_short", reason };
}

function wasLastStep({ reactor, commandLine }: Build, log: MavenLog, failed: GoalFailure): boolean {
  const { artifactId = "", plugin = "", goal = "", execution } = failed;
  const asked = commandLine.goals.at(-1);
  const module = moduleOfGoal(reactor, failed);
  if (!asked || !module) return false;
  if (!isPhase(asked)) {
    const parts = asked.replace(/@.*/, "").split(":");
    return parts.at(-1) === goal && parts.some((word) => pluginPrefix(word) === plugin);
  }
  const usual =
    isTestPlugin(plugin) || Object.hasOwn(PLUGINS, plugin) ? PLUGINS[plugin as KnownPlugin].phase : undefined;
  const phase = boundPhase(module, { artifactId, goal, execution }) ?? usual;
  if (execution === "default-cli" || !phase || isBefore(phase, asked)) return false;
  const started = log.executions.get(module.name);
  return module.poms
    .flatMap(({ plugins }) => plugins)
    .every(({ artifactId: id }) =>
      executionsOf(module, id).every(({ id: executionId, phase: bound, goals, profile }) => {
        const isActive = !profile || profile.byDefault || commandLine.profiles.includes(profile.id);
        const checks = goals.some((it) => /check|verify|enforce$/.test(it));
        const executionPhase =
          bound ?? (checks ? (PLUGINS[pluginPrefix(id) as KnownPlugin]?.phase ?? "verify") : undefined);
        const isFailed = id === artifactId && executionId === execution;
        return !isActive || executionPhase !== phase || isFailed || started?.has(`${pluginPrefix(id)} ${executionId}`);
      }),
    );
}
