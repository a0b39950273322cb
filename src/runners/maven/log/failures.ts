import type { Location } from "../../../model/report.js";
import type { Failure } from "../../../model/run.js";
import { readText } from "../../../system/read-text.js";
import { groupBy } from "../../../text/order.js";
import { checkFailures } from "../checks/list.js";
import { isCompileGoal } from "../goal-name.js";
import { isTestPlugin } from "../plugins.js";
import type { MavenModule } from "../project/module.js";
import { stepCommand } from "../step-command.js";
import { withoutBoilerplate } from "./boilerplate.js";
import { explainStep, identityOfMessage } from "./cause.js";
import { compileFailures } from "./compiler.js";
import { type FailedStep, type LogContext, logFailure, moduleOfGoal } from "./context.js";
import { forkFailures } from "./fork.js";
import { moduleStates } from "./module-states.js";
import { nestedFailures } from "./nested.js";
import { pomFailures } from "./poms.js";
import { loggedTestFailures } from "./tests.js";

const UNRESOLVED =
  /Could not (?:resolve|collect) dependencies|could not be resolved|Failed to collect dependencies|No plugin found for prefix/;
// The first coordinates that are not the project's own. The text around them changes once Maven has cached the miss.
const ARTIFACT = /(?<!project) [\w.-]{1,200}:([\w.-]{1,200}):\w/;
/** `Please refer to target/surefire-reports for the individual test results.` */
const ADVICE = /^(?:(?:Please refer to|See) .*(?:individual test results|dump files)|Command was )/;
const TESTS_FAILED = /There (?:are|were) test failures/;

/** The failures that a log shows, except those that `reported` already explains. */
export function failuresInLog(context: LogContext, reported: Failure[]): Failure[] {
  const explained = new Set(
    reported.filter(({ test }) => test?.state !== "flaky").map((it) => `${it.modulePath} ${it.reportKind}`),
  );
  const fromPoms = context.log.passages.flatMap(({ kind, lines }) =>
    kind === "poms" ? pomFailures(context, lines) : [],
  );
  // mvnd and `-fn` print an error when it happens and again at the end.
  const distinct = new Map(
    context.log.goalFailures.map((goal) => [
      JSON.stringify([goal.project, goal.plugin, goal.goal, goal.execution, goal.lines]),
      goal,
    ]),
  );
  const fallback = onlyFailedModule(context) ?? context.defaultModule;
  // A module's tests are listed once, however many of its executions failed.
  const listed = new Set<string>();
  const fromGoals = [...distinct.values()].flatMap((goal) => {
    const step = { ...goal, module: moduleOfGoal(context.reactor, goal) ?? fallback };
    const tests = `${step.project} ${step.plugin}`;
    const isExplained =
      listed.has(tests) ||
      [step.plugin, isTestPlugin(step.plugin) && "junit"].some((kind) => explained.has(`${step.module.path} ${kind}`));
    const specific = specificFailures(context, step, isExplained);
    if (specific.some(({ scope }) => scope !== "build")) listed.add(tests);
    return specific.length > 0 || (isExplained && !isUnresolved(step)) ? specific : otherFailures(context, step);
  });
  // Builds that share a log, and a log that repeats its end, show one failure more than once.
  const keyOf = (it: Failure): string => JSON.stringify([it.modulePath, it.testClass, it.testName, it.message]);
  return [...fromPoms, ...[...groupBy(fromGoals, keyOf).values()].map(([first]) => first)];
}

function otherFailures(context: LogContext, step: FailedStep): Failure[] {
  const own = goalFailure(context, step);
  const nested = nestedFailures(context, step, own, (inner) => failuresInLog(inner, []));
  return nested.length > 0 ? nested : [own];
}

/** An error outside any goal names no module, but the summary may. */
function onlyFailedModule({ reactor, log }: LogContext): MavenModule | undefined {
  const failed = [...moduleStates(reactor, log)].filter(([, state]) => state === "failed");
  return failed.length === 1 ? failed[0]?.[0] : undefined;
}

function specificFailures(context: LogContext, step: FailedStep, isExplained: boolean): Failure[] {
  if (isTestPlugin(step.plugin)) {
    const isAboutTests =
      step.lines.every((line) => ADVICE.test(line)) || step.lines.some((line) => TESTS_FAILED.test(line));
    const forks = forkFailures(context, step, step.plugin);
    const needsTests = !isExplained && (isAboutTests || forks.length > 0);
    return [...forks, ...(needsTests ? loggedTestFailures(context, step, step.plugin) : [])];
  }
  return isCompileGoal(step) ? compileFailures(context, step) : checkFailures(context, step);
}

function isUnresolved({ lines }: FailedStep): boolean {
  return lines.some((line) => UNRESOLVED.test(line));
}

/** A failure of no known kind, with Maven's own message. */
function goalFailure(context: LogContext, step: FailedStep): Failure {
  const closing = step.lines.filter((line) => !ADVICE.test(line));
  const text = closing.join("\n");
  const message = text || `${step.plugin ? `${step.plugin}:${step.goal}` : "Maven"} failed and gave no reason`;
  const { mavenPhase: phase, reproduce } = stepCommand(context, step);
  if (!isUnresolved(step)) {
    const kind = isCompileGoal(step) && text.includes("Compilation failure") ? "compile" : "build";
    // What the tests printed does not explain a failure of Surefire itself.
    const own = isTestPlugin(step.plugin) && text ? { ...step, output: [] } : step;
    const { isFromOutput, ...cause } = explainStep(context, own, closing);
    const identity = isFromOutput ? undefined : identityOfMessage(step, message);
    return logFailure(context, step, kind, {
      ...cause,
      message: cause.message || message,
      identity,
      mavenPhase: phase,
      reproduce,
    });
  }
  const artifactId = ARTIFACT.exec(text)?.[1];
  return logFailure(context, step, "dependency", {
    message: withoutBoilerplate(message),
    mavenPhase: phase,
    reproduce,
    location: artifactId ? declarationOf(step.module, artifactId) : undefined,
    idWords: [artifactId ?? "maven", "dependency"],
    // Maven's message changes once it has cached the miss, so the artifact is the identity.
    identity: artifactId ? [artifactId] : identityOfMessage(step, message),
  });
}

/** The line of the module's POM that names an artifact, if exactly one does. */
function declarationOf({ pom, poms }: MavenModule, artifactId: string): Location | undefined {
  if (!pom || poms[0].problem) return undefined;
  const lines = readText(poms[0].path).split("\n");
  const naming = lines.flatMap((text, at) => (text.includes(`<artifactId>${artifactId}</artifactId>`) ? [at + 1] : []));
  return naming.length === 1 ? { file: pom, line: naming[0] as number } : undefined;
}
