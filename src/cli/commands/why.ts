import { type Command, Option } from "commander";
import { recall, remembering } from "../../app/last-run.js";
import type { Report } from "../../model/report.js";
import { WhyfailError } from "../../system/errors.js";
import { readAndRemember } from "../build.js";
import { examples, inputFlags, logFlag, reportFlags } from "../flags.js";
import { createPresenter, type ReportFlags } from "../present.js";
import { notice, writeStderr } from "../terminal.js";

const CLEAR_LINE = "\r\x1b[2K";
/** When stderr is not a terminal, progress is printed at most this often. */
const PROGRESS_MS = 5000;

interface WhyFlags extends ReportFlags {
  log?: string;
  last?: boolean;
  ci?: boolean;
}

export function defineWhy(command: Command): void {
  const local = ["log", "reports", "module"];
  logFlag(inputFlags(command.argument("[link]", "a run, job or pull request on GitHub or GitLab")))
    .addOption(new Option("--ci", "read the newest CI runs of the current branch").conflicts([...local, "last"]))
    .addOption(new Option("--last", "show the last run again, in any format").conflicts(local));
  examples(reportFlags(command), [
    "whyfail why --ci",
    "whyfail why https://github.com/OWNER/REPO/pull/7",
    "mvn verify | whyfail why --log -",
    "whyfail why --reports 'build/test-results/**/*.xml' --format markdown",
  ]).action(async (link: string | undefined, flags: WhyFlags) => {
    const other = [...local, "last", "ci"].find((name) => command.getOptionValueSource(name) === "cli");
    if (link !== undefined && other)
      throw new WhyfailError(`a link does not go with --${other}`, "Give one or the other.");
    const isOfCi = link !== undefined || flags.ci;
    const presenter = await createPresenter(flags, { convention: "read", hasBaseline: isOfCi });
    const readHere = () =>
      flags.last ? recall(flags) : readAndRemember({ ...flags, keepTests: presenter.needsTests });
    process.exitCode = await presenter.present(await (isOfCi ? readCi(link, flags) : readHere()));
  });
}

async function readCi(link: string | undefined, flags: WhyFlags): Promise<Report> {
  const { readCiRun } = await import("../../app/ci/read-run.js");
  const isLive = process.stderr.isTTY && process.env.TERM !== "dumb";
  const clear = () => isLive && writeStderr(CLEAR_LINE);
  let saidAt = 0;
  const onProgress = (text: string): void => {
    if (isLive) writeStderr(CLEAR_LINE + text);
    else if (Date.now() - saidAt >= PROGRESS_MS) {
      saidAt = Date.now();
      notice(`${text}.`);
    }
  };
  const onNotice = (text: string): void => {
    clear();
    notice(text);
  };
  if (isLive) onProgress("Finding the runs");
  const report = await readCiRun({ ...flags, link, onProgress, onNotice }).finally(clear);
  // Save only after reading, so that a mistyped link does not make the last run look outdated.
  return remembering(flags, notice, async () => report);
}
