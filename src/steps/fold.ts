// Folds the events of every tool in a build into one `Run`.
import { resolve } from "node:path";
import type { Command } from "../model/command.js";
import type { OpenStep } from "../model/events.js";
import type { Step, TestRef } from "../model/report.js";
import type { Execution, Run } from "../model/run.js";
import type { Progress, Project, Runner } from "../model/runner.js";
import type { Call } from "../model/script.js";
import { createLocator } from "../readers/locate/locator.js";
import { emptyRun, folderModule } from "../readers/reports/empty-run.js";
import type { Script } from "../scripts/calls.js";
import { projectPath, withCachedStats } from "../system/files.js";
import { commandsOfStep, projectOfStep } from "./commands.js";
import { joinRuns } from "./join.js";
import { matchCalls } from "./match-calls.js";
import { applyEvent, newRecord, type StepRecord } from "./record.js";
import { runOfStep } from "./step-run.js";
import { isStartedByTest, withoutTwins } from "./twins.js";

export interface FoldOptions {
  projectRoot: string;
  keepTests: boolean;
  runners: Runner[];
  /** Brings the probes' events up to date, so that the fold can tell what was running when a line was printed. */
  catchUp?(): void;
}

/** A command that whyfail ran. A saved log has none. */
export interface Invocation {
  command: Command;
  script: Script;
  execution: Execution;
}

export interface Fold {
  openStep: OpenStep;
  progress(): Progress;
  /** Whether a probe has reported a step. */
  isProbed(): boolean;
  /** `calls` has each step's call in the script, where that is known. */
  finish(invocation?: Invocation): { run: Run; calls: Map<Step, Call | undefined>; readsReports: boolean };
}

const NO_SCRIPT: Script = { calls: [], isOneTool: false, claimedBy: () => [], isTool: () => false, callsOf: () => [] };

export function createFold(options: FoldOptions): Fold {
  const records: StepRecord[] = [];
  const probed = (): StepRecord[] => records.filter(({ opening }) => opening.source === "probe");
  return {
    openStep(opening) {
      const record = newRecord(opening);
      if (opening.source === "console" && options.catchUp) {
        const running = probed().filter(({ close }) => !close);
        options.catchUp();
        record.during = probed().filter((it) => !it.close || running.includes(it));
      }
      records.push(record);
      return (event) => applyEvent(record, event, options.keepTests);
    },
    progress() {
      const counted = probed().length > 0 ? probed() : records;
      const last = counted.at(-1);
      const module = [...(last?.modules.values() ?? [])].at(-1) ?? last?.opening.module;
      return { module: module?.name, tests: counted.reduce((sum, { counts }) => sum + counts.total, 0) };
    },
    isProbed: () => probed().length > 0,
    // Stats are cached, since each failure's command looks for the same few files.
    finish: (invocation) => withCachedStats(() => foldSteps(withoutWithdrawn(records), options, invocation)),
  };
}

function withoutWithdrawn(records: StepRecord[]): StepRecord[] {
  const stays = ({ isWithdrawn }: StepRecord): boolean => !isWithdrawn;
  return records.filter(stays).map((it) => Object.assign(it, { during: it.during?.filter(stays) }));
}

function foldSteps(all: StepRecord[], { projectRoot, keepTests, runners }: FoldOptions, invocation?: Invocation) {
  const { command, script = NO_SCRIPT, execution } = invocation ?? {};
  const hasPassed = execution?.exitStatus === 0;
  // If the command is one tool, all the output is that tool's, and no console step is needed.
  const isDirect = script.isOneTool && all.some(({ opening }) => opening.source === "probe");
  // A tool that the script does not call may have been started by a test. Timing cannot prove that, since output is
  // read late and steps may run side by side, so it is assumed only if the command passed.
  const mayBeNested = (tool: string): boolean => hasPassed && script.claimedBy(tool).length === 0;
  const seen = isDirect ? all.filter(({ opening }) => opening.source === "probe") : withoutTwins(all, mayBeNested);
  const matches = matchCalls(seen, script, runners, projectRoot);
  const records = seen.filter((it) => !(hasPassed && isStartedByTest(it, all, matches)));
  const order = (record: StepRecord): number => script.calls.indexOf(matches.get(record) as Call);
  // Probes are read late, so only the script shows the order of the steps.
  if (records.every((it) => matches.has(it))) records.sort((a, b) => order(a) - order(b));

  const locator = createLocator(projectRoot);
  const calls = new Map<Step, Call | undefined>();
  const [first, ...rest] = records.map((record) => {
    const { opening } = record;
    const call = matches.get(record);
    const runner = runners.find(({ name }) => name === opening.tool);
    const detail = commandsOfStep(opening, call, script, command);
    const isInCi = command && (command.env?.CI ?? process.env.CI);
    const conditions = [...(opening.conditions ?? []), ...(isInCi ? ["CI"] : [])];
    const step: Step = {
      tool: opening.tool,
      cwd: projectPath(projectRoot, resolve(projectRoot, opening.cwd ?? call?.cwd ?? ".")),
      result: "unknown",
      conditions: conditions.length > 0 ? conditions : undefined,
      detail,
    };
    calls.set(step, call);

    let project: Project | undefined;
    const commandFor = (tests?: TestRef[]): Command | undefined => {
      if (!runner || (!tests && detail.command)) return detail.command;
      project ??= projectOfStep(runner, projectRoot, { command: detail.command, isEnclosed: detail.isEnclosed });
      return project.command({ tests, seed: opening.seed });
    };
    const context = { opening, step, locator, commandFor, module: opening.module ?? folderModule(projectRoot) };
    const run = runOfStep(record, context, { projectRoot, keepTests, execution });
    // A script may ignore a linter's failure on purpose.
    if (hasPassed && !runner) for (const failure of run.failures) failure.advisory = true;
    return run;
  });
  const readsReports = records.some(({ opening }) => opening.readsReports);
  return { run: first ? joinRuns([first, ...rest]) : runOfUnknownTool(projectRoot, invocation), calls, readsReports };
}

function runOfUnknownTool(projectRoot: string, invocation?: Invocation): Run {
  const run = emptyRun("generic", projectRoot, [folderModule(projectRoot)]);
  if (!invocation) return run;
  const { command, execution } = invocation;
  const result = execution.exitStatus === 0 ? "passed" : "failed";
  return {
    ...run,
    steps: [{ tool: "generic", cwd: command.cwd ?? ".", result, detail: { command, isEnclosed: true } }],
  };
}
