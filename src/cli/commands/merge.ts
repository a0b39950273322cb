import type { Command } from "commander";
import type { Report } from "../../model/report.js";
import { examples, projectFlag, reportFlags } from "../flags.js";
import { createPresenter, type ReportFlags } from "../present.js";
import { notice } from "../terminal.js";

export function defineMerge(command: Command): void {
  command.argument("<file...>", "reports saved with --format json");
  examples(reportFlags(projectFlag(command).option("--require-reports", "exit 2 unless reports prove a pass")), [
    "whyfail merge shard-*.json --format json --output all.json",
    "whyfail merge report.json --format markdown",
  ]).action(async (files: string[], flags: ReportFlags) => {
    const presenter = await createPresenter(flags, { convention: "read", isForeign: true });
    const report = await readSaved(files, flags, presenter.needsTests);
    process.exitCode = await presenter.present(report);
  });
}

export async function readSaved(files: string[], flags: ReportFlags, needsTests: boolean): Promise<Report> {
  const { mergeFiles } = await import("../../app/merge.js");
  return mergeFiles(files, { ...flags, needsTests, onNotice: notice });
}
