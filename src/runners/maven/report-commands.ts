import { outerClass, simpleName } from "../../languages/jvm.js";
import type { Failure } from "../../model/run.js";
import { memoize } from "../../text/memoize.js";
import { groupBy, unique } from "../../text/order.js";
import { baseName } from "../../text/paths.js";
import { toleratedViolations } from "./checks/tolerated.js";
import type { GoalFailure } from "./log/goal-failure.js";
import { isTestPlugin, type KnownPlugin, PLUGINS, pluginByName, type TestPlugin } from "./plugins.js";
import type { MavenModule } from "./project/module.js";
import type { Sources } from "./project/sources.js";
import { type Build, testCommand } from "./reproduce.js";
import { stepCommand } from "./step-command.js";
import { isClassName } from "./test-class.js";

/** Gives each failure from a report its command. `goalOf` finds the log's error for the same module and plugin. */
export function addReportCommands(
  build: Build,
  sources: Sources,
  failures: Failure[],
  goalOf: (module: MavenModule, plugin: string) => GoalFailure | undefined,
): void {
  const isAmbiguous = ambiguousNames(failures);
  for (const [modulePath, own] of groupBy(failures, ({ modulePath }) => modulePath)) {
    const module = build.reactor.atPath(modulePath) as MavenModule;
    const unitTestsFail = own.some(({ reportKind, test }) => reportKind === "surefire" && test?.state !== "flaky");
    const commandsOf = memoize((plugin: TestPlugin) =>
      memoize((selector: string | undefined) => testCommand(build, module, plugin, selector, unitTestsFail)),
    );
    const checkOf = memoize((plugin: KnownPlugin) => {
      const failed = goalOf(module, plugin);
      // CPD is another goal of PMD's plugin, with a report of its own.
      const logged = failed?.goal?.includes("cpd") ? undefined : failed;
      const step = { artifactId: PLUGINS[plugin].artifactId, goal: "check", ...logged, module };
      return { logged, ...stepCommand(build, step), tolerated: toleratedViolations(module, plugin, logged, own) };
    });
    for (const failure of own) {
      const kind = failure.reportKind;
      if (isTestPlugin(kind)) {
        failure.reproduce = commandsOf(kind)(classSelector(failure, isAmbiguous));
      } else if (kind === "junit") {
        if (sources.testClassFile(module, failure.testClass)) {
          const plugin = pluginByName(outerClass(failure.testClass));
          failure.reproduce = commandsOf(plugin)(classSelector(failure, isAmbiguous));
        }
      } else {
        const { logged, reproduce, mavenPhase, tolerated } = checkOf(kind as KnownPlugin);
        failure.reproduce = reproduce;
        failure.mavenPhase = mavenPhase ?? failure.mavenPhase;
        failure.advisory = !logged || tolerated.has(failure);
      }
    }
  }
}

/** A simple name matches in every package, so another failing class of that name could stop the build first. */
function ambiguousNames(failures: Failure[]): (name: string) => boolean {
  const bySimpleName = groupBy(unique(failures.map(({ testClass }) => outerClass(testClass))), simpleName);
  return (name) => (bySimpleName.get(simpleName(name))?.length ?? 0) > 1;
}

/**
 * Selects a whole class. Method filters differ between frameworks and versions, and one that misses passes the build.
 */
export function classSelector(
  { testClass, reportPath }: Pick<Failure, "testClass" | "reportPath">,
  isAmbiguous: (name: string) => boolean = () => false,
): string | undefined {
  if (!isClassName(testClass)) return undefined;
  const nameFor = (name: string): string => (isAmbiguous(name) ? name : simpleName(name));
  const outer = outerClass(testClass);
  if (outer === testClass) return nameFor(outer);
  // Nested tests run under their outer class, which may be a subclass of the one that declares them.
  const suite = outerClass(/^TEST-([^-]+)/.exec(baseName(reportPath).replace(/\.xml$/, ""))?.[1] ?? "");
  const outers = suite.includes(".") && isClassName(suite) ? unique([suite, outer]) : [outer];
  return outers.map((name) => `${nameFor(name)}*`).join(",");
}
