// Turns the probe's events of one step into the fold's.

import type { Emit, Node, Problem } from "../../model/events.js";
import type { TestState } from "../../model/report.js";
import { projectPath } from "../../system/files.js";
import { groupBy } from "../../text/order.js";
import { type MixCall, moduleCommand, testCommand } from "./commands.js";
import type { ProbeEvent, RawFailure, RawTest, TestName } from "./events.js";
import { problemOf, stoppedAt } from "./exceptions.js";
import type { MixNode } from "./names.js";
import { type MixProject, moduleOfFolder } from "./project.js";

export interface Suites {
  add(event: ProbeEvent): void;
  started: number;
  finished: number;
  /** The states in which tests have ended. A module's failure counts as `failed`. */
  states: Set<TestState>;
  running: Map<string, Node>;
}

/** `call` is left out where the step cannot be started by itself. */
export function readSuites(emit: Emit, project: MixProject, call?: MixCall): Suites {
  const suites: Suites = { add, started: 0, finished: 0, states: new Set(), running: new Map() };
  const modules = new Map<string, { file: string; tests: TestName[]; byLine?: Map<number, TestName[]> }>();
  /** Tests that never began do not report their parameters, so one name may occur several times in a suite. */
  const neverBegun = new Map<string, number>();
  const invalid = new Map<string, [Node, RawTest][]>();
  const reported = new Set<string>();
  let app = project.modules[0];

  const nodeOf = ({ module, parameters, name, line }: Partial<TestName> & { module: string }): MixNode => ({
    kind: name === undefined ? "group" : "test",
    path: [app.path, module, parameters ?? "", ...(name === undefined ? [] : [name])],
    file: modules.get(module)?.file,
    line: line || undefined,
  });
  const keyOf = ({ path }: Node): string => path.join("\n");

  function add(event: ProbeEvent): void {
    switch (event.event) {
      case "suite_started":
        suites.started += 1;
        app = moduleOfFolder(project, event.folder);
        if (call) call.seed = event.seed;
        neverBegun.clear();
        emit({ type: "configure", seed: event.seed, module: app });
        break;
      case "suite_finished":
        suites.finished += 1;
        // `--max-failures` leaves modules open.
        for (const node of suites.running.values()) emit({ type: "pause", node });
        suites.running.clear();
        break;
      case "module_started":
        modules.set(event.module, { file: event.file, tests: event.tests });
        begin({ ...nodeOf(event), tests: event.tests });
        break;
      case "test_started":
        begin(nodeOf(event));
        break;
      case "test_finished":
        finishTest(event);
        break;
      case "module_finished":
        finishModule(event);
        break;
      case "test_stopped":
      case "module_stopped": {
        const node = nodeOf({ ...event, line: undefined });
        const problem = { ...stoppedAt(event.frames, project, app), output: event.output };
        emit({ type: "unfinished", node: suites.running.get(keyOf(node)) ?? node, problem });
      }
    }
  }

  function begin(node: MixNode): void {
    suites.running.set(keyOf(node), node);
    emit({ type: "begin", node });
  }

  /** Reports a node's problems once, even if its suite runs again. */
  function emitProblems(
    node: Node,
    problems: Problem[],
    output: string | null | undefined,
    more: Problem["overrides"],
  ): void {
    if (problems.length === 0 || reported.has(keyOf(node))) return;
    reported.add(keyOf(node));
    for (const { overrides, ...problem } of problems) {
      const phase = node.kind === "test" ? "call" : "setup";
      emit({
        type: "problem",
        node,
        phase,
        problem: { ...problem, output: output ?? undefined, overrides: { ...overrides, ...more } },
      });
    }
  }

  function commandOf({ module, name, line, tags }: RawTest): Problem["overrides"] {
    const own = modules.get(module);
    if (!call || !own) return undefined;
    own.byLine ??= groupBy(own.tests, (it) => it.line);
    const hasOwnLine = tags.file === own.file && own.byLine.get(line)?.length === 1;
    const file = projectPath(project.root, own.file);
    return { reproduce: testCommand(call, { file, line, name, hasOwnLine, isSkipped: Boolean(tags.skip) }) };
  }

  function finishTest(test: RawTest): void {
    const { state, failures, time, logs } = test;
    const node = { ...nodeOf(test), tags: test.tags };
    if (!suites.running.delete(keyOf(node))) {
      const nth = neverBegun.get(keyOf(node)) ?? 0;
      neverBegun.set(keyOf(node), nth + 1);
      if (nth > 0) node.path.push(String(nth));
    }
    suites.states.add(state);
    if (failures.length > 0) emitProblems(node, problemsOf(failures), test.output, commandOf(test));
    if (state === "invalid") invalid.get(test.module)?.push([node, test]) ?? invalid.set(test.module, [[node, test]]);
    emit({ type: "end", node, state, ms: Math.max(0, time) / 1000, logs: logs || undefined });
  }

  function finishModule(event: ProbeEvent & { event: "module_finished" }): void {
    const node = nodeOf({ module: event.module, parameters: event.parameters });
    const problems = problemsOf(event.failures);
    const [cause] = problems;
    if (cause) {
      suites.states.add("failed");
      const reproduce = call && node.file && { reproduce: moduleCommand(call, projectPath(project.root, node.file)) };
      emitProblems(node, problems, event.output, { testName: event.parameters ?? "", ...reproduce });
      const problem = {
        kind: "error" as const,
        type: cause.type,
        message: `not run, because setup_all failed: ${cause.message}`,
      };
      for (const [test, raw] of invalid.get(event.module)?.splice(0) ?? [])
        emitProblems(test, [problem], null, commandOf(raw));
    }
    suites.running.delete(keyOf(node));
    emit({ type: "end", node, state: cause ? "failed" : "passed" });
  }

  function problemsOf(failures: RawFailure[]): Problem[] {
    return failures.map((it) => problemOf(it, project, app));
  }
  return suites;
}
