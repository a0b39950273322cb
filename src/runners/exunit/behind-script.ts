// Watches a script or a Mix alias that may start `mix test`. Each suite is a step, as it is on the console.
import type { Command } from "../../model/command.js";
import type { Emit } from "../../model/events.js";
import type { Attachment, AttachRequest } from "../../model/runner.js";
import { projectPath } from "../../system/files.js";
import { abortFailures, type EndedRun } from "./aborted-run.js";
import { flagsOf, isMix } from "./arguments.js";
import { coverageOf } from "./coverage.js";
import { type ProbeEvent, parseEvent, type RawCoverage } from "./events.js";
import { refusedByMix } from "./gates.js";
import { createOutput } from "./output.js";
import { attachProbe } from "./probe.js";
import { readMixProject } from "./project.js";
import { ABORTED, openMixStep } from "./step.js";
import { readSuites } from "./suites.js";

interface Suite extends EndedRun {
  emit: Emit;
  cutShort?: string;
  snapshot?: RawCoverage[];
}

export function attachBehindScript(given: Command, request: AttachRequest): Attachment {
  const { projectRoot, calls } = request;
  const probe = attachProbe(given, request, { isScript: true });
  const output = createOutput();
  const all: Suite[] = [];
  const latest = new Map<string | undefined, Suite>();
  const callOfVm = new Map<string | undefined, (typeof calls)[number] | undefined>();

  function open({ vm, cwd = projectRoot }: ProbeEvent): Suite {
    const project = readMixProject(projectRoot, projectPath(projectRoot, cwd));
    const own = calls.filter((it) => isMix(it) && (it.cwd ?? ".") === project.modules[0].path);
    const tests = own.filter(({ argv }) => argv[1] === "test");
    const taken = [...callOfVm.values()];
    if (!callOfVm.has(vm)) callOfVm.set(vm, tests.find((it) => !taken.includes(it)) ?? own.at(-1));
    const call = callOfVm.get(vm);
    // An alias, or a task such as `mix coveralls`, runs the tests that `mix test` does.
    const argv = call && (tests.includes(call) ? call.argv : [call.argv[0] as string, "test"]);
    const command = argv && call?.isExact ? { argv, cwd: call.cwd, env: call.env } : undefined;
    const emit = openMixStep(request, project, { call, command });
    const mix = { command: command ?? { argv: [] }, flags: command ? flagsOf(command) : [] };
    const suites = readSuites(emit, project, command && mix);
    // A failure of the whole run may need the alias's own flags.
    const whole = command && call && { ...command, argv: call.argv };
    all.push({ project, command: whole, flags: mix.flags, suites, output, emit });
    return all.at(-1) as Suite;
  }

  function onEvent(event: ProbeEvent): void {
    if (event.event === "suite_started") latest.set(event.vm, open(event));
    const suite = latest.get(event.vm) ?? all.at(-1);
    suite?.suites.add(event);
    if (!suite) return;
    if (event.event === "suite_started") suite.seed = event.seed;
    else if (event.event === "coverage") suite.snapshot = event.modules;
    else if (event.event === "max_failures_reached") suite.cutShort = "--max-failures stopped the run; leave it out";
    else if (event.event === "probe_failed") suite.emit({ type: "withdraw" });
    if (suite.suites.finished > 0) suite.emit({ type: "close", cutShort: suite.cutShort });
  }

  return {
    command: probe.command,
    onLine: output.add,
    events: { path: probe.events, onLine: (line) => onEvent(parseEvent(line)) },
    finish({ stoppedBy }) {
      for (const suite of stoppedBy ? [] : all) {
        const { emit, suites, project, snapshot } = suite;
        if (suites.finished === 0) {
          const isLost = output.summaries >= all.length;
          for (const node of suites.running.values()) emit({ type: "pause", node });
          const failures = abortFailures(suite, isLost);
          emit({ type: "add", run: { failures } });
          emit(failures.length > 0 ? { type: "close", cutShort: ABORTED } : { type: "withdraw" });
        } else if (suite === all.at(-1))
          emit({ type: "add", run: { failures: refusedByMix(suite, snapshot && coverageOf(project, snapshot)) } });
      }
    },
  };
}
