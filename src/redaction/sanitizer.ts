import { createSharedEnds } from "../languages/shared-end.js";
import type { Command } from "../model/command.js";
import type { Report, TestResult } from "../model/report.js";
import { parseCommand, quoteCommand } from "../shell/posix.js";
import { cleanText } from "../text/clean.js";
import { memoize, memoizeText } from "../text/memoize.js";
import { type Redact, redactCommand } from "./redact.js";
import { createRewriteAll, type Rewriter, rewriteAll, rewriteName } from "./rewrite.js";

/** Makes a source's text fit to show: no control characters, and no secrets. */
export interface Sanitizer {
  text(text: string): string;
  /** For a class or a path. */
  name(name: string): string;
  /** Like `text`, but faster for many traces that end alike. */
  trace(trace: string): string;
  command(command: Command): { command: Command; line: string };
  test(test: TestResult): TestResult;
  /** Every string in a value, at any depth. */
  all<T>(value: T): T;
  /**
   * The last step in making a report, so that no field is missed. Text that gets cut must have been through `text`
   * before. So must traces, output and tests, which this step skips.
   */
  report(report: Report): Report;
}

const READ_BEFORE = new Set(["trace", "output", "test", "tests"]);

/** Without `redact`, it only removes control characters. */
export function createSanitizer(redact: Redact | undefined): Sanitizer {
  const rewriter = redactingRewriter(redact);
  const { text } = rewriter;
  const sharedEnd = createSharedEnds();
  const all = createRewriteAll(rewriter);
  // Bypasses `text`, whose cache would keep the start of every trace.
  const isFit = (raw: string): boolean => cleanText(raw) === raw && (!redact || redact(raw) === raw);
  const isFitEnd = memoize(isFit);
  const made = new Set<Command | string>();
  const lastStep: Rewriter = {
    ...rewriter,
    command: (command) => (made.has(command) ? command : rewriter.command(command)),
    commandLine: (line) => (made.has(line) ? line : rewriter.commandLine(line)),
    isDone: (holder, key) => holder === "detail" && READ_BEFORE.has(key),
  };
  return {
    text,
    name: memoizeText((name) => rewriteName(name, rewriter)),
    trace(raw) {
      const end = sharedEnd(raw);
      return end !== "" && isFitEnd(end) && isFit(raw.slice(0, -end.length)) ? raw : text(raw);
    },
    command: memoize((raw: Command) => {
      const command = rewriter.command(raw);
      const line = quoteCommand(command);
      made.add(command).add(line);
      return { command, line };
    }),
    // One copy for one test, so that a finding and the list of tests share it.
    test: memoize((test: TestResult) => Object.assign({}, all(test))),
    all,
    report: (report) => (redact ? rewriteAll(report, lastStep) : report),
  };
}

export function redactingRewriter(redact: Redact | undefined): Rewriter {
  const same = <T>(value: T): T => value;
  if (!redact) return { text: cleanText, path: same, lines: same, commandLine: same, command: same, id: same };
  return {
    // Cleaning comes first, since a colour code may stand in the middle of a secret.
    text: memoizeText((raw) => redact(cleanText(raw))),
    path: memoize(redact.path),
    lines: (lines) => redact.lines(lines.map((line) => cleanText(line).replaceAll("\n", " "))),
    // A line that a log echoed may not parse as a command, so it stays as it is unless it holds a secret.
    commandLine: memoize((line: string) => {
      const command = parseCommand(line);
      const shown = quoteCommand(redactCommand(command, redact));
      return shown === quoteCommand(command) ? line : shown;
    }),
    command: (command) => redactCommand(command, redact),
    id: same,
  };
}
