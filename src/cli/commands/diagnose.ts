import { constants } from "node:os";
import { type Command, Option } from "commander";
import type { DiagnoseOptions } from "../../app/diagnose.js";
import { SHELL_NAMES } from "../../app/shell.js";
import type { ShellName } from "../../model/options.js";
import type { Report } from "../../model/report.js";
import { oneLine } from "../../text/clean.js";
import { examples, numberIn, oneOf, projectFlag } from "../flags.js";
import { emit, styleFor } from "../present.js";
import { notice, writeStderr } from "../terminal.js";
import { type WatchFlags, watch } from "../watch.js";

const SECONDS_AFTER_A_BUILD = 300;
const OUTCOMES = { failed: "fails", passed: "passes", neither: "says nothing" };
const seconds = numberIn(0.001, 2_000_000, "a number of seconds");

interface Flags extends DiagnoseOptions, WatchFlags {
  format?: "text" | "json" | "markdown";
  output?: string;
  shell?: ShellName;
}

export function defineDiagnose(command: Command): void {
  projectFlag(
    command.argument("[id]", "a finding of the last run: its number, or the start of its ID (default: the only one)"),
  )
    .optionsGroup("Experiments:")
    .option("--good <ref>", "a revision at which it passed (default: search for one)")
    .option(
      "--runs <n>",
      "how often an outcome must be seen to count (default: 3)",
      numberIn(1, 1000, "a whole number from 1 to 1000", true),
    )
    .option("--install", "give old revisions their own dependencies, which uses the network")
    .option("--max-time <seconds>", "stop after this long, and say what is known (default: 1800)", seconds)
    .option("--verbose", "pass each experiment's output on to stderr")
    .optionsGroup("Output:")
    .option("--format <name>", "text, json, markdown (default: text)", oneOf(["text", "json", "markdown"]))
    .option("--output <file>", "write to a file instead of stdout")
    .option("--shell <name>", "quote the command for sh, powershell or cmd", oneOf(SHELL_NAMES))
    .option("--no-redact", "leave secrets in");
  examples(command, [
    "whyfail diagnose receipttest-printstotal",
    "whyfail diagnose api-cart --good v2.1 --format json",
  ]);
  command.action(async (id: string | undefined, flags: Flags) => {
    const { diagnose } = await import("../../app/diagnose.js");
    const { renderDiagnosis } = await import("../../app/diagnose-document.js");
    const found = await watchExperiments(flags, (hooks) => diagnose(id, { ...flags, ...hooks }));
    await emit(renderDiagnosis(found, flags.format ?? "text", { ...flags, ...styleFor(flags) }), flags.output);
    process.exitCode = found.verdict === "inconclusive" ? 2 : 0;
  });
}

export interface DiagnoseFlags extends WatchFlags, Pick<DiagnoseOptions, "maxTime" | "redact"> {
  diagnose?: boolean;
  diagnoseTime?: number;
}

export function diagnoseFlags(command: Command): Command {
  const time = `the time for all of that (default: ${SECONDS_AFTER_A_BUILD})`;
  return command
    .option("--diagnose", "find out by experiment why one finding of each cause fails")
    .addOption(new Option("--diagnose-time <seconds>", time).argParser(seconds).implies({ diagnose: true }));
}

/** What `--diagnose` does after a build. It also keeps within `--max-time`. */
export async function withDiagnoses(report: Report, flags: DiagnoseFlags, command: string[]): Promise<Report> {
  if (!flags.diagnose) return report;
  if (wasStopped(report)) {
    notice("Nothing was diagnosed, since the build was stopped.");
    return report;
  }
  const { diagnoseCauses } = await import("../../app/diagnose-causes.js");
  const { redact, diagnoseTime = SECONDS_AFTER_A_BUILD, maxTime: whole = Number.POSITIVE_INFINITY } = flags;
  const maxTime = Math.min(diagnoseTime, whole - process.uptime());
  return watchExperiments(flags, (hooks) =>
    diagnoseCauses(report, { ...hooks, command, redact, maxTime, onNotice: notice }),
  );
}

/** By its time limit or a signal, as opposed to a crash, which is worth a diagnosis. */
function wasStopped({ run }: Report): boolean {
  const { SIGHUP, SIGINT, SIGQUIT, SIGTERM } = constants.signals;
  return [124, ...[SIGHUP, SIGINT, SIGQUIT, SIGTERM].map((it) => 128 + it)].includes(run?.exitStatus ?? 0);
}

/** Shows each experiment on stderr as it starts, and its outcome as it ends. */
async function watchExperiments<T>({ verbose }: WatchFlags, work: (hooks: DiagnoseOptions) => Promise<T>): Promise<T> {
  const onExperiment: DiagnoseOptions["onExperiment"] = ({ number, setting, left }) => {
    writeStderr(`Run ${number}${left > 0 ? `, about ${left} more` : ""}: ${setting} ...${verbose ? "\n" : " "}`);
    return (end) => notice(end ? OUTCOMES[end.outcome] + (end.reason ? `: ${oneLine(end.reason)}` : "") : "stopped");
  };
  const onSuspect = (text: string): void => notice(`Likely cause: ${oneLine(text).replace(/\.$/, "")}. Confirming it.`);
  return watch({ verbose, quiet: true }, ({ signal, onOutput }) => work({ signal, onOutput, onExperiment, onSuspect }));
}
