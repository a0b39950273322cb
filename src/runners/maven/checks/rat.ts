import type { Failure } from "../../../model/run.js";
import { readSource } from "../../../system/read-text.js";
import { unique } from "../../../text/order.js";
import type { FailedStep, LogContext } from "../log/context.js";
import { fileFailures, reportNamedIn } from "./violation.js";

const HEADING = /unapproved licen[sc]es:?\s*$/i;
const REPORT = /See RAT report in: '?([^'\n]+)/;

/**
 * Apache RAT's error only counts the files that lack a license. They are listed above the error, or in RAT's report.
 */
export function ratFailures(context: LogContext, step: FailedStep): Failure[] {
  if (!/unapproved/i.test(step.lines[0] ?? "")) return [];
  const isWhole = !step.isOutputShared && !step.isOutputCut;
  const printed = listedFiles((step.output ?? []).map(({ text }) => text));
  const report = isWhole && printed.length > 0 ? undefined : reportNamedIn(context, step, REPORT);
  const paths = report ? listedFiles(readSource(report).split("\n")) : printed;
  const message = "the file has an unapproved license, or no license header";
  return fileFailures(
    context,
    step,
    paths.map((path) => ({ path, rule: "license", message })),
  );
}

function listedFiles(lines: string[]): string[] {
  const start = lines.findIndex((line) => HEADING.test(line));
  const files: string[] = [];
  for (const line of start < 0 ? [] : lines.slice(start + 1)) {
    if (/^\s+[^\s*]/.test(line)) files.push(line.trim());
    else if (files.length > 0 || /\w/.test(line)) break;
  }
  return unique(files);
}
