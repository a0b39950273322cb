// Explains a run that aborted or ran no test. Neither the exit status nor the events alone prove a pass.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Failure } from "../../model/run.js";
import { flagValues, flagWords, hasFlag, onlyFlags } from "../../shell/flags.js";
import { withoutLine } from "./arguments.js";
import { type MixCall, seedWords } from "./commands.js";
import { withoutPrefix } from "./exceptions.js";
import { findErlangErrors, findMixErrors } from "./mix-errors.js";
import type { Output } from "./output.js";
import { type MixRun, printedFailure, runFailure } from "./run-failure.js";
import type { Suites } from "./suites.js";

const LAST_LINES = 20;

export interface EndedRun extends MixRun, Omit<MixCall, "command"> {
  suites: Suites;
  output: Output;
  /** Not known behind a script. */
  status?: number;
}

/** The fatal errors of Mix or the compiler, or else a crash of the VM. */
export function abortFailures(run: EndedRun, hasLostEvents: boolean): Failure[] {
  const { suites, output, status } = run;
  const isOpen = suites.finished < suites.started && !hasLostEvents;
  const printed = status === 0 ? [] : findMixErrors(output);
  if (printed.length === 0 && status !== 0 && suites.started === 0) printed.push(...findErlangErrors(output));
  const tests = [...suites.running.values()].filter(({ kind }) => kind === "test");
  // While tests run, a line such as `** (RuntimeError)` may be a test's output.
  const errors = printed.filter(({ kind }) => kind === "compile" || tests.length === 0);
  if (errors.length > 0 || !isOpen) return errors.map((error) => printedFailure(run, error, output));

  // The last events may have been lost with the VM, so the failure gets no location, and the whole run's command.
  const names = tests.map(({ path: [, module = "", , name] }) => `${withoutPrefix(module)}: ${name}`).sort();
  const lastSeen = names.length > 0 ? `; last seen starting: ${names.join("; ")}` : "";
  const how = status === undefined ? "" : ` with status ${status}`;
  const { command, flags, seed } = run;
  return [
    runFailure(run, "crash", `the VM ended${how} before the tests did (System.halt, a kill or a crash)${lastSeen}`, {
      reproduce: command && {
        ...command,
        argv: [...command.argv, ...(hasFlag(flags, "seed") || command.argv[1] !== "test" ? [] : seedWords(seed))],
      },
      identity: ["halt"],
      output: endOfOutput(output),
    }),
  ];
}

function endOfOutput(output: Output): string {
  return [...output.stdout.slice(-LAST_LINES), ...output.afterSuites().slice(-LAST_LINES)].join("\n");
}

export function ranNoTest({ states }: Suites): boolean {
  return !(["passed", "failed", "invalid", "listed"] as const).some((it) => states.has(it));
}

/**
 * Mix ignores a path that does not exist. It also exits with 0 when a line, or in an umbrella a tag, selects nothing.
 */
export function whyNothingRan(run: EndedRun): Failure[] {
  const { project, flags, suites, output, status } = run;
  const noMatch = (message: string): Failure[] => [runFailure(run, "build", message, { idWords: ["mix", "no-match"] })];
  const paths = flagValues(flags, "");
  const missing = paths
    // A word that is not a path may be the value of an option that only an alias knows.
    .filter((path) => /\/|\.exs?\b/.test(path) || ranNoTest(suites))
    .filter((path) => !project.modules.some((app) => existsSync(resolve(project.root, app.path, withoutLine(path)))));
  if (missing.length > 0) return noMatch(`no test ran from ${missing.join(", ")}: no such file or folder`);
  if (suites.started === 0 && !output.saidNoTests) {
    const message = "mix test exited with 0, but whyfail's formatter never ran, so nothing proves that any test did";
    // With any other status, the core quotes the output.
    return status === 0 ? [runFailure(run, "build", message, { confidence: "low", output: endOfOutput(output) })] : [];
  }
  if (hasFlag(flags, "failed", "stale", "partitions") || suites.states.has("skipped") || !ranNoTest(suites)) return [];
  // A file whose tests are all excluded has still matched them.
  const unmatched = paths.filter((path) => suites.states.size === 0 || path !== withoutLine(path));
  unmatched.push(...flagWords(onlyFlags(flags, "only", "name-pattern")));
  return unmatched.length > 0 ? noMatch(`no test ran: ${unmatched.join(" ")} matched none`) : [];
}
