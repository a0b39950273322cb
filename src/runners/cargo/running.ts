// Finds the tests that were running when a suite crashed or was stopped.

import { availableParallelism } from "node:os";
import { rustErrors } from "../../languages/rust.js";
import type { Command } from "../../model/command.js";
import type { OutputOf } from "../../model/runner.js";
import type { Call } from "../../model/script.js";
import { keptText } from "../../readers/console/kept-output.js";
import { splitEnvPrefix } from "../../shell/env-prefix.js";
import { flagValues, flagWords, withoutFlags } from "../../shell/flags.js";
import { parseArguments } from "./arguments.js";
import type { SuiteRun } from "./output.js";

/**
 * A console reader cannot start processes. It registers a function here, keyed by its script's calls, and the
 * attachment runs it after the build.
 */
export const runningTestFinders = new WeakMap<Call[], (outputOf: OutputOf) => Promise<void>>();

/** The running tests that the output itself names. */
export function namedAsRunning(run: SuiteRun): string[] {
  const { sessions, slow } = run.transcript;
  const session = sessions.at(-1);
  if (!session || session.summary) return [];
  const sure = session.pending ?? overflowedIn(run);
  return sure === undefined ? slow.filter((name) => !session.results.has(name)) : [sure];
}

function overflowedIn({ transcript }: SuiteRun): string | undefined {
  const thread = rustErrors(keptText(transcript.rest).trim()).find(({ type }) => type === "stack overflow")?.thread;
  return thread && !/^(?:main|<\w+>|\S+-worker\S*)$/.test(thread) ? thread : undefined;
}

/**
 * With several threads, libtest names a test only when it ends. It starts tests in the order of `--list` and keeps
 * every thread busy, so the first ones without a result were running.
 */
export async function listRunning(
  run: SuiteRun,
  executable: string,
  folder: string,
  command: Command,
  outputOf: OutputOf,
): Promise<string[] | undefined> {
  const session = run.transcript.sessions.at(-1);
  const args = parseArguments(command);
  if (!args || !session || session.pending !== undefined) return undefined;
  const { env } = splitEnvPrefix(command);
  const filters = [
    ...flagValues(args.cargo, ""),
    ...flagWords(withoutFlags(args.harness, "quiet", "format", "logfile")),
  ];
  const { lines } = await outputOf({ argv: [executable, ...filters, "--list"], env }, folder).catch(() => ({
    lines: [],
  }));
  const open = lines.flatMap((line) => /^(\S+): test$/.exec(line)?.[1] ?? []).filter((it) => !session.results.has(it));
  if (open.length === 0 || open.includes(overflowedIn(run) ?? "")) return undefined;
  const threads =
    flagValues(args.harness, "test-threads").at(-1) ?? env.RUST_TEST_THREADS ?? process.env.RUST_TEST_THREADS;
  return open.slice(0, Number(threads) || availableParallelism());
}
