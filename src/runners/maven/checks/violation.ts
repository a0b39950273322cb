// Makes failures of the violations that a check printed for single files.
import { posix } from "node:path";
import type { Failure } from "../../../model/run.js";
import { findForeignFile, nameOfMissingFile } from "../../../readers/locate/foreign-path.js";
import { describePosition } from "../../../readers/reports/failures.js";
import { baseName, isAbsoluteAnywhere } from "../../../text/paths.js";
import { type FailedStep, type LogContext, logFailure } from "../log/context.js";
import { stepCommand } from "../step-command.js";

export interface FileViolation {
  /** As the tool prints it: absolute, or relative to the module. */
  path: string;
  line?: number;
  endLine?: number;
  rule: string;
  message: string;
  /** What sets this violation apart from others of the same file and rule. */
  identity?: string[];
  output?: string;
}

/** Turns a path that a check printed into a path in the project. */
export function fileOf(
  { reactor }: LogContext,
  { module }: FailedStep,
  path: string,
): { file: string; exists: boolean } {
  const found = findForeignFile(reactor.projectRoot, path, [module.path]);
  const missing = isAbsoluteAnywhere(path) ? nameOfMissingFile(path, module.path) : posix.join(module.path, path);
  return { file: found ?? missing, exists: found !== undefined };
}

export function fileFailures(context: LogContext, step: FailedStep, violations: FileViolation[]): Failure[] {
  const command = stepCommand(context, step);
  return violations.map(({ path, line = 1, endLine, rule, message, identity = [], output }) => {
    const { file, exists } = fileOf(context, step, path);
    return logFailure(context, step, "violation", {
      ...command,
      testClass: file,
      testName: describePosition({ line, endLine }),
      failureType: rule,
      message,
      output,
      location: exists ? { file, line } : undefined,
      idWords: [baseName(file), rule],
      identity: [file, rule, ...identity],
    });
  });
}

/** Finds the report that an error names. The path may be from another machine. */
export function reportNamedIn(context: LogContext, step: FailedStep, pointer: RegExp): string | undefined {
  const [, path] = pointer.exec(step.lines.join("\n")) ?? [];
  const { file, exists } = path ? fileOf(context, step, path.trim()) : { file: "", exists: false };
  return exists ? posix.join(context.reactor.projectRoot, file) : undefined;
}
