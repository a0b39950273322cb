import { rmSync } from "node:fs";
import type { Command } from "../model/command.js";
import type { Run } from "../model/run.js";
import type { ObserveRequest, Progress, Runner } from "../model/runner.js";
import { readOutput } from "../readers/console/output.js";
import { writtenFromNowOn } from "../readers/reports/freshness.js";
import { watchNamedReports } from "../readers/reports/named.js";
import { secretsOfCommand } from "../redaction/redact.js";
import { RUNNERS } from "../runners/list.js";
import { readScript } from "../scripts/calls.js";
import { createFailureLines } from "../scripts/completeness.js";
import { withEnding } from "../steps/ending.js";
import { createFold } from "../steps/fold.js";
import type { Follower } from "../system/follow.js";
import { makeScratchFolder } from "../system/scratch.js";
import { watchListing } from "./listing.js";
import { withNamedReports } from "./named-reports.js";
import { attachProbes, type StartOptions, startProbed } from "./probes.js";

const POLL_MS = 200;

/** The options that a series of runs in one project share. */
export interface Watch extends StartOptions {
  /** Replaces the built-in runner of the same name. */
  runner?: Runner;
  reportGlobs: string[];
  captureLogs?: boolean;
  onProgress?(progress: Progress): void;
  onNotice?(text: string): void;
}

export type ObserveOptions = Partial<Pick<ObserveRequest, "target" | "keepTests" | "fresh" | "retries">>;

/** Runs one command with every probe attached. Every build that whyfail starts goes through here. */
export async function observe(session: Watch, command: Command, options: ObserveOptions = {}): Promise<Run> {
  const { projectRoot, reportGlobs, captureLogs = false, onNotice = () => {} } = session;
  const { target, keepTests = false, fresh = false, retries = 0 } = options;
  const runners = RUNNERS.map((it) => (it.name === session.runner?.name ? session.runner : it));
  const script = readScript(command, projectRoot, runners);
  const followers: Follower[] = [];
  const catchUp = (): void => {
    for (const follower of followers) follower.drain();
  };
  const fold = createFold({ projectRoot, keepTests, runners, catchUp });
  const { openStep } = fold;
  let folder: string | undefined;
  const scratch = (): string => {
    folder ??= makeScratchFolder();
    return folder;
  };
  const request = { projectRoot, reportGlobs, keepTests, target, fresh, retries, captureLogs, scratch, onNotice };
  let timer: NodeJS.Timeout | undefined;
  try {
    const readNamed = reportGlobs.length > 0 && (await watchNamedReports(request));
    const probes = await attachProbes(
      runners,
      script,
      { ...request, given: command, calls: script.calls, openStep },
      followers,
    );
    const needsReaders = (): boolean => {
      catchUp();
      return !script.isOneTool || !fold.isProbed();
    };
    const readers = runners.flatMap((it) => it.console ?? []);
    const output = readOutput({
      ...{ projectRoot, openStep, readers, needsReaders, calls: script.calls, buildTools: runners },
      request: { ...request, isFresh: writtenFromNowOn() },
      isProbed: ({ name }) => script.claimedBy(name).length > 0,
    });
    const [failureLines, listing] = [createFailureLines(), watchListing(command)];
    const poll = (): void => {
      catchUp();
      const all = [fold.progress(), ...probes.flatMap((it) => it.progress?.() ?? [])];
      session.onProgress?.(
        all.reduce((most, it) => (it.tests > most.tests || (!most.module && it.module) ? it : most)),
      );
    };
    timer = setInterval(poll, POLL_MS);
    // Loaded late, since node:child_process takes time that `why` should not pay.
    const processes = await import("../system/execute.js");
    const execution = await startProbed(
      session,
      probes.at(-1)?.command ?? command,
      script,
      probes,
      processes,
      (line) => {
        output.add(line);
        if (!script.isOneTool) failureLines.add(line);
        listing?.add({ text: line });
      },
    );
    poll();
    for (const probe of probes) await probe.finish?.(execution, processes.outputOf);
    const unclaimed = await output.finish(execution.exitStatus === 0 ? "passed" : "failed");
    const invocation = { command, script, execution };
    const { run: own, calls, readsReports } = fold.finish(invocation);
    const hasNamedReports = reportGlobs.length > 0;
    const run = withEnding(own, { ...invocation, calls, unclaimed, failureLines: failureLines.lines, hasNamedReports });
    run.secrets = script.calls.flatMap(secretsOfCommand).concat(run.secrets ?? []);
    if (listing && execution.exitStatus === 0 && run.counts.passed === 0)
      run.evidence = listing.lines().map(({ text }) => text);
    return readNamed && !readsReports ? withNamedReports(run, await readNamed(command)) : run;
  } finally {
    clearInterval(timer);
    for (const follower of followers) follower.close();
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
