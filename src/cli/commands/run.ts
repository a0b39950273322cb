import type { Command } from "commander";
import type { RunOptions } from "../../app/run.js";
import { runAndRemember } from "../build.js";
import { examples, inputFlags, processFlags, reportFlags, retryFlag } from "../flags.js";
import { createPresenter, emit, type ReportFlags } from "../present.js";
import { type DiagnoseFlags, diagnoseFlags, withDiagnoses } from "./diagnose.js";

export function defineRun(command: Command): void {
  command.argument("[command...]", "the build's command (default: the project's own tests)").passThroughOptions();
  examples(reportFlags(diagnoseFlags(retryFlag(processFlags(inputFlags(command))))), [
    "whyfail run",
    "whyfail run -- make check",
    "whyfail run --retry 2 --format json -- ./mvnw -Pci verify",
    "whyfail run --reports junit.xml -- ctest --output-junit junit.xml",
  ]).action(async (words: string[], flags: ReportFlags & RunOptions & DiagnoseFlags) => {
    const presenter = await createPresenter(flags);
    const built = await runAndRemember({ ...flags, command: words, keepTests: presenter.needsTests });
    const report = await withDiagnoses(await presenter.addContext(built), flags, words);
    await emit(presenter.render(report), flags.output);
    process.exitCode = presenter.exitStatus(report);
  });
}
