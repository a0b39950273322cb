// The command of each experiment.
import type { Command } from "../../../model/command.js";
import type { Finding, Report, StepDetail, TestRef } from "../../../model/report.js";
import type { Project, Target } from "../../../model/runner.js";
import type { Scope, Setup } from "../model.js";
import type { TestNeighbour } from "./outcome.js";
import type { Exposure } from "./unsafe-scripts.js";
import type { Variables } from "./variations.js";

/** Test files of languages with no build step, whose tools still work without the user's options. */
const NEEDS_NO_OPTIONS = /\.(?:py|[cm]?[jt]sx?|exs)$/;
/** Languages whose tools run a package's tests together. On the JVM that unit is a module, which may take very long. */
const SMALL_PACKAGES = /\.(?:go|rs)$/;
/** Options that change only the output: `-q`, `--verbose`, Vitest's `run` */
const OUTPUT_OPTION = /^(?:-[qvxs]+|--(?:quiet|verbose|silent)|run)$/;

/** What is diagnosed. */
export interface Subject {
  finding: Finding;
  earlier: Report;
  /** The finding's own command. */
  command: Command;
  /** The step that it failed in. */
  step: StepDetail;
  /** The start of the step's command, which runs the tool with no options and on all its tests. */
  bareCommand?: Command;
  /** Gives a run the variables of the failing one. */
  restored: Variables;
}

export interface Plan {
  command: Command;
  /** What the command was made for. */
  target?: Target;
  /** On top of the command's own. One without a value is unset. */
  variables: Variables;
}

/** What selects the test or tests that failed. A compiler's error has none. */
export function refOf({ detail }: Finding): TestRef | undefined {
  return detail.ref ?? (detail.scope === "build" ? undefined : detail.test);
}

export function usualOrders({ finding, step: { command, seed }, bareCommand }: Subject, project: Project): Scope[] {
  const ref = refOf(finding);
  if (!ref || project.cannot?.select) return [];
  if (!NEEDS_NO_OPTIONS.test(ref.file ?? "")) return ["near"];
  const options = command?.argv.slice(bareCommand?.argv.length) ?? [];
  return bareCommand && seed === undefined && options.every((it) => OUTPUT_OPTION.test(it)) ? [] : ["near", "all"];
}

/** Whether the usual order runs without some options of the step's command, which may matter to a test. */
export function dropsOptions(subject: Subject, scopes: Scope[]): boolean {
  const isShuffled = subject.step.seed !== undefined && SMALL_PACKAGES.test(refOf(subject.finding)?.file ?? "");
  return scopes.length > 1 || isShuffled;
}

/** The step's command without its filter and its shuffling, if it has either. */
export function unfilteredOf({ step: { command } }: Subject, project: Project): Command | undefined {
  const unfiltered = command && project.unfiltered?.(command);
  return unfiltered?.argv.join() === command?.argv.join() ? undefined : unfiltered;
}

export function scriptsOf({ step: { preparation, wrappers } }: Subject, project: Project): Exposure["scripts"] {
  if (project.cannot?.select) return "unknown";
  return preparation || wrappers?.length ? { preparation: preparation ?? "" } : "none";
}

export function planOf(setup: Setup, subject: Subject, project: Project): Plan {
  const varied = Object.fromEntries((setup.variations ?? []).map(({ name, value }) => [name, value]));
  const { seed: otherSeed, ...variables } = varied;
  const seed = otherSeed === undefined ? subject.step.seed : Number(otherSeed);
  const unseeded = otherSeed === undefined && (setup.bare || setup.unfiltered || "seed" in varied);
  return {
    ...commandOf(setup, { seed, unseeded }, subject, project),
    variables: { ...subject.restored, ...variables },
  };
}

function commandOf(
  { company, bare, unfiltered }: Setup,
  { seed, unseeded }: Target,
  subject: Subject,
  project: Project,
): Omit<Plan, "variables"> {
  const { finding, bareCommand } = subject;
  const ref = refOf(finding);
  const needsOptions = !NEEDS_NO_OPTIONS.test(ref?.file ?? "");
  const given = bare && !needsOptions ? bareCommand : bare || unfiltered ? unfilteredOf(subject, project) : undefined;
  const planFor = (target: Target) => ({ command: project.command({ ...target, once: true }, given), target });
  if (company.kind === "suite") {
    const own = unfiltered ? undefined : seed;
    return { command: project.suiteCommand?.(finding, given, own) ?? project.command({ seed: own }, given) };
  }
  if (!ref || project.cannot?.select) return { command: subject.command };
  // Not the finding's own command: that may select the test by a line number, which differs between revisions.
  if (company.kind === "alone") return planFor({ tests: [ref], seed, unseeded });
  if (company.kind === "usual") {
    const { modulePath, file = "" } = ref;
    if (needsOptions) {
      const whole = SMALL_PACKAGES.test(file) ? unfilteredOf(subject, project) : undefined;
      return { command: project.command({ module: modulePath, once: true }, whole) };
    }
    const tests = company.scope === "near" ? [{ modulePath, testClass: "", name: "", file }] : undefined;
    return { command: project.command({ tests }, bareCommand) };
  }
  const { before, after, parallel, asPrinted } = company;
  const testsOf = (neighbours: unknown[]) => (neighbours as TestNeighbour[]).map(({ test }) => test);
  const plan = planFor({
    tests: [...testsOf(before), ref, ...testsOf(after)],
    seed,
    unseeded,
    ...(parallel ? { parallel } : { inOrder: true }),
  });
  return asPrinted ? { command: plan.command } : plan;
}

export function withVariables(command: Command, variables: Variables): { command: Command; unset: string[] } {
  const all = Object.entries({ ...command.env, ...variables });
  const env = Object.fromEntries(all.filter((it): it is [string, string] => it[1] !== undefined));
  return {
    command: { ...command, env },
    unset: all.flatMap(([name]) => (name in env || !(name in process.env) ? [] : name)),
  };
}

/** A plan as one command for the user's shell. */
export function printable(plan: Plan): Command {
  const { command, unset } = withVariables(plan.command, plan.variables);
  return unset.length > 0
    ? { ...command, argv: ["env", ...unset.flatMap((name) => ["-u", name]), ...command.argv] }
    : command;
}
