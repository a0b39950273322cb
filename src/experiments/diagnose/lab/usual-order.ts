// How to run a test in its usual order: among the tests that the user's command left out, and unshuffled.
import type { Command } from "../../../model/command.js";
import type { StepDetail, TestRef } from "../../../model/report.js";
import type { Project } from "../../../model/runner.js";
import type { Lab, Scope, Setup } from "../model.js";

/** Test files of languages with no build step, whose tools mostly work without the user's options. */
const NEEDS_NO_OPTIONS = /\.(?:py|[cm]?[jt]sx?|exs)$/;
/** Languages whose tests run by package. On the JVM they run by module, which may take very long. */
const SMALL_PACKAGES = /\.(?:go|rs)$/;
/** Options that change only the output: `-q`, `--verbose`, Vitest's `run` */
const OUTPUT_OPTION = /^(?:-[qvxs]+|--(?:quiet|verbose|silent)|run)$/;

export interface FailedStep {
  step: StepDetail;
  /** The start of the step's command, which runs the tool with no options and on all its tests. */
  bareCommand?: Command;
}

export function usualOrdersOf(
  { step, bareCommand }: FailedStep,
  ref: TestRef | undefined,
  project: Project,
): Pick<Lab, "usualOrders" | "hasOptions" | "hasFilter"> {
  if (!ref || project.cannot?.select) return { usualOrders: [] };
  const { file = "" } = ref;
  if (SMALL_PACKAGES.test(file)) return { usualOrders: ["near"], hasOptions: step.seed !== undefined };
  const hasFilter = unfilteredOf(step, project) !== undefined;
  if (!NEEDS_NO_OPTIONS.test(file)) return { usualOrders: ["near"], hasFilter };
  const options = step.command?.argv.slice(bareCommand?.argv.length) ?? [];
  const wasUsual = bareCommand && step.seed === undefined && options.every((it) => OUTPUT_OPTION.test(it));
  return wasUsual ? { usualOrders: [] } : { usualOrders: ["near", "all"], hasOptions: true, hasFilter };
}

export function usualCommand(
  { step, bareCommand }: FailedStep,
  { modulePath, file = "" }: TestRef,
  scope: Scope,
  project: Project,
): Command {
  if (!NEEDS_NO_OPTIONS.test(file)) {
    const given = SMALL_PACKAGES.test(file) ? unfilteredOf(step, project) : undefined;
    return project.command({ module: modulePath, once: true }, given);
  }
  const tests = scope === "near" ? [{ modulePath, testClass: "", name: "", file }] : undefined;
  return project.command({ tests }, bareCommand);
}

/** The command that a setup's own is made from, if that is not the step's. */
export function startingCommand(
  { step, bareCommand }: FailedStep,
  ref: TestRef | undefined,
  { bare, unfiltered }: Setup,
  project: Project,
): Command | undefined {
  if (bare && NEEDS_NO_OPTIONS.test(ref?.file ?? "")) return bareCommand;
  return bare || unfiltered ? unfilteredOf(step, project) : undefined;
}

/** The step's command without its filter and its shuffling, if it has either. */
function unfilteredOf({ command }: StepDetail, project: Project): Command | undefined {
  const unfiltered = command && project.unfiltered?.(command);
  return unfiltered?.argv.join() === command?.argv.join() ? undefined : unfiltered;
}
