// Collects the events of one step while it runs. Tests that pass are counted and then dropped.
import type { Event, Node, Opening, Phase, Problem } from "../model/events.js";
import type { Module, TestCounts, TestState } from "../model/report.js";
import type { Run } from "../model/run.js";
import { countTest } from "../model/tests.js";
import { type KeptOutput, keepOutput } from "../readers/console/kept-output.js";

export interface PhasedProblem {
  phase: Phase;
  problem: Problem;
}

/** A node, with all that its events said about it. */
export interface Entry {
  node: Node;
  /** Before it ends, a node is `running` or `paused`, or `named` if an event only mentioned it. */
  state: TestState | "running" | "paused" | "named";
  problems?: PhasedProblem[];
  output?: KeptOutput;
  whyUnfinished?: Problem;
  ms?: number;
  order?: number;
  logs?: string;
}

export interface StepRecord {
  opening: Opening;
  /** Keyed by `keyOf`. */
  entries: Map<string, Entry>;
  /** The problems that belong to no node. */
  problems: PhasedProblem[];
  counts: TestCounts;
  ms: number;
  plan?: { tests: number; advice?: string };
  whyUnfinished?: Problem;
  modules: Map<string, Module>;
  additions: Partial<Run>[];
  result?: Run;
  close?: { status?: number; cutShort?: string };
  isWithdrawn?: boolean;
  /** For a step that was read from the console: the probe's steps that were running as it began. */
  during?: StepRecord[];
}

const OUTPUT_LIMIT = 256 * 1024;
const ALWAYS_KEPT: Entry["state"][] = ["failed", "flaky", "invalid"];

export function keyOf({ path }: Node): string {
  return path.join("\0");
}

export function hasEnded(entry: Entry): entry is Entry & { state: TestState } {
  return entry.state !== "running" && entry.state !== "paused" && entry.state !== "named";
}

export function newRecord(opening: Opening): StepRecord {
  const counts = { total: 0, passed: 0, failed: 0, skipped: 0, flaky: 0 };
  return { opening, entries: new Map(), problems: [], counts, ms: 0, modules: new Map(), additions: [] };
}

export function applyEvent(step: StepRecord, event: Event, keepTests: boolean): void {
  switch (event.type) {
    case "begin":
    case "pause": {
      const entry = entryOf(step, event.node);
      if (!hasEnded(entry)) entry.state = event.type === "begin" ? "running" : "paused";
      break;
    }
    case "end":
      endNode(step, event, keepTests);
      break;
    case "output": {
      const entry = entryOf(step, event.node);
      entry.output ??= keepOutput(OUTPUT_LIMIT);
      entry.output.add({ text: event.text });
      break;
    }
    case "problem": {
      const owner = event.node ? entryOf(step, event.node) : step;
      owner.problems ??= [];
      owner.problems.push({ phase: event.phase, problem: event.problem });
      break;
    }
    case "unfinished":
      (event.node ? entryOf(step, event.node) : step).whyUnfinished = event.problem;
      break;
    case "count":
      countTest(step.counts, event.state, event.tests);
      break;
    case "plan":
      step.plan = event;
      break;
    case "configure":
      step.opening = { ...step.opening, ...event };
      break;
    case "module":
      step.modules.set(event.module.path, event.module);
      break;
    case "note":
      step.additions.push({ diagnostics: [event.diagnostic] });
      break;
    case "add":
      step.additions.push(event.run);
      break;
    case "result":
      step.result = event.run;
      step.close ??= {};
      break;
    case "withdraw":
      step.isWithdrawn = true;
      break;
    case "close":
      step.close = event;
  }
}

function entryOf({ entries }: StepRecord, node: Node): Entry {
  const key = keyOf(node);
  let entry = entries.get(key);
  if (!entry) {
    entry = { node, state: "named" };
    entries.set(key, entry);
  } else if (node.file && node !== entry.node) entry.node = { ...entry.node, ...node };
  return entry;
}

function endNode(
  step: StepRecord,
  { node, state, ms = 0, order, logs }: Event & { type: "end" },
  keepTests: boolean,
): void {
  const entry = entryOf(step, node);
  if (node.kind !== "test") {
    entry.state = state;
    if (!entry.problems) step.entries.delete(keyOf(node));
    return;
  }
  step.ms += ms;
  if (hasEnded(entry)) {
    // A later pass does not count, since a test's output can look like one, and a repeated test fails if it ever did.
    if (state !== "flaky" && (state !== "failed" || entry.state === "flaky")) return;
    countTest(step.counts, entry.state, -1);
  }
  countTest(step.counts, state);
  const isBad = ALWAYS_KEPT.includes(state);
  if (!isBad && !keepTests && !step.opening.repeats) {
    step.entries.delete(keyOf(node));
    return;
  }
  Object.assign(entry, { state, ms, logs, order: order ?? step.counts.total });
  if (!isBad) Object.assign(entry, { problems: undefined, output: undefined });
}

/** The innermost nodes that began and never ended. */
export function unfinishedEntries({ entries }: StepRecord): Entry[] {
  const open = [...entries.values()].filter(({ state }) => state === "running");
  const holders = holdersOf(open);
  return open.filter(({ node }) => !holders.has(keyOf(node)));
}

/** The keys of all nodes that hold one of these. */
export function holdersOf(entries: Entry[]): Set<string> {
  return new Set(entries.flatMap(({ node: { path } }) => path.map((_, length) => path.slice(0, length).join("\0"))));
}
