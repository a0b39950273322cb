// Attaches the probe to a command that is `mix test` itself.
import type { Command } from "../../model/command.js";
import type { Emit } from "../../model/events.js";
import type { Execution } from "../../model/run.js";
import type { Attachment, AttachRequest } from "../../model/runner.js";
import { type Flag, flagValues, hasFlag } from "../../shell/flags.js";
import { WhyfailError } from "../../system/errors.js";
import { abortFailures, ranNoTest, whyNothingRan } from "./aborted-run.js";
import { flagsOf, withoutLine } from "./arguments.js";
import { type MixCall, testIdsOf } from "./commands.js";
import { coverageOf } from "./coverage.js";
import { type ProbeEvent, parseEvent, type RawCoverage } from "./events.js";
import { adviseOnFailed, hasRecordedFailures } from "./failure-record.js";
import { belowThreshold, refusedByMix } from "./gates.js";
import { fileByFile, unwrapFileByFile } from "./in-order.js";
import type { ExUnitOptions } from "./options.js";
import { createOutput } from "./output.js";
import { attachProbe } from "./probe.js";
import { type MixProject, readMixProject } from "./project.js";
import { runFailure } from "./run-failure.js";
import { createSlowest } from "./slowest.js";
import { ABORTED, LOST_EVENTS, openMixStep } from "./step.js";
import { readSuites } from "./suites.js";

const NO_COVER = "coverage could not be measured (on Debian, it needs the package erlang-tools)";

export function attachToMixTest(given: Command, options: ExUnitOptions, request: AttachRequest): Attachment {
  const { list, cover, coverThreshold, obeysConfig } = options;
  const project = readMixProject(request.projectRoot, given.cwd);
  const inTurn = unwrapFileByFile(given);
  const command = adjusted(inTurn ?? given, project, options, request.fresh);
  const flags = flagsOf(command);
  if (list && hasFlag(flags, "failed", "stale"))
    throw new WhyfailError(
      "--list does not go with --failed or --stale",
      "Mix would run those tests, or mark them as run.",
    );
  const { hint, refusal } = adviseOnFailed(project, flags, options, request.onNotice);
  const probe = attachProbe(command, request, {
    list,
    cover,
    only: list ? [] : testIdsOf(request.target),
    mayRefuse: refusal !== undefined,
    // A rerun of one app would write a different failure record than the umbrella's run did, so a failure would count
    // twice.
    keepsFailureRecord: request.target !== undefined && project.modules.length > 1,
  });

  // The step opens only with its first event, so that the console reader takes over if the probe did not load.
  let step: Emit | undefined;
  const emit: Emit = (event) => {
    step ??= openMixStep(request, project, { command, noRetry: reasonNotToRetry(flags) });
    step(event);
  };
  const call: MixCall = { command, flags };
  const [suites, output, slowest] = [readSuites(emit, project, call), createOutput(), createSlowest()];
  const seen = new Map<ProbeEvent["event"], ProbeEvent>();
  const snapshots: RawCoverage[] = [];
  let durationUs = 0;

  function onEvent(event: ProbeEvent): void {
    seen.set(event.event, event);
    suites.add(event);
    if (event.event === "test_finished") slowest.add(event);
    else if (event.event === "suite_finished") durationUs += event.time;
    else if (event.event === "coverage") snapshots.push(...event.modules);
    else if (event.event === "suite_started") {
      slowest.limit(event.slowest ?? 0, event.slowestModules ?? 0);
      if (obeysConfig && event.retry === false)
        emit({ type: "configure", noRetry: "config :ex_unit_json has retry: false" });
    }
  }

  function finish(execution: Execution): void {
    if (refusal && seen.has("refused")) throw refusal;
    if (suites.started === 0 && output.summaries > 0) return;
    const run = { ...call, project, suites, output, status: execution.exitStatus };
    const isLost = seen.has("probe_failed") || output.summaries > suites.finished;
    const coverage = seen.has("coverage") ? coverageOf(project, snapshots, coverThreshold) : undefined;
    // The output of a VM that is being stopped would look like a crash.
    const broken = execution.stoppedBy ? [] : abortFailures(run, isLost);
    const isJudged = !execution.stoppedBy && !isLost && broken.length === 0;
    if (isJudged)
      broken.push(...(seen.has("cover_failed") ? [runFailure(run, "build", NO_COVER)] : whyNothingRan(run)));
    const isWhole = isJudged && broken.length === 0;
    const failures = isWhole
      ? [...refusedByMix(run, coverage), ...belowThreshold(run, coverage, coverThreshold)]
      : broken;
    if (!execution.stoppedBy) for (const node of suites.running.values()) emit({ type: "pause", node });

    // With `--only`, Mix fails a listing, because no test was executed.
    const status = list && isWhole && suites.started > 0 ? 0 : execution.exitStatus;
    const noTests = isWhole && ranNoTest(suites) ? [{ code: "no_tests" as const, message: "no test ran" }] : [];
    emit({
      type: "add",
      run: {
        failures,
        durationUs,
        reportCount: suites.finished,
        coverage: cover ? coverage : undefined,
        diagnostics: [...noTests, ...slowest.notes()],
        invocation: list ? { ...execution, exitStatus: status, command } : undefined,
        // This run may have cleared the recorded failures.
        hint: hint && hasRecordedFailures(project) ? hint : undefined,
      },
    });
    const stopped = seen.has("max_failures_reached") ? "--max-failures stopped the run; leave it out" : undefined;
    const cutShort = stopped ?? (broken.length > 0 ? ABORTED : isLost ? LOST_EVENTS : undefined);
    if (!execution.stoppedBy) emit({ type: "close", status, cutShort });
  }

  return {
    command: inTurn ? fileByFile(probe.command) : probe.command,
    onLine: output.add,
    events: { path: probe.events, onLine: (line) => onEvent(parseEvent(line)) },
    finish,
  };
}

/** Adds `--cover` where Mix must export coverage. Drops `--stale` from a fresh run, since it skips unchanged tests. */
function adjusted(command: Command, project: MixProject, { cover }: ExUnitOptions, fresh: boolean): Command {
  const exports = cover && (project.exportsCoverage || hasFlag(flagsOf(command), "export-coverage", "partitions"));
  const argv = command.argv.filter((word) => !fresh || word !== "--stale");
  return { ...command, argv: exports ? [...argv, "--cover"] : argv };
}

function reasonNotToRetry(flags: Flag[]): string | undefined {
  if (hasFlag(flags, "failed")) return "--failed is a rerun already";
  if (hasFlag(flags, "repeat-until-failure")) return "--repeat-until-failure looks for flaky tests";
  return flagValues(flags, "").some((path) => path !== withoutLine(path)) ? "a test was named by file:line" : undefined;
}
