// Watches a `cargo test` that whyfail starts itself. A script's own must print what it always does: console.ts reads that.
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { Command } from "../../model/command.js";
import type { Attachment, AttachRequest, OutputOf } from "../../model/runner.js";
import { splitEnvPrefix } from "../../shell/env-prefix.js";
import { flagValues, flagWords, hasFlag, withoutFlags } from "../../shell/flags.js";
import { isFile } from "../../system/files.js";
import { argvOf, type CargoArguments, onlyLists, parseArguments } from "./arguments.js";
import { neverRun, noteOn, whyCutShort } from "./ending.js";
import { moduleOf } from "./names.js";
import { isUnfinished, readCargoOutput, STATUS_LINE, type SuiteRun } from "./output.js";
import { namedAsRunning } from "./problems.js";
import { emitOutput, type KnownRun, openCargoStep } from "./step.js";
import { cluesOf, suiteFinder } from "./suites.js";

const OF_PROGRESS = /^test .+ \.\.\. (?:ok|ignored.*)$/;

// cargo names a suite on stderr and its results on stdout, so only their order in one stream tells what belongs together.
export function attach(command: Command, request: AttachRequest): Attachment | undefined {
  const { projectRoot, openStep, given, calls, keepTests, retries, fresh } = request;
  const args = parseArguments(command);
  if (!args)
    return calls.some(parseArguments) || isFile(join(projectRoot, "Cargo.toml"))
      ? { command, oneStream: true }
      : undefined;
  if (onlyLists(args)) return undefined;
  if (args.isNextest) return { command: fresh ? withEveryStatus(command, args) : command, oneStream: true };

  const step = openCargoStep(openStep, { source: "probe" }, projectRoot, given);
  const { output, read, end } = readCargoOutput();
  const isWanted = linesWanted(args);
  return {
    command: withMessages(command, args, retries > 0),
    oneStream: true,
    translate: (line) => (isWanted(line, read(line) === "message") ? `${line}\n` : ""),
    progress: () => ({
      module: output.runs.at(-1)?.suite?.packageName,
      tests: output.runs.flatMap((it) => it.transcript.sessions).reduce((sum, it) => sum + it.results.size, 0),
    }),
    async finish({ exitStatus, stoppedBy }, outputOf) {
      end();
      const { emit, places, workFolder } = step;
      const findSuite = suiteFinder(projectRoot, workFolder);
      const asked = output.isBuilt ? neverRun([], output.waiting, args, workFolder) : [];
      // A cargo that is quiet by its configuration names no suite.
      const isQuiet = output.runs.some(({ heading }) => !heading);
      const only = isQuiet && asked.length === 1 ? asked[0] : undefined;
      const runs = output.runs.map((run) =>
        Object.assign(run, { suite: run.suite ?? only ?? findSuite(cluesOf(run)) }),
      );
      const left =
        output.isBuilt && !(isQuiet && exitStatus === 0) ? neverRun(runs, output.waiting, args, workFolder) : [];
      const running = new Map<SuiteRun, string[]>();
      for (const run of runs.filter(isUnfinished)) running.set(run, await runningTests(run, command, args, outputOf));
      const hasFailed = exitStatus !== 0 && !stoppedBy;
      for (const suite of left) emit({ type: "module", module: { ...moduleOf(suite, places), state: "skipped" } });
      emitOutput(step, output, runs, { hasFailed, mayBeStopped: stoppedBy !== undefined, keepTests, running });
      const unread = {
        code: "not_attached",
        message: "cargo printed none of the messages of --message-format=json",
      } as const;
      const diagnostic =
        exitStatus === 0 && !hasFlag(args.cargo, "no-run") && (output.isBuilt ? noteOn(runs, left) : unread);
      if (diagnostic) emit({ type: "note", diagnostic });
      if (!stoppedBy) emit({ type: "close", status: exitStatus, cutShort: whyCutShort(runs, left, hasFailed, args) });
    },
  };
}

/** Asks for the build's messages, which tell whose each test binary is, and for the lines that `-q` leaves out. */
function withMessages(command: Command, args: CargoArguments, mayRetry: boolean): Command {
  const isShort = flagValues(args.cargo, "message-format").includes("short");
  const format = `--message-format=json-render-diagnostics${isShort ? ",json-diagnostic-short" : ""}`;
  const cargo = [
    ...flagWords(withoutFlags(args.cargo, "quiet", ...(wantsJson(args) ? [] : ["message-format"]))),
    ...(wantsJson(args) ? [] : [format]),
    // A retry can heal only a run that came to its end.
    ...(mayRetry && !hasFlag(args.cargo, "no-fail-fast") ? ["--no-fail-fast"] : []),
  ];
  const harness = flagWords(withoutFlags(args.harness, "quiet", ...(isTerse(args) ? ["format"] : [])));
  return { ...command, argv: argvOf(args, cargo, harness) };
}

/** An experiment must see which tests passed, and a profile may hide those. */
function withEveryStatus(command: Command, args: CargoArguments): Command {
  const cargo = [...flagWords(withoutFlags(args.cargo, "status-level")), "--status-level=pass"];
  return { ...command, argv: argvOf(args, cargo, flagWords(args.harness)) };
}

/** Says whether the user's own command would have printed a line. */
function linesWanted(args: CargoArguments): (line: string, isMessage: boolean) => boolean {
  const [json, quiet] = [wantsJson(args), hasFlag(args.cargo, "quiet")];
  const terse = quiet || hasFlag(args.harness, "quiet") || isTerse(args);
  return (line, isMessage) =>
    isMessage ? json : !(quiet && STATUS_LINE.test(line)) && !(terse && OF_PROGRESS.test(line));
}

function wantsJson({ cargo }: CargoArguments): boolean {
  return flagValues(cargo, "message-format").some((it) => it.includes("json"));
}

function isTerse({ harness }: CargoArguments): boolean {
  return flagValues(harness, "format").includes("terse");
}

/**
 * With several threads libtest names a test only at its end. It starts them in the order of its list, and keeps every
 * thread busy, so the first ones without a result are those at work.
 */
async function runningTests(
  run: KnownRun,
  command: Command,
  args: CargoArguments,
  outputOf: OutputOf,
): Promise<string[]> {
  const { executable, folder } = run.suite;
  const session = run.transcript.sessions.at(-1);
  const named = namedAsRunning(run);
  if (!executable || !folder || !session || session.pending !== undefined) return named;
  const { env } = splitEnvPrefix(command);
  const filters = [
    ...flagValues(args.cargo, ""),
    ...flagWords(withoutFlags(args.harness, "quiet", "format", "logfile")),
  ];
  const { lines } = await outputOf({ argv: [executable, ...filters, "--list"], env }, folder).catch(() => ({
    lines: [],
  }));
  const open = lines.flatMap((line) => /^(\S+): test$/.exec(line)?.[1] ?? []).filter((it) => !session.results.has(it));
  if (
    open.length === 0 ||
    (named.length === 1 && run.transcript.slow.length === 0 && open.includes(named[0] as string))
  )
    return named;
  const threads =
    flagValues(args.harness, "test-threads").at(-1) ?? env.RUST_TEST_THREADS ?? process.env.RUST_TEST_THREADS;
  return open.slice(0, Number(threads) || availableParallelism());
}
