// One run of `go test`: takes its packages, and emits its events.

import type { Command } from "../../model/command.js";
import type { KnownDiagnostic } from "../../model/diagnostics.js";
import type { Emit, Opening, OpenStep } from "../../model/events.js";
import { type KeptOutput, keepOutput, keptText } from "../../readers/console/kept-output.js";
import { listSome } from "../../text/clean.js";
import { conditionsOf, flagValue, type GoArguments, isOn, parseArguments } from "./arguments.js";
import { emitBuildErrors } from "./build-errors.js";
import { workFolderOf } from "./commands.js";
import { hasCrashed } from "./crashes.js";
import { type Layout, layoutOf } from "./layout.js";
import { nameOf, testNode } from "./names.js";
import type { PackageRun } from "./package-run.js";
import { emitProblems, wasStopped } from "./problems.js";

export interface PackageSink {
  /** Reports the tests that have passed or were skipped so far. */
  addPasses?(run: PackageRun): void;
  addPackage(run: PackageRun): void;
  addBuildLine(text: string, importPath?: string): void;
}

export interface GoStep extends PackageSink {
  emit: Emit;
  countPasses(tests: number): void;
  /** Without a status, it is that of the packages. */
  close(status?: number): void;
}

const NAMES_LISTED = 5;
const UNCOUNTED: KnownDiagnostic = {
  code: "partial_counts",
  message: "go test does not count passed tests without -v",
};

export function layoutFor(projectRoot: string, command: Command | undefined): Layout {
  const args = command && parseArguments(command);
  return layoutOf(projectRoot, args ? workFolderOf(projectRoot, command, args) : projectRoot, args?.packages);
}

/** `command` is the one that go was given, as far as that is known. */
export function openGoStep(
  openStep: OpenStep,
  opening: Omit<Opening, "tool">,
  layout: Layout,
  command?: Command,
): GoStep {
  const args = command && parseArguments(command);
  const shuffles = new Map<string, string | undefined>();
  const emit = openStep({
    tool: "go",
    nameOf: (node) => nameOf(node, layout, shuffles.get(node.path[0] as string)),
    ...(args && factsOf(args)),
    ...opening,
  });
  const builds = new Map<string, KeptOutput>();
  const runs: PackageRun[] = [];
  let hasFailed = false;
  let countsPasses = false;

  const addPasses = (run: PackageRun): void => {
    for (const { name, outcome: state = "passed", ms, order } of run.others.splice(0))
      if (!run.failed.has(name)) emit({ type: "end", node: testNode(run.importPath, name), state, ms, order });
  };
  return {
    emit,
    addPasses,
    countPasses(tests) {
      countsPasses = true;
      emit({ type: "count", state: "passed", tests });
    },
    addPackage(run) {
      if (run.failedBuild) run.verdict = "unbuilt";
      // The package passed, so any failed or open test was only text that a test printed.
      if (run.closing === "PASS" && run.verdict === "ok") for (const tests of [run.failed, run.open]) tests.clear();
      addPasses(run);
      const isBad = run.verdict !== "unbuilt" && emitProblems(run, layout, emit);
      const passedOnRerun = run.failed.size > 0 && [...run.failed.values()].every(({ outcome }) => outcome === "flaky");
      const state =
        run.verdict === "unbuilt"
          ? "skipped"
          : isBad && !passedOnRerun
            ? "failed"
            : wasStopped(run)
              ? undefined
              : "passed";
      hasFailed ||= state === "failed" || state === "skipped";
      emit({ type: "module", module: { ...layout.moduleOf(run.importPath), state } });
      runs.push(run);
      shuffles.set(run.importPath, run.shuffle);
    },
    addBuildLine(text, importPath = "") {
      if (!builds.has(importPath)) builds.set(importPath, keepOutput());
      builds.get(importPath)?.add({ text });
    },
    close(status = Number(hasFailed)) {
      const unbuilt = runs.filter(({ verdict }) => verdict === "unbuilt");
      if (unbuilt.length > 0 || (runs.length === 0 && status !== 0)) {
        const texts = new Map([...builds].map(([importPath, lines]) => [importPath, keptText(lines)]));
        const names = new Map(runs.map(({ importPath }) => [layout.moduleOf(importPath).path, importPath]));
        for (const path of emitBuildErrors(texts, unbuilt, layout, emit))
          emit({ type: "module", module: { name: names.get(path) ?? path, path, state: "failed" } });
      }
      const diagnostic = status === 0 ? noteOn(runs) : undefined;
      if (diagnostic) emit({ type: "note", diagnostic });
      const isPlain = ({ hasNoTests, verdict }: PackageRun): boolean => !hasNoTests && verdict !== "unbuilt";
      if (hasFailed && runs.some(isPlain) && !countsPasses && !runs.some((it) => it.isVerbose))
        emit({ type: "note", diagnostic: UNCOUNTED });
      emit({ type: "close", status, cutShort: whyCutShort(runs, status !== 0, args) });
    },
  };
}

function factsOf(args: GoArguments): Partial<Opening> {
  const shuffle = Number(flagValue(args, "shuffle"));
  return {
    conditions: conditionsOf(args),
    seed: Number.isSafeInteger(shuffle) ? shuffle : undefined,
    repeats: Number(flagValue(args, "count")) > 1 || isOn(args, "cpu"),
    noRetry: flagValue(args, "fuzz") ? "-fuzz looks for rare failures" : undefined,
  };
}

function whyCutShort(runs: PackageRun[], hasFailed: boolean, args?: GoArguments): string | undefined {
  const crashed = runs.filter((run) => !wasStopped(run) && run.verdict !== "unbuilt" && hasCrashed(run));
  const reasons = [
    about(
      runs.filter(({ verdict }) => verdict === "unbuilt"),
      (names) => `the tests of ${names} were not built`,
    ),
    about(
      crashed,
      (names) => `the test binary of ${names} died, so its later tests never ran; -skip leaves out the test at fault`,
    ),
    about(runs.filter(wasStopped), (names) => `go test never finished ${names}`),
    hasFailed && runs.length === 0 && "go test stopped before it came to any package",
    hasFailed && args && isOn(args, "failfast") && "-failfast stops at a failure; leave it out",
  ];
  return reasons.filter(Boolean).join("; ") || undefined;
}

function noteOn(runs: PackageRun[]): KnownDiagnostic | undefined {
  const isEmpty = ({ endedCount, open, isVerbose }: PackageRun): boolean =>
    isVerbose === true && endedCount + open.size === 0;
  const silent = about(
    runs.filter((run) => isEmpty(run) && run.verdict === "ok" && !run.closing && !run.hasNoTests),
    (names) => `the test binary of ${names} exited with 0 before any test began, as when TestMain never calls m.Run`,
  );
  if (silent) return { code: "no_test_ran", message: silent };
  const hasNone = runs.length > 0 && runs.every((run) => isEmpty(run) || (run.hasNoTests && !run.isVerbose));
  return hasNone ? { code: "no_tests", message: "go test found no test to run" } : undefined;
}

function about(runs: PackageRun[], say: (names: string) => string): string | undefined {
  if (runs.length === 0) return undefined;
  const names = runs.map(({ importPath }) => importPath || "a package");
  return say(listSome(names, NAMES_LISTED));
}
