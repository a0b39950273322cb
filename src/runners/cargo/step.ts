// Emits the events of one `cargo test`, from all that it printed.

import { dirname, resolve } from "node:path";
import type { Command } from "../../model/command.js";
import type { Emit, Opening, OpenStep } from "../../model/events.js";
import { keptText } from "../../readers/console/kept-output.js";
import { flagValues, hasFlag } from "../../shell/flags.js";
import { groupBy, unique } from "../../text/order.js";
import { type CargoArguments, conditionsOf, featuresOf, parseArguments } from "./arguments.js";
import { labelOf, type Suite, targetWords } from "./artifacts.js";
import { emitBuildErrors } from "./build-errors.js";
import { outcomesOf } from "./libtest.js";
import { moduleOf, type NamedSuite, nameOf, nodeOf } from "./names.js";
import { type CargoOutput, isUnfinished, type SuiteRun } from "./output.js";
import { type Places, placesIn } from "./places.js";
import { emitTests, suiteProblem } from "./problems.js";
import { namedAsRunning } from "./running.js";

export interface CargoStep {
  emit: Emit;
  args?: CargoArguments;
  places: Places;
  workFolder: string;
  /** By label. */
  suites: Map<string, NamedSuite>;
}

export type KnownRun = SuiteRun & { suite: Suite };

export interface Ending {
  hasFailed: boolean;
  /** It may have been stopped, or its log cut off, so an unfinished last suite need not have crashed. */
  mayBeStopped: boolean;
  keepTests: boolean;
  /** It was stopped, so a custom harness that has not failed was still running. */
  isStopped?: boolean;
}

export function workFolderOf(projectRoot: string, command: Command | undefined): string {
  const args = command && parseArguments(command);
  return resolve(
    projectRoot,
    command?.cwd ?? ".",
    dirname((args && flagValues(args.cargo, "manifest-path").at(-1)) ?? "."),
  );
}

/** `command` is the one that cargo was given, as far as that is known. */
export function openCargoStep(
  openStep: OpenStep,
  opening: Omit<Opening, "tool">,
  projectRoot: string,
  command?: Command,
): CargoStep {
  const args = command && parseArguments(command);
  const places = placesIn(projectRoot);
  const suites = new Map<string, NamedSuite>();
  const emit = openStep({
    tool: "cargo",
    format: "console-log",
    conditions: args && conditionsOf(args),
    nameOf: ({ path: [label = "", name] }) => nameOf(suites.get(label), name, places),
    ...opening,
  });
  return { emit, args, places, suites, workFolder: workFolderOf(projectRoot, command) };
}

export function emitOutput(step: CargoStep, output: CargoOutput, runs: KnownRun[], ending: Ending): void {
  const { emit, args, places, suites, workFolder } = step;
  if (runs.length === 0 && ending.hasFailed)
    emitBuildErrors(keptText(output.buildErrors).trim(), workFolder, places, emit);
  const selectors = selectorsOf(runs, output, args);
  const isCaptured = !args || !hasFlag(args.harness, "nocapture", "no-capture");
  for (const run of runs) {
    const { suite, transcript } = run;
    const doctests = suite.kind === "doc" ? transcript.sessions.flatMap((it) => [...outcomesOf(it).keys()]) : undefined;
    const named = {
      suite,
      words: selectors(run),
      doctests: doctests && [...(suites.get(labelOf(suite))?.doctests ?? []), ...doctests],
    };
    suites.set(labelOf(suite), named);
    const context = { named, places, emit };
    const hasFailedTest = emitTests(run, context, { keepTests: ending.keepTests, isCaptured });
    const running = run.running ?? namedAsRunning(run);
    const isOpen = ending.mayBeStopped && run === runs.at(-1) && run.failedWith === undefined;
    const isBad = isUnfinished(run) || (ending.hasFailed && run.failedWith !== undefined && !hasFailedTest);
    if (isOpen && (isBad || (ending.isStopped && transcript.sessions.length === 0))) {
      for (const name of running.length > 0 ? running : [undefined]) emit({ type: "begin", node: nodeOf(suite, name) });
      const idWords = [...(suite.kind === "lib" ? [] : [suite.name]), "crash"];
      emit({
        type: "unfinished",
        problem: {
          message: "",
          output: keptText(transcript.rest).trim(),
          overrides: { idWords, identity: [labelOf(suite)] },
        },
      });
    } else if (isBad)
      emit({ type: "problem", node: nodeOf(suite), phase: "load", problem: suiteProblem(run, running, context) });
  }
  const failed = new Set(runs.filter((it) => hasFailed(it)).map(({ suite }) => moduleOf(suite, places).path));
  for (const module of runs.map(({ suite }) => moduleOf(suite, places)))
    emit({ type: "module", module: { ...module, state: failed.has(module.path) ? "failed" : "passed" } });
  const seconds = runs.flatMap((it) => it.transcript.sessions).reduce((sum, it) => sum + (it.summary?.seconds ?? 0), 0);
  emit({ type: "add", run: { durationUs: Math.round(seconds * 1e6) } });
}

export function hasFailed(run: SuiteRun): boolean {
  return run.failedWith !== undefined || run.transcript.sessions.some(({ summary }) => summary?.failed !== 0);
}

/**
 * Packages that are built together share features, so `-p` is added only where it cannot change them:
 * https://doc.rust-lang.org/cargo/reference/features.html#feature-unification
 */
function selectorsOf(
  runs: KnownRun[],
  { waiting, hasFeatures }: CargoOutput,
  args?: CargoArguments,
): (run: KnownRun) => string[] {
  const tested = [...runs.map(({ suite }) => suite), ...waiting.filter(({ executable }) => executable)];
  const isOfSeveral =
    unique(tested.map(({ packageName }) => packageName)).length > 1 ||
    (args && hasFlag(args.cargo, "workspace", "all"));
  const failing = runs.flatMap((run) =>
    run.transcript.sessions.flatMap((it) => it.summary?.failedNames ?? []).map((name) => ({ run, name })),
  );
  const twins = [...groupBy(failing, ({ run, name }) => `${targetWords(run.suite)} ${name}`).values()];
  const withTwin = new Set(twins.flatMap((group) => (group.length > 1 ? group.map(({ run }) => run) : [])));
  return (run) => {
    const isNamed = isOfSeveral || (!run.suite.features && run.hint?.startsWith("-p "));
    const own = isNamed && (!hasFeatures || withTwin.has(run)) ? packageWords(run.suite, args) : [];
    return [...own, ...targetWords(run.suite)];
  };
}

/**
 * The user's `--features` may name other packages' features, so it is replaced by those this package was built with.
 */
function packageWords({ packageName, features }: Suite, args: CargoArguments | undefined): string[] {
  const flags = args?.cargo ?? [];
  const asked = (args ? featuresOf(args) : []).filter((it) => !it.includes("/") || it.startsWith(`${packageName}/`));
  const named = features?.filter((it) => it !== "default" || hasFlag(flags, "no-default-features")) ?? asked;
  const isImplied = named.length === 0 || hasFlag(flags, "all-features");
  return ["-p", packageName, ...(isImplied ? [] : ["--features", named.join(",")])];
}
