// The command of each experiment.
import type { Command } from "../../../model/command.js";
import type { Finding, Report, TestRef } from "../../../model/report.js";
import type { Project, Target } from "../../../model/runner.js";
import type { Setup } from "../model.js";
import type { TestNeighbour } from "./outcome.js";
import type { Exposure } from "./unsafe-scripts.js";
import { type FailedStep, startingCommand, usualCommand } from "./usual-order.js";
import { isOptional, type Variables } from "./variations.js";

/** What is diagnosed. */
export interface Subject extends FailedStep {
  finding: Finding;
  earlier: Report;
  /** The finding's own command. */
  command: Command;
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

export function scriptsOf({ step: { preparation, wrappers } }: Subject, project: Project): Exposure["scripts"] {
  if (project.cannot?.select) return "unknown";
  return preparation || wrappers?.length ? { preparation: preparation ?? "" } : "none";
}

export function planOf(setup: Setup, subject: Subject, project: Project): Plan {
  const varied = Object.fromEntries((setup.variations ?? []).map(({ name, value }) => [name, value]));
  const { seed: otherSeed, ...variables } = varied;
  const seed = otherSeed === undefined ? subject.step.seed : Number(otherSeed);
  const unseeded = otherSeed === undefined && (setup.bare || setup.unfiltered || "seed" in varied);
  const restored = Object.entries(subject.restored).filter(([name]) => !(setup.plain && isOptional(name)));
  return {
    ...commandOf(setup, { seed, unseeded }, subject, project),
    variables: { ...Object.fromEntries(restored), ...variables },
  };
}

function commandOf(
  setup: Setup,
  { seed, unseeded }: Target,
  subject: Subject,
  project: Project,
): Omit<Plan, "variables"> {
  const { company, unfiltered } = setup;
  const { finding } = subject;
  const ref = refOf(finding);
  const given = startingCommand(subject, ref, setup, project);
  const planFor = (target: Target) => ({ command: project.command({ ...target, once: true }, given), target });
  if (company.kind === "suite") {
    const own = unfiltered ? undefined : seed;
    return { command: project.suiteCommand?.(finding, given, own) ?? project.command({ seed: own }, given) };
  }
  if (!ref || project.cannot?.select) return { command: subject.command };
  // Not the finding's own command: that may select the test by a line number, which differs between revisions.
  if (company.kind === "alone") return planFor({ tests: [ref], seed, unseeded });
  if (company.kind === "usual") return { command: usualCommand(subject, ref, company.scope, project) };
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
