import type { Failure } from "../../../model/run.js";
import { plural } from "../../../text/clean.js";
import { groupBy } from "../../../text/order.js";
import { PLUGINS } from "../plugins.js";
import { testCommand } from "../reproduce.js";
import { type LogContext, logFailure } from "./context.js";
import { loggedTestFailures } from "./tests.js";

/** Failed tests that the log counts, but that failed no goal and are not in `known`, as under `testFailureIgnore`. */
export function ignoredTestFailures(context: LogContext, known: Failure[]): Failure[] {
  const { log, reactor } = context;
  const failedTests = known.filter(({ scope, test }) => scope !== "build" && test?.state !== "flaky");
  const sum = (totals: { failed: number }[]): number => totals.reduce((total, { failed }) => total + failed, 0);
  if (sum(log.failedTotals) <= failedTests.length) return [];
  const names = new Set(failedTests.map(({ testClass, testName }) => `${testClass}#${testName}`));
  return [...groupBy(log.failedTotals, ({ project, plugin }) => `${project} ${plugin}`).values()].flatMap((totals) => {
    const [{ project, plugin }] = totals;
    const module = reactor.withArtifactId(project ?? "")[0] ?? context.defaultModule;
    const own = known.filter((it) => it.modulePath === module.path && [plugin, "junit"].includes(it.reportKind));
    const failedGoal = log.goalFailures.some((it) => it.plugin === plugin && (!project || it.project === project));
    if (own.length >= sum(totals) || failedGoal) return [];
    const step = { module, project, plugin, artifactId: PLUGINS[plugin].artifactId, lines: [] };
    const listed = loggedTestFailures(context, step, plugin).filter(
      (it) => !names.has(`${it.testClass}#${it.testName}`),
    );
    if (listed.length > 0 || own.length > 0) return listed;
    return logFailure(context, step, "build", {
      message: `the log counts ${plural(sum(totals), "failed test")}, and no report of them was found`,
      confidence: "low",
      reproduce: testCommand(context, module, plugin, undefined),
    });
  });
}
