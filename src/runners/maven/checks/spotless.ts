import { join } from "node:path";
import type { Failure } from "../../../model/run.js";
import { readSource } from "../../../system/read-text.js";
import { truncate } from "../../../text/clean.js";
import { baseName } from "../../../text/paths.js";
import { type FailedStep, type LogContext, logFailure } from "../log/context.js";
import { stepCommand } from "../step-command.js";
import { type FileViolation, fileFailures, fileOf } from "./violation.js";

const FILE = /^ {4}(\S.*)/;
const DIFF_INDENT = " ".repeat(8);
const UNNAMED = /^Violations also present in (\d+ other files?)/;
const QUOTE_LIMIT = 80;

/** Spotless shows the diff of the first files, then names some more, or only counts them. */
export function spotlessFailures(context: LogContext, step: FailedStep): Failure[] {
  if (!step.lines[0]?.includes("had format violations")) return [];
  const fix =
    step.lines.findLast((line) => /^\S.*:apply\b/.test(line))?.replace(/these violations/, "it") ??
    "Run 'mvn spotless:apply' to fix it.";
  const files: { path: string; diff: string[] }[] = [];
  for (const line of step.lines.slice(1)) {
    const [, path] = FILE.exec(line) ?? [];
    if (line.startsWith(DIFF_INDENT)) files.at(-1)?.diff.push(line.slice(DIFF_INDENT.length));
    else if (path?.startsWith("... (")) files.at(-1)?.diff.push(path);
    else if (path) files.push({ path, diff: [] });
  }
  const violations = files.map(({ path, diff }): FileViolation => {
    const message = `format violation in ${baseName(path)}${firstChange(diff)}. ${fix}`;
    return {
      path,
      line: firstChangedLine(diff, sourceOf(context, step, path)),
      rule: "format",
      message,
      output: diff.join("\n"),
    };
  });
  const unnamed = step.lines
    .flatMap((line) => UNNAMED.exec(line)?.[1] ?? [])
    .map((count) =>
      logFailure(context, step, "violation", {
        ...stepCommand(context, step),
        failureType: "format",
        message: `format violations in ${count}, which Spotless does not name. ${fix}`,
        identity: ["unnamed"],
        output: undefined,
      }),
    );
  return [...fileFailures(context, step, violations), ...unnamed];
}

function firstChange(diff: string[]): string {
  const [old, wanted] = ["-", "+"].map((sign) => diff.find((line) => line.startsWith(sign))?.slice(1));
  return old && wanted ? `: "${truncate(old, QUOTE_LIMIT)}" should be "${truncate(wanted, QUOTE_LIMIT)}"` : "";
}

/** A log loses the diff's blank lines, so the context lines are counted in the source file, if that can be read. */
function firstChangedLine(diff: string[], source: string[]): number {
  let line = Math.max(1, Number(/^@@ -(\d+)/.exec(diff[0] ?? "")?.[1] ?? 1));
  for (const text of diff.slice(1)) {
    const isBlank = /^.[\s·]*$/.test(text);
    while (!isBlank && source[line - 1]?.trim() === "" && line < source.length) line += 1;
    if (!text.startsWith(" ")) break;
    line += 1;
  }
  return line;
}

function sourceOf(context: LogContext, step: FailedStep, path: string): string[] {
  return readSource(join(context.reactor.projectRoot, fileOf(context, step, path).file)).split("\n");
}
