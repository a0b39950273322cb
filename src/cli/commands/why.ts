import { type Command, Option } from "commander";
import { recall } from "../../app/last-run.js";
import { readAndRemember } from "../build.js";
import { examples, inputFlags, logFlag, reportFlags } from "../flags.js";
import { createPresenter, type ReportFlags } from "../present.js";

export function defineWhy(command: Command): void {
  logFlag(inputFlags(command)).addOption(
    new Option("--last", "show the last run again, in any format").conflicts(["log", "reports", "module"]),
  );
  examples(reportFlags(command), [
    "whyfail why --format markdown --output summary.md",
    "mvn verify | whyfail why --log -",
    "whyfail why --reports 'build/test-results/**/*.xml'",
  ]).action(async (flags: ReportFlags & { log?: string; last?: boolean }) => {
    const presenter = await createPresenter(flags, { convention: "read" });
    const report = flags.last ? recall(flags) : await readAndRemember({ ...flags, keepTests: presenter.needsTests });
    process.exitCode = await presenter.present(report);
  });
}
