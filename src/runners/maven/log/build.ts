import type { Progress } from "../../../model/runner.js";
import { GOAL_FAILED, type GoalFailure, parseGoalFailure } from "./goal-failure.js";
import { createGoalReader, type RunningGoal } from "./goals.js";
import { createLineParser, type LogLine } from "./line.js";
import type { MavenLog } from "./maven-log.js";
import { MOST_NAMES, nameOf } from "./names.js";
import type { Passage } from "./passage-bounds.js";
import { createPassageReader } from "./passages.js";
import { createStepOutputs } from "./step-output.js";
import { createSuiteReader } from "./suites.js";
import { createTally } from "./tally.js";

export interface BuildScanner {
  add(line: string): void;
  /** Whether the next lines must be read in full, and not skimmed. */
  isAttentive(): boolean;
  onGap(): void;
  finish(): MavenLog;
}

/** Maven's own lines at the start and end of a build, and the one that says it runs in parallel. */
const MESSAGE =
  /^(?:Scanning for projects|BUILD (?:SUCCESS|FAILURE)$|Reactor Summary|Using the (?=Multi|Smart|BuildPlan|Concurrent))/;
/** `api ........ SUCCESS [  1.2 s]` */
const SUMMARY_STATE = / (SUCCESS|FAILURE|SKIPPED)(?: \[[^\]]{0,40}\])?$/;
const STATES = { SUCCESS: "passed", FAILURE: "failed", SKIPPED: "skipped" } as const;
const PLUGIN_OF_PASSAGE: Partial<Record<Passage["kind"], string>> = { rule: "enforcer", coverage: "jacoco" };

/** Reads the lines of one output stream, without their prefix. A stream may hold several builds in a row. */
export function createBuildScanner(onProgress?: (progress: Progress) => void): BuildScanner {
  const log: Pick<MavenLog, "hasStart" | "outcome" | "parallel" | "summary"> = {
    hasStart: false,
    parallel: false,
    summary: [],
  };
  let goal: RunningGoal = {};
  let tests = 0;
  let isAfterHeader = false;
  let isInSummary = false;
  let hasEnded = false;
  let settledPassages = 0;
  const progress = (more: number): void => {
    tests += more;
    onProgress?.({ module: goal.project, tests });
  };
  const parseLine = createLineParser();
  const outputs = createStepOutputs();
  const tally = createTally();
  const goals = createGoalReader();
  const suites = createSuiteReader(tally, progress);
  const printedBy = new Map<Passage, Partial<GoalFailure>>();
  const traces = new Map<Passage | undefined, Passage>();
  const reader = createPassageReader((kind) => ({
    project: goals.lastProjectOf.get(PLUGIN_OF_PASSAGE[kind] ?? "") ?? goal.project,
    suite: suites.last(),
  }));
  const { passages, losses } = reader;

  function onHeader(begun: RunningGoal): void {
    goal = begun;
    tally.onGoal();
    outputs.onGoal(begun, log.parallel);
    progress(0);
  }

  function onResult(result: "passed" | "failed"): void {
    // Errors in a build that passed come from another build, which one of its tests ran.
    if (result === "passed") {
      const own = passages.splice(settledPassages).filter(({ kind }) => kind !== "closing" && kind !== "poms");
      for (const passage of own) passages.push(passage);
    }
    if (log.outcome !== "failed") log.outcome = result;
    tally.onResult(result);
    outputs.pause();
    hasEnded = true;
    isInSummary = false;
  }

  function onMessage(text: string): void {
    const message = MESSAGE.exec(text)?.[0];
    if (message === "Scanning for projects") {
      tally.onStart();
      outputs.onStart();
      log.hasStart = true;
      settledPassages = passages.length;
      hasEnded = false;
    } else if (message === "Reactor Summary") {
      isInSummary = true;
      outputs.pause();
    } else if (message === "Using the ") log.parallel = true;
    else if (message) onResult(message === "BUILD SUCCESS" ? "passed" : "failed");
    else if (isInSummary && log.summary.length < MOST_NAMES) {
      const state = SUMMARY_STATE.exec(text);
      const name = state && nameOf(text.slice(0, state.index)).replace(/ \.+$/, "").trim();
      if (name) log.summary.push({ name, state: STATES[state[1] as keyof typeof STATES] });
    }
  }

  function onLine(line: LogLine): void {
    const { level, text } = line;
    const opened = reader.add(line);
    if (opened?.kind === "trace") traces.set(passages.at(-2), opened);
    if (opened?.kind === "closing") {
      tally.onGoalFailure();
      const failed = parseGoalFailure(opened.lines);
      // A terminal may have broken the line before the module's name.
      const isBroken = !failed.project && text.startsWith(GOAL_FAILED) && !log.parallel;
      printedBy.set(opened, outputs.of(isBroken ? goal : failed, log.parallel));
      if (!log.parallel) outputs.pause();
    }
    if (isAfterHeader && !log.parallel) goals.onFirstLine(text);
    const begun = level === "INFO" ? goals.begin(text) : undefined;
    isAfterHeader = begun !== undefined;
    if (begun) onHeader(begun);
    else {
      suites.add(line, goal, log.parallel);
      if (level === "INFO") onMessage(text);
      outputs.add(line);
    }
  }

  return {
    add(raw) {
      const line = parseLine(raw);
      if (line.level !== "DEBUG") onLine(line);
      else outputs.onDebug(line);
    },
    isAttentive: () => isInSummary || reader.isAttentive() || outputs.isAttentive(),
    onGap: outputs.onGap,
    finish() {
      const closing = passages.filter(({ kind }) => kind === "closing");
      const goalFailures: GoalFailure[] = closing.map((it) => ({
        ...parseGoalFailure(it.lines),
        ...printedBy.get(it),
        trace: traces.get(it)?.lines.join("\n"),
      }));
      const hasFailed = closing.length > 0 || passages.some(({ kind }) => kind === "poms");
      if (log.outcome === "failed" && !hasFailed && !log.parallel) goalFailures.push(...outputs.lastWithErrors());
      // A later build in the same log began and never ended.
      const outcome = hasFailed ? "failed" : log.outcome === "passed" && !hasEnded ? undefined : log.outcome;
      const isRecognised = outcome !== undefined || suites.suites.ranTests;
      const parts = { ...log, ...goals.goals, ...suites.suites, ...tally.finish() };
      return { ...parts, isRecognised, outcome, goalFailures, passages, losses };
    },
  };
}
