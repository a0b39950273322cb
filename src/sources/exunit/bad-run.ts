import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Diagnostic, FailureKind } from "../../model/report.js";
import type { Failure } from "../../model/run.js";
import { projectPath } from "../../system/files.js";
import { baseName, moduleOfPath } from "../../text/paths.js";
import { describePosition } from "../reports/failures.js";
import { hasOption, onlyOptions, withoutLine, withoutOptions } from "./arguments.js";
import type { MixRun } from "./commands.js";
import { withoutPrefix } from "./exceptions.js";
import { findMixErrors, type MixError } from "./mix-errors.js";
import type { ProbedRun } from "./probe.js";
import { findSource } from "./project.js";
import { failedModules, testsIn } from "./recording.js";

export function runFailure(
  { project, command }: Pick<MixRun, "project" | "command">,
  failureKind: FailureKind,
  message: string,
  particulars: Partial<Failure> = {},
): Failure {
  const module = moduleOfPath(project.modules, particulars.location?.file ?? "") ?? project.modules[0];
  return {
    module: module.name,
    modulePath: module.path,
    reportPath: "",
    reportKind: "mix",
    sourceReportFormat: "mix-log",
    confidence: "medium",
    confidenceReasons: ["failure was read from how mix test ended and what it printed"],
    scope: "build",
    testClass: "mix",
    testName: "test",
    failureKind,
    message,
    reproduce: command,
    idWords: ["mix", failureKind],
    ...particulars,
  };
}

/** What went wrong outside any test. Neither the exit status nor the events prove a pass alone. */
export function failuresOfRun(mix: MixRun, { execution, output }: ProbedRun): Failure[] {
  const { recording } = mix;
  // Triage reports a run that was stopped, and what it printed while dying would mislead.
  if (execution.stoppedBy) return [];
  const isUnfinished = recording.suitesFinished < recording.suitesStarted;
  const printed = execution.exitStatus === 0 ? [] : findMixErrors(output.lines());
  // While tests run, a line such as `** (RuntimeError)` may be theirs.
  const errors =
    isUnfinished && recording.running.size > 0 ? printed.filter(({ kind }) => kind === "compile") : printed;
  const faults = recording.faults
    .slice(0, 1)
    .map(({ event, message }) => runFailure(mix, "build", `${FAULTS[event]}${message ? `: ${message}` : ""}`));
  if (errors.length > 0) return errors.map((error) => printedFailure(mix, error));
  if (isUnfinished) return [haltFailure(mix, execution.exitStatus, output.lines())];
  if (faults.length > 0) return faults;
  const unmatched = unmatchedSelection(mix);
  if (unmatched) return [runFailure(mix, "build", unmatched, { idWords: ["mix", "no-match"] })];
  if (recording.suitesStarted === 0 && execution.exitStatus === 0 && !output.saidNoTests) {
    const message = "mix test exited with 0, but whyfail's formatter never ran, so nothing proves that any test did";
    return [runFailure(mix, "build", message, { confidence: "low", output: output.lines().join("\n") })];
  }
  return [];
}

const FAULTS = {
  boot_failed: "whyfail's formatter could not be loaded; it needs Elixir 1.14 or later",
  probe_failed: "whyfail's formatter lost an event",
  cover_failed: "coverage could not be measured (on Debian, it needs the package erlang-tools)",
};

function printedFailure(mix: MixRun, { kind, type, message, places, app, text }: MixError): Failure {
  const likely = mix.project.modules.find(({ name }) => name === app);
  const location = places
    .map(({ path, line, column }) => ({ file: findSource(mix.project, path, likely) ?? "", line, column }))
    .find(({ file }) => file);
  const place = location && {
    testClass: location.file,
    testName: describePosition(location),
    idWords: [baseName(location.file), `line ${location.line}`, kind],
  };
  // These two would not get as far again.
  const reproduce = [...mix.command.slice(0, 2), ...mix.args.paths, ...withoutOptions(mix.args, "--failed", "--stale")];
  return runFailure(mix, kind, message.trim(), { failureType: type, location, output: text, reproduce, ...place });
}

function haltFailure(mix: MixRun, exitStatus: number, lines: string[]): Failure {
  const running = [...mix.recording.running.values()];
  const names = running.map(({ test }) => `${withoutPrefix(test.module)}: ${test.name}`).sort();
  const during = names.length > 0 ? `, while running ${names.join("; ")}` : "";
  const message = `the VM ended with status ${exitStatus} before the tests did (System.halt, a kill or a crash)${during}`;
  const { seed } = mix.recording;
  // The events that would name the culprit may have died with the VM, so only the whole run is sure to reach it.
  const reproduce = hasOption(mix.args, "--seed") ? mix.command : [...mix.command, "--seed", String(seed)];
  const [only] = running.length === 1 ? running : [];
  const location = only && { file: projectPath(mix.project.root, only.module.file), line: only.test.line };
  return {
    ...runFailure(mix, "crash", message, { reproduce, output: lines.slice(-40).join("\n"), identity: ["halt"] }),
    location,
  };
}

function ranNoTest({ recording }: MixRun): boolean {
  return testsIn(recording, "passed", "failed", "invalid", "listed").length === 0;
}

/** Mix passes over a path that does not exist, and in an umbrella over a tag that nothing has. */
function unmatchedSelection(mix: MixRun): string | undefined {
  const { project, args, recording } = mix;
  const exists = (path: string): boolean =>
    project.modules.some((app) => existsSync(resolve(project.root, app.path, withoutLine(path))));
  const missing = args.paths.filter((path) => !exists(path));
  if (missing.length > 0) return `no test ran from ${missing.join(", ")}: there is no such file or folder`;
  const named = [...args.paths, ...onlyOptions(args, "--only", "--name-pattern", "-n")];
  const mayBeEmpty = hasOption(args, "--failed", "--stale", "--partitions") || testsIn(recording, "skipped").length > 0;
  const hasSetupFailure = failedModules(recording).length > 0;
  return named.length > 0 && ranNoTest(mix) && !mayBeEmpty && !hasSetupFailure
    ? `no test ran: ${named.join(" ")} matched none`
    : undefined;
}

export function diagnosticsOfRun(mix: MixRun, failures: Failure[]): Diagnostic[] {
  if (mix.recording.hitMaxFailures)
    return [{ code: "cut_short", message: "--max-failures stopped the run, so some tests did not run" }];
  if (failures.some(({ scope }) => scope === "build"))
    return [{ code: "cut_short", message: "the run did not get through all the tests" }];
  return failures.length === 0 && ranNoTest(mix) ? [{ code: "no_tests", message: "no test ran" }] : [];
}
