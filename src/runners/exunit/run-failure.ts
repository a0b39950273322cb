// Failures that belong to no test.
import type { Command } from "../../model/command.js";
import type { FailureKind } from "../../model/report.js";
import type { Failure } from "../../model/run.js";
import { describePosition } from "../../readers/reports/failures.js";
import { flagWords, withoutFlags } from "../../shell/flags.js";
import { baseName, moduleOfPath } from "../../text/paths.js";
import { flagsOf } from "./arguments.js";
import type { MixError } from "./mix-errors.js";
import type { Output } from "./output.js";
import { findInDependency, findSource, type MixProject } from "./project.js";

export interface MixRun {
  project: MixProject;
  /** Missing if the run cannot be started again by itself. */
  command?: Command;
}

export function runFailure(
  { project, command }: MixRun,
  failureKind: FailureKind,
  message: string,
  overrides: Partial<Failure> = {},
): Failure {
  const module = moduleOfPath(project.modules, overrides.location?.file ?? "") ?? project.modules[0];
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
    ...overrides,
  };
}

/** A failure from an error that Mix printed. Its paths are relative to an app's folder, or to a dependency's. */
export function printedFailure(
  mix: MixRun,
  { kind, type, message, positions, text }: MixError,
  { app, dependency }: Pick<Output, "app" | "dependency"> = {},
): Failure {
  const likely = mix.project.modules.find(({ name }) => name === (dependency ?? app));
  const isForeign = dependency !== undefined && !likely;
  const find = (path: string): string | undefined =>
    isForeign ? findInDependency(mix.project, dependency, path) : findSource(mix.project, path, likely);
  const location = positions.map(({ path, ...at }) => ({ file: find(path) ?? "", ...at })).find(({ file }) => file);
  const [printed] = positions;
  const where = `in the dependency ${dependency}${!location && printed ? `, at ${printed.path}:${printed.line}` : ""}`;
  const place = location && {
    testClass: location.file,
    testName: describePosition(location),
    idWords: [baseName(location.file), `line ${location.line}`, kind],
  };
  // With `--failed` or `--stale`, a rerun might not reach the same error.
  const { command } = mix;
  const args = command ? flagWords(withoutFlags(flagsOf(command), "failed", "stale")) : [];
  return runFailure(mix, kind, isForeign ? `${message.trim()} (${where})` : message.trim(), {
    failureType: type,
    location,
    printedLocation: printed && !location ? { file: printed.path, line: printed.line } : undefined,
    output: text,
    reproduce: command && { ...command, argv: [...command.argv.slice(0, 2), ...args] },
    ...place,
  });
}
