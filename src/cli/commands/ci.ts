import { type Command, Option } from "commander";
import { currentCi, writeCiFiles } from "../../app/ci/system.js";
import { projectRootOf } from "../../app/project.js";
import { renderReport } from "../../app/render.js";
import type { RunOptions } from "../../app/run.js";
import type { Report } from "../../model/report.js";
import { WhyfailError } from "../../system/errors.js";
import { readAndRemember, runAndRemember } from "../build.js";
import { examples, inputFlags, logFlag, processFlags, reportFlags, retryFlag } from "../flags.js";
import { createPresenter, emit, type ReportFlags } from "../present.js";
import { notice, print, writeStderr } from "../terminal.js";
import { readSaved } from "./merge.js";

/** For reading the context and commenting together. */
const PROVIDER_MS = 18_000;

interface CiFlags extends ReportFlags, RunOptions {
  log?: string;
  from?: string[];
  comment?: boolean;
  commentKey: string;
  dryRun?: boolean;
}

export function defineCi(command: Command): void {
  command
    .argument("[command...]", "without one, read what the build left behind")
    .passThroughOptions()
    .optionsGroup("Publishing:")
    .option("--comment", "keep one comment on the pull request current")
    .option("--comment-key <key>", "tells this comment from those of other jobs", "default")
    .addOption(new Option("--dry-run", "print the comment instead of sending it").implies({ comment: true }))
    .addOption(new Option("--from <file...>", "publish saved JSON reports").conflicts(["log", "reports", "module"]));
  examples(reportFlags(retryFlag(processFlags(logFlag(inputFlags(command))))), [
    "whyfail ci --comment -- ./mvnw verify",
    "whyfail ci --baseline main.json --fail-on new -- mix test",
    "whyfail ci --comment --from reports/*/whyfail.json",
  ]).action(async (words: string[], flags: CiFlags) => {
    process.exitCode = await ci(words, flags);
  });
}

async function ci(words: string[], given: CiFlags): Promise<number> {
  const runs = words.length > 0;
  if (runs && (given.from || given.log))
    throw new WhyfailError("--from and --log do not go with a command", "Give one or the other.");
  const host = given.provider === "github" || given.provider === "gitlab" ? given.provider : currentCi();
  const flags = {
    ...given,
    provider: given.provider ?? (given.comment ? host : undefined),
    requireReports: given.requireReports || !runs,
  };
  const presenter = await createPresenter(flags, {
    convention: runs ? undefined : "read",
    isForeign: Boolean(flags.from),
  });
  const keepTests = presenter.needsTests || currentCi() === "gitlab";

  const built = await (flags.from
    ? readSaved(flags.from, flags, keepTests).then(withoutSavedContext)
    : runs
      ? runAndRemember({ ...flags, command: words, keepTests, exunit: { includeLogs: flags.includeLogs } })
      : readAndRemember({ ...flags, keepTests }));
  const deadline = Date.now() + PROVIDER_MS;
  const { report, body } = await commentIfAsked(await presenter.addContext(built), host, flags, deadline);
  await writeCiFiles(report, projectRootOf(flags.project), flags, notice);

  // The runner reads both streams, so annotations give way to a document that was asked for by name.
  const stdoutIsTaken = Boolean(flags.format || flags.compact || flags.template) && !flags.output;
  const say = stdoutIsTaken ? writeStderr : print;
  await emit(flags.output || stdoutIsTaken ? presenter.render(report) : inert(presenter.render(report)), flags.output);
  if (flags.output) await print(inert(renderReport(report, "text")));
  if (body) await say(`\n${inert(body)}`);
  if (currentCi() === "github" && !(stdoutIsTaken && flags.format === "github"))
    await say(renderReport(report, "github", { redact: flags.redact }));
  return presenter.exitStatus(report);
}

async function commentIfAsked(
  report: Report,
  host: ReturnType<typeof currentCi>,
  flags: CiFlags,
  deadline: number,
): Promise<{ report: Report; body?: string }> {
  if (!flags.comment) return { report };
  const { comment } = await import("../../app/ci/comment.js");
  const result = await comment(report, host, flags, deadline);
  notice(result.notice);
  return result;
}

/** A fork's job wrote the file, and must not speak for the provider. */
function withoutSavedContext(report: Report): Report {
  return {
    ...report,
    providerContext: undefined,
    findings: report.findings.map((finding) => ({ ...finding, prContext: undefined })),
  };
}

/** GitHub's runner obeys `##[command]` anywhere in a line, and `::command` at its start. */
function inert(text: string): string {
  return currentCi() === "github" ? text.replaceAll("##[", "## [").replace(/^([ \t]*):(?=:)/gm, "$1: ") : text;
}
