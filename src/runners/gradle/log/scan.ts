// Reads a Gradle log line by line: its tasks and their output, failed tests, and the closing list of failures.

import type { BuildLog } from "../../../model/runner.js";
import { type KeptOutput, keepOutput } from "../../../readers/console/kept-output.js";
import type { Landmarks } from "../../../readers/console/streams.js";
import { detach } from "../../../text/clean.js";
import { anyOf } from "../../../text/patterns.js";
import type { Outcome } from "../tasks.js";

/** One entry of the list of failures with which a build ends. */
export interface Problem {
  where?: string;
  explanation: KeptOutput;
}

export interface LoggedTest {
  task: string;
  /** As in `CartTest > when empty > costs nothing`. */
  title: string;
  lines: string[];
}

export interface GradleLog {
  outcome?: "passed" | "failed";
  /** In order of first appearance. */
  tasks: Map<string, Outcome>;
  /** By task. Output before any task, which under `--quiet` is all of it, has the key "". */
  outputs: Map<string, KeptOutput>;
  problems: Problem[];
  failedTests: LoggedTest[];
  /** How many tasks had work to do, as the closing line counts them. */
  actionable?: number;
  /** A task began after one had failed. */
  wentOn?: boolean;
}

export const LANDMARKS: Landmarks = {
  end: /BUILD (?:SUCCESSFUL|FAILED) in \d/,
  other: /> Task :|FAILURE: Build (?:failed|completed) with |\* What went wrong:/,
};

export const BUILD_LOG: BuildLog = {
  landmark: anyOf([LANDMARKS.other, LANDMARKS.end]),
  // Before Gradle 4 the time stood on a line of its own.
  end: /BUILD (?:SUCCESSFUL|FAILED)(?: in \d|$)/,
  failure: /FAILURE: Build |BUILD FAILED| FAILED$/,
};

/** `> Task :cart:test FAILED`. Before Gradle 4.7, a plain console left out `> Task`. */
const TASK = /^(?:> Task |(?=:[a-zA-Z][\w:.-]*(?: |$)))(:\S+)(?: (UP-TO-DATE|FROM-CACHE|NO-SOURCE|SKIPPED|FAILED))?$/;
const OUTCOMES: Record<string, Outcome> = {
  "UP-TO-DATE": "reused",
  "FROM-CACHE": "reused",
  "NO-SOURCE": "skipped",
  SKIPPED: "skipped",
  FAILED: "failed",
};
const MOST_OUTPUTS = 64;
const MOST_TEST_LINES = 200;

/** `open` gives a reader for the lines of one build. All readers fill the same log. */
export function createScanner(): { log: GradleLog; open(): (line: string) => void } {
  const log: GradleLog = {
    tasks: new Map(),
    outputs: new Map(),
    problems: [],
    failedTests: [],
  };
  const open = (): ((line: string) => void) => {
    const [inTasks, inSummary] = [taskReader(log), summaryReader(log)];
    return (line) => {
      if (!inSummary(line)) inTasks(line);
    };
  };
  return { log, open };
}

function taskReader(log: GradleLog): (line: string) => void {
  let task = "";
  let hasFailed = false;
  let test: LoggedTest | undefined;
  return (line) => {
    const [, path, mark = ""] = TASK.exec(line) ?? [];
    if (path) {
      task = detach(path);
      log.wentOn ||= hasFailed && !log.tasks.has(task);
      hasFailed ||= mark === "FAILED";
      if (mark || !log.tasks.has(task)) log.tasks.set(task, OUTCOMES[mark] ?? "ran");
      return;
    }
    if (test && /^(?: {4}|$)/.test(line)) {
      if (line && test.lines.length < MOST_TEST_LINES) test.lines.push(detach(line.slice(4)));
      return;
    }
    const title = line.endsWith(" FAILED") && titleOf(line.slice(0, -" FAILED".length));
    test = title ? { task, title: detach(title), lines: [] } : undefined;
    if (test) log.failedTests.push(test);
    else if (line) outputOf(log, task).add({ text: line });
  };
}

/** With `displayGranularity = 3`, a test stands as `shop.CartTest.addsUp`. */
function titleOf(words: string): string | undefined {
  if (/^\S.* > /.test(words)) return words;
  const [, testClass, name] = /^((?:\w+\.)+[A-Z][\w$]*)\.([a-z_].*)$/.exec(words) ?? [];
  return testClass && `${testClass} > ${name}`;
}

/**
 * A task's output comes before its outcome, so all are kept until `MOST_OUTPUTS`. Then the oldest that has not failed
 * goes.
 */
function outputOf({ outputs, tasks }: GradleLog, task: string): KeptOutput {
  const known = outputs.get(task);
  if (known) return known;
  const spare = outputs.size >= MOST_OUTPUTS && [...outputs.keys()].find((it) => it && tasks.get(it) !== "failed");
  if (spare) outputs.delete(spare);
  return outputs.set(task, keepOutput()).get(task) as KeptOutput;
}

/** Reads the lines from `FAILURE:` to the build's end, and returns whether a line was one of them. */
function summaryReader(log: GradleLog): (line: string) => boolean {
  let section: string | undefined;
  let where: string | undefined;
  return (line) => {
    const [, outcome] = /^BUILD (SUCCESSFUL|FAILED)(?: in \d|$)/.exec(line) ?? [];
    const [, actionable] = /^(\d+) actionable tasks?: /.exec(line) ?? [];
    const [, heading] = /^\* (Where|What went wrong|Try|Exception is|Get more help)\b/.exec(line) ?? [];
    if (outcome) {
      if (log.outcome !== "failed") log.outcome = outcome === "FAILED" ? "failed" : "passed";
      section = undefined;
    } else if (actionable) log.actionable = (log.actionable ?? 0) + Number(actionable);
    else if (/^FAILURE: Build (?:failed|completed) with /.test(line)) {
      log.outcome = "failed";
      section = "";
    } else if (heading && (section !== undefined || heading === "What went wrong")) {
      section = heading;
      if (heading === "What went wrong") log.problems.push({ where, explanation: keepOutput() });
      where = undefined;
    } else if (section === undefined || TASK.test(line)) return false;
    else if (section === "Where" && line) where ??= detach(line);
    else if (section === "What went wrong" && line && !/^={20}/.test(line))
      log.problems.at(-1)?.explanation.add({ text: line });
    return true;
  };
}
