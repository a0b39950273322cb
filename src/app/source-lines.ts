import { realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { MOST_IN_FULL } from "../formats/text.js";
import type { Finding, Report } from "../model/report.js";
import { byCause } from "../selection/priority.js";
import { repositoryRoot, statOf } from "../system/files.js";
import { readText } from "../system/read-text.js";
import { printable } from "../text/clean.js";
import { memoize } from "../text/memoize.js";
import { environmentRedactor } from "./redaction.js";

const LARGEST_SOURCE = 4 * 1024 * 1024;
/**
 * These lines are read for redaction but not shown, since a password's name may be on an earlier line than its value.
 */
const LINES_ABOVE = 3;

/** Adds to a finding its failing line and `context` lines on each side. */
export function sourceReader(projectRoot: string, context: number, redacts = true): (finding: Finding) => Finding {
  const redact = redacts ? environmentRedactor().lines : (lines: string[]): string[] => lines;
  const inside = join(repositoryRoot(projectRoot), sep);
  const linesOf = memoize((file: string): string[] => {
    try {
      // A link or a path in a report must not expose a file outside the repository, or the credentials in .git/config.
      const path = realpathSync.native(join(projectRoot, file));
      const stats = statOf(path);
      const isSource = path.startsWith(inside) && !path.slice(inside.length).split(sep).includes(".git");
      return isSource && stats?.isFile() && stats.size <= LARGEST_SOURCE ? readText(path).split(/\r?\n/) : [];
    } catch {
      return [];
    }
  });
  return (finding) => {
    const { location } = finding;
    if (!location || location.line > linesOf(location.file).length) return finding;
    const first = Math.max(1, location.line - context);
    const above = Math.min(LINES_ABOVE, first - 1);
    const lines = linesOf(location.file).slice(first - 1 - above, location.line + context);
    const shown = redact(lines.map((line) => printable(line))).slice(above);
    const source = shown.map((text, at) => ({ line: first + at, text }));
    return { ...finding, detail: { ...finding.detail, source } };
  };
}

/** Adds the failing line to those findings that the text format shows in full. */
export function withFailingLines(report: Report, redacts: boolean): Report {
  const shown = new Set(
    byCause(report.findings)
      .slice(0, MOST_IN_FULL)
      .map(([first]) => first),
  );
  const addSource = sourceReader(report.projectRoot, 0, redacts);
  return { ...report, findings: report.findings.map((finding) => (shown.has(finding) ? addSource(finding) : finding)) };
}
