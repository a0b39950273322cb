// Asks a `cargo test` that whyfail starts itself for its JSON messages. Inside a script, cargo's output must not
// change, so console.ts reads that instead.
import { join } from "node:path";
import type { Command } from "../../model/command.js";
import type { Attachment, AttachRequest } from "../../model/runner.js";
import { flagValues, flagWords, hasFlag, withoutFlags } from "../../shell/flags.js";
import { isFile } from "../../system/files.js";
import { argvOf, type CargoArguments, onlyLists, parseArguments } from "./arguments.js";
import { neverRun, noteOn, whyCutShort } from "./ending.js";
import { moduleOf } from "./names.js";
import { isUnfinished, readCargoOutput, STATUS_LINE } from "./output.js";
import { listRunning, runningTestFinders } from "./running.js";
import { emitOutput, openCargoStep } from "./step.js";
import { cluesOf, suiteFinder } from "./suites.js";

const PROGRESS_LINE = /^test .+ \.\.\. (?:ok|ignored.*)$/;

// cargo names a suite on stderr and prints its results on stdout, so both must share one stream to stay in order.
export function attach(command: Command, request: AttachRequest): Attachment | undefined {
  const { projectRoot, openStep, given, calls, keepTests, retries, fresh } = request;
  const args = parseArguments(command);
  if (!args)
    return calls.some(parseArguments) || isFile(join(projectRoot, "Cargo.toml"))
      ? { command, oneStream: true, finish: (_, outputOf) => runningTestFinders.get(calls)?.(outputOf) }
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
      // With `term.quiet` in its configuration, cargo names no suite.
      const isQuiet = output.runs.some(({ heading }) => !heading);
      const only = isQuiet && asked.length === 1 ? asked[0] : undefined;
      const runs = output.runs.map((run) =>
        Object.assign(run, { suite: run.suite ?? only ?? findSuite(cluesOf(run)) }),
      );
      const left =
        output.isBuilt && !(isQuiet && exitStatus === 0) ? neverRun(runs, output.waiting, args, workFolder) : [];
      for (const run of runs.filter(isUnfinished)) {
        const { executable, folder } = run.suite;
        if (executable && folder) run.running = await listRunning(run, executable, folder, command, outputOf);
      }
      const isStopped = stoppedBy !== undefined;
      const hasFailed = exitStatus !== 0 && !stoppedBy;
      for (const suite of left) emit({ type: "module", module: { ...moduleOf(suite, places), state: "skipped" } });
      emitOutput(step, output, runs, { hasFailed, mayBeStopped: isStopped, isStopped, keepTests });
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

/** Asks for the build's JSON messages, and for the lines that `-q` would leave out. */
function withMessages(command: Command, args: CargoArguments, mayRetry: boolean): Command {
  const isShort = flagValues(args.cargo, "message-format").includes("short");
  const format = `--message-format=json-render-diagnostics${isShort ? ",json-diagnostic-short" : ""}`;
  const cargo = [
    ...flagWords(withoutFlags(args.cargo, "quiet", ...(wantsJson(args) ? [] : ["message-format"]))),
    ...(wantsJson(args) ? [] : [format]),
    // Retries can turn a run green only if every target ran.
    ...(mayRetry && !hasFlag(args.cargo, "no-fail-fast") ? ["--no-fail-fast"] : []),
  ];
  const harness = flagWords(withoutFlags(args.harness, "quiet", ...(isTerse(args) ? ["format"] : [])));
  return { ...command, argv: argvOf(args, cargo, harness) };
}

/** An experiment must see which tests passed, and a profile may hide them: https://nexte.st/docs/reporting/ */
function withEveryStatus(command: Command, args: CargoArguments): Command {
  const cargo = [...flagWords(withoutFlags(args.cargo, "status-level")), "--status-level=pass"];
  return { ...command, argv: argvOf(args, cargo, flagWords(args.harness)) };
}

/** Gives a function that says whether the user's own command would have printed a line. */
function linesWanted(args: CargoArguments): (line: string, isMessage: boolean) => boolean {
  const [json, quiet] = [wantsJson(args), hasFlag(args.cargo, "quiet")];
  const terse = quiet || hasFlag(args.harness, "quiet") || isTerse(args);
  return (line, isMessage) =>
    isMessage ? json : !(quiet && STATUS_LINE.test(line)) && !(terse && PROGRESS_LINE.test(line));
}

function wantsJson({ cargo }: CargoArguments): boolean {
  return flagValues(cargo, "message-format").some((it) => it.includes("json"));
}

function isTerse({ harness }: CargoArguments): boolean {
  return flagValues(harness, "format").includes("terse");
}
