import type { Failure } from "../../../model/run.js";
import type { FailedStep, LogContext } from "./context.js";
import { createLogScanner } from "./scan.js";

/**
 * The failures of a Maven build that a goal ran, as the release and invoker plugins do. `outer` is that goal's failure.
 */
export function nestedFailures(
  context: LogContext,
  step: FailedStep,
  outer: Failure,
  failuresIn: (context: LogContext) => Failure[],
): Failure[] {
  const { output = [], isOutputShared } = step;
  if (isOutputShared && context.log.parallel) return [];
  if (!output.some(({ text }) => text.includes("[ERROR] "))) return [];
  const scanner = createLogScanner();
  for (const { text } of output) scanner.add(text);
  const log = scanner.finish();
  if (log.outcome !== "failed") return [];
  const isSameProject = log.goalFailures.every(
    ({ project = "" }) => context.reactor.withArtifactId(project).length > 0,
  );
  const reason = `it comes from a build that ${step.plugin}:${step.goal} ran`;
  return failuresIn({ ...context, log, defaultModule: step.module }).map((failure) => ({
    ...failure,
    confidenceReasons: [...failure.confidenceReasons, reason],
    // A project outside the reactor can only be built through the outer goal.
    ...(!(isSameProject && log.goalFailures.length > 0) && {
      scope: "build" as const,
      reproduce: outer.reproduce,
      mavenPhase: outer.mavenPhase,
      step: outer.step,
    }),
  }));
}
