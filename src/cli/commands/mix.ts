import type { Command } from "commander";
import { type ExUnitOptions, exunitWith, installMixTask, unstartedMixRun } from "../../app/mix.js";
import { NotStarted, WhyfailError } from "../../system/errors.js";
import { runAndRemember } from "../build.js";
import { examples, moduleFlag, numberIn, processFlags, projectFlag, reportFlags } from "../flags.js";
import { createPresenter, type ReportFlags } from "../present.js";
import { notice } from "../terminal.js";

interface MixFlags extends ReportFlags, ExUnitOptions {
  retry: boolean;
  installTask?: boolean;
}

export function defineMix(command: Command): void {
  command.argument("[args...]", "files, and flags that are not listed here, go to mix test").allowUnknownOption();
  processFlags(moduleFlag(projectFlag(command)))
    .option("--no-retry", "do not run failed tests a second time")
    .option("--list", "list the tests and run none")
    .option("--cover", "measure line coverage")
    .option("--cover-threshold <percent>", "with --cover: fail below this", numberIn(0, 100, "a number from 0 to 100"))
    .option("--quiet", "print nothing on stderr but errors")
    .option("--no-warn", "no tip about --failed, and no enforcement")
    .option("--enforce-failed", "refuse a full run while earlier failures are recorded")
    .option("--install-task", "install `mix test.json`, which calls this command");
  examples(reportFlags(command, "test-json"), [
    "whyfail mix",
    "whyfail mix test/cart_test.exs --seed 0 --format text",
    "whyfail mix --cover --cover-threshold 80 --summary-only",
  ]).action(async (args: string[], flags: MixFlags) => {
    if (flags.installTask)
      return installMixTask().then(() =>
        notice("Installed `mix test.json`. To remove it: mix archive.uninstall whyfail"),
      );
    process.exitCode = await mix(args, flags);
  });
}

async function mix(args: string[], flags: MixFlags): Promise<number> {
  if (flags.coverThreshold !== undefined && !flags.cover)
    throw new WhyfailError("--cover-threshold needs --cover", "Add --cover.");
  const presenter = await createPresenter(flags, { defaultFormat: "test-json", convention: "test-json" });
  if (flags.cover && flags.compact) notice("--compact prints no coverage; a threshold still applies.");
  const command = ["mix", "test", ...args];
  try {
    return await presenter.present(
      await runAndRemember({
        ...flags,
        command,
        retry: Number(flags.retry),
        keepTests: presenter.needsTests || flags.list,
        runner: exunitWith({ ...flags, obeysConfig: true }),
      }),
    );
  } catch (error) {
    // A program that waits for a document must get one, even if Mix cannot be started.
    if (error instanceof NotStarted) await presenter.present(unstartedMixRun(error, flags));
    throw error;
  }
}
