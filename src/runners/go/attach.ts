// Adds `-json` to a `go test` that whyfail starts itself. Inside a script, go's output must not change, so console.ts
// reads that instead.

import { existsSync, readlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "../../model/command.js";
import type { Attachment, AttachRequest } from "../../model/runner.js";
import { exactCommand } from "../../model/script.js";
import { flagWords, withoutFlags } from "../../shell/flags.js";
import { signalIfAlive } from "../../system/process-tree.js";
import { flagValue, type GoArguments, isOn, parseArguments, runsNoTests } from "./arguments.js";
import { readJson } from "./json.js";
import { noticesJson } from "./notices-json.js";
import { newPackageRun, readVerdict } from "./package-run.js";
import { plainOutput } from "./plain.js";
import { layoutFor, openGoStep } from "./step.js";

const POLL_MS = 20;
const POLLS = 100;
/** How long go gets to pass on the last output of a test binary. */
const RELAY_MS = 200;
const PROBE = { source: "probe", format: "go-test-json" } as const;

export function attach(command: Command, request: AttachRequest): Attachment | undefined {
  const args = parseArguments(command);
  // go prints errors on stderr, and only their order among the lines of stdout tells which package they belong to.
  if (!args || args.isWrapped) {
    const oneStream = request.calls.some(parseArguments);
    return { command, beforeStop: dumpStacks, oneStream, finish: finishOfScript(request) };
  }
  if (runsNoTests(args)) return undefined;
  const { projectRoot, openStep, given, fresh } = request;
  const layout = layoutFor(projectRoot, command);
  const [wantsJson, isVerbose] = [isOn(args, "json"), isOn(args, "v")];
  // `-shuffle=on` seeds each package from the clock in nanoseconds, which a JavaScript number cannot hold. So one small
  // seed is chosen for all packages.
  const seed = flagValue(args, "shuffle") === "on" ? Math.floor(Math.random() * 1e9) : undefined;
  const added = [
    ...(seed === undefined ? [] : [`-shuffle=${seed}`]),
    ...(fresh && !flagValue(args, "count") ? ["-count=1"] : []),
  ];
  const withEvents = withFlags(command, args, ["-json", ...added]);

  if (!wantsJson && noticesJson(layout.workFolder, args.packages, isVerbose)) {
    return {
      command: withFlags(
        command,
        args,
        added.filter((it) => it === "-count=1"),
      ),
      beforeStop: dumpStacks,
      oneStream: true,
      finish: fresh && !isVerbose ? namePassingTests(withEvents, given, request) : undefined,
    };
  }

  const step = openGoStep(openStep, { ...PROBE, ...(seed && { seed }) }, layout, given);
  const streams = args.packages.length === 0 || isOn(args, "bench", "fuzz");
  const reader = readJson(step, isVerbose || wantsJson ? undefined : () => plainOutput(streams));
  let hasEvents = false;
  return {
    command: withEvents,
    beforeStop: dumpStacks,
    translate(line, stream) {
      const shown = stream === "stdout" ? reader.read(line) : undefined;
      hasEvents ||= shown !== undefined;
      if (shown !== undefined) return wantsJson ? `${line}\n` : shown;
      // Before Go 1.24, build errors were plain text and not events: https://pkg.go.dev/cmd/go#hdr-Build__json_encoding
      const run = newPackageRun();
      if (readVerdict(run, line) && run.verdict === "unbuilt") step.addPackage(run);
      else step.addBuildLine(line);
      return `${line}\n`;
    },
    finish({ exitStatus, stoppedBy }) {
      reader.end();
      if (exitStatus === 0 && !hasEvents)
        step.emit({
          type: "note",
          diagnostic: { code: "not_attached", message: "go test printed none of the events of -json" },
        });
      if (!stoppedBy || hasEvents) step.close(stoppedBy ? undefined : exitStatus);
    },
  };
}

/** For a command that builds what its tests need, and then ends in a plain `go test`. */
function finishOfScript(request: AttachRequest): Attachment["finish"] {
  const last = request.calls.at(-1);
  const own = request.fresh && last?.canFailCommand ? exactCommand(last) : undefined;
  const args = own && parseArguments(own);
  if (!own || !args || args.isWrapped || isOn(args, "v", "json") || runsNoTests(args)) return undefined;
  return namePassingTests(withFlags(own, args, ["-json"]), own, request);
}

/** An experiment must know which tests passed, and plain output does not name them. So run again with `-json`. */
function namePassingTests(
  withEvents: Command,
  given: Command,
  { projectRoot, openStep }: AttachRequest,
): Attachment["finish"] {
  return async ({ exitStatus }, outputOf) => {
    if (exitStatus !== 0) return;
    const step = openGoStep(openStep, PROBE, layoutFor(projectRoot, given), given);
    const reader = readJson(step);
    const { lines } = await outputOf(withEvents, projectRoot);
    // The plain run has passed, so any failure here is caused by `-json` itself.
    for (const line of lines)
      reader.read(
        line.replace('"Action":"fail"', '"Action":"pass"').replace('"Output":"FAIL\\n"', '"Output":"PASS\\n"'),
      );
    step.close(0);
  };
}

function withFlags(command: Command, { head, flags, packages, custom, tail }: GoArguments, added: string[]): Command {
  if (added.length === 0) return command;
  // `-v` removes the marks that tell `testing`'s lines from a test's own: https://github.com/golang/go/issues/81599
  const kept = added.includes("-json") ? withoutFlags(flags, "json", "v") : flags;
  return { ...command, argv: [...head, ...flagWords(kept), ...added, ...packages, ...custom, ...tail] };
}

/**
 * SIGQUIT makes a Go program print every goroutine's stack and exit: https://pkg.go.dev/os/signal
 * Test binaries are found through /proc, so this works only on Linux.
 */
async function dumpStacks(pids: number[]): Promise<void> {
  const binaries = pids.filter(isTestBinary);
  if (binaries.length === 0) return;
  for (const pid of binaries) signalIfAlive(pid, "SIGQUIT");
  for (let polls = 0; polls < POLLS && binaries.some((pid) => existsSync(`/proc/${pid}`)); polls += 1)
    await sleep(POLL_MS);
  await sleep(RELAY_MS);
}

function isTestBinary(pid: number): boolean {
  try {
    return readlinkSync(`/proc/${pid}/exe`).endsWith(".test");
  } catch {
    return false;
  }
}
