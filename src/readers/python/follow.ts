// Follows the probe's events. A passed test goes to the fold at once, and everything else waits for the session's end.
import type { Command } from "../../model/command.js";
import type { OpenStep } from "../../model/events.js";
import type { Options, ProbeEvent, PythonError, Started } from "./events.js";
import type { Origin } from "./own-command.js";
import { type Outcome, openSession, type PythonTool, type Session } from "./session.js";

/** A session with its processes. There are several under xdist. */
export interface ProbedSession {
  session: Session;
  processes: [Process, ...Process[]];
  direct?: Command;
  collected: number;
  ended: number;
  skippedFiles: Set<string>;
  warnings: string[];
  /** The tool's usage error. */
  refused?: string;
  broke?: PythonError;
  status?: number;
  /** A module that was not loaded from the scratch copy under test. */
  strayModule?: string;
}

export interface Process {
  id: string;
  started: Started;
  state: "open" | "closed" | "died";
  /** The `order` of its next test. */
  order: number;
  loading?: string;
  running?: Outcome;
  interrupted?: PythonError;
}

export interface Follower {
  probed: ProbedSession[];
  add(line: string): void;
  /** Whether any event could not be read. */
  isDamaged(): boolean;
}

/** Keeps each worker's tests together in the order, since only they can have affected each other. */
const ORDERS_PER_PROCESS = 1e8;

export function followProbe(
  tool: PythonTool,
  { projectRoot, openStep }: { projectRoot: string; openStep: OpenStep },
  originOf: (started: Started) => Origin,
): Follower {
  const probed: ProbedSession[] = [];
  const known = new Map<string, [ProbedSession, Process]>();
  let isDamaged = false;

  function start(id: string, started: Started): void {
    const process: Process = { id, started, state: "open", order: known.size * ORDERS_PER_PROCESS };
    let [own] = known.get(started.controller ?? "") ?? [];
    if (own) own.processes.push(process);
    else {
      const { direct, ...origin } = originOf(started);
      const opening = { source: "probe" as const, cwd: started.folder, ...origin };
      const session = Object.assign(openSession(tool, projectRoot, openStep, opening), { folder: started.folder });
      own = { session, direct, processes: [process], collected: 0, ended: 0, skippedFiles: new Set(), warnings: [] };
      probed.push(own);
    }
    known.set(id, [own, process]);
  }

  return {
    probed,
    isDamaged: () => isDamaged,
    add(line) {
      try {
        const event: ProbeEvent = JSON.parse(line);
        if (event.event === "started") start(event.process, event);
        else apply(event, ...(known.get(event.process) as [ProbedSession, Process]));
      } catch {
        isDamaged = true;
      }
    },
  };
}

function apply(event: Exclude<ProbeEvent, { event: "started" }>, probed: ProbedSession, process: Process): void {
  const { session } = probed;
  const isMain = process === probed.processes[0];
  switch (event.event) {
    case "test": {
      const { event: _, process: __, ...test } = event;
      const node = { kind: "test" as const, ...test };
      process.running = { node, state: "running", failures: [], order: process.order++ };
      break;
    }
    case "ended": {
      const outcome = Object.assign(process.running as Outcome, { state: event.state, ms: event.us / 1000 });
      const { node, ms, order } = outcome;
      if (outcome.failures.length > 0) session.outcomes.push(outcome);
      else session.emit({ type: "end", node, state: event.state, ms, order });
      process.running = undefined;
      probed.ended += 1;
      break;
    }
    case "failed":
      (process.running as Outcome).failures.push(event);
      break;
    case "hook_failed":
      session.hookFailures.push(event);
      if (event.title.startsWith("setUp")) probed.ended += event.tests.length;
      break;
    case "hook_skipped":
      for (const path of event.tests) session.emit({ type: "end", node: { kind: "test", path }, state: "skipped" });
      probed.ended += event.tests.length;
      break;
    case "configured":
      if (isMain) configure(session, event, process.started);
      break;
    case "loading":
      process.loading = event.path;
      break;
    case "load_skipped":
      probed.skippedFiles.add(event.path);
      break;
    case "load_failed":
      session.loadFailures.set(`${event.path}\n${event.nodeId}`, event);
      break;
    case "collected":
      process.loading = undefined;
      // Each worker collects all tests, and a script of unittest may run several suites.
      probed.collected = isMain ? probed.collected + event.count : Math.max(probed.collected, event.count);
      break;
    case "worker_died":
      for (const it of probed.processes.slice(1)) if (it.started.worker === event.worker) it.state = "died";
      break;
    case "warning":
      probed.warnings.push(event.text);
      break;
    case "uncovered":
      session.uncovered = event.files;
      break;
    case "refused":
      probed.refused ??= event.message;
      break;
    case "interrupted":
      process.interrupted = event.problem;
      break;
    case "broke":
      probed.broke ??= event.problem;
      break;
    case "closed":
      if (process.state === "open") process.state = "closed";
      probed.strayModule ||= event.strayModule ?? undefined;
      if (event.wasBuilt) probed.direct = undefined;
      if (!isMain) break;
      if (probed.direct) session.emit({ type: "configure", command: probed.direct });
      probed.status = event.status ?? undefined;
      session.emit({ type: "close", status: probed.status });
      break;
    default:
      throw new Error("an unknown event");
  }
}

function configure(
  session: Session,
  { event: _, process: __, ...options }: Options & Partial<ProbeEvent>,
  { wrapper }: Started,
): void {
  session.options = options;
  const value = options.seed?.value ?? "";
  const conditions = [
    ...(wrapper ? [`${wrapper.tool}=${wrapper.name}`] : []),
    ...(options.measuresCoverage && !options.skipsCoverage ? ["coverage"] : []),
    ...(options.warningFilters ?? []).filter((it) => it.startsWith("error")).map((it) => `-W${it}`),
  ];
  session.emit({ type: "configure", conditions, seed: /^\d{1,15}$/.test(value) ? Number(value) : undefined });
}
