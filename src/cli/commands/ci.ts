import { type Command, Option } from "commander";
import type { CommentOptions, CommentResult } from "../../app/ci/comment.js";
import { currentCi, writeCiFiles } from "../../app/ci/system.js";
import { projectRootOf } from "../../app/project.js";
import { renderReport } from "../../app/render.js";
import type { RunOptions } from "../../app/run.js";
import { withFailingLines } from "../../app/source-lines.js";
import type { Report } from "../../model/report.js";
import { WhyfailError } from "../../system/errors.js";
import { readAndRemember, runAndRemember } from "../build.js";
import { examples, inputFlags, logFlag, processFlags, reportFlags, retryFlag } from "../flags.js";
import { createPresenter, emit, type Presenter, type ReportFlags } from "../present.js";
import { notice, print, printAsIs, writeStderr, writeStderrAsIs } from "../terminal.js";
import { type DiagnoseFlags, diagnoseFlags, withDiagnoses } from "./diagnose.js";
import { readSaved } from "./merge.js";

/** The total time for reading the context and posting the comment. */
const PROVIDER_MS = 18_000;

interface CiFlags extends ReportFlags, RunOptions, DiagnoseFlags {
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
    .addOption(
      new Option("--from <file...>", "publish saved JSON reports").conflicts(["log", "reports", "module", "diagnose"]),
    );
  examples(reportFlags(diagnoseFlags(retryFlag(processFlags(logFlag(inputFlags(command)))))), [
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
  const provider = given.provider ?? (given.comment && !given.providerContext ? host : undefined);
  const flags = { ...given, provider, requireReports: given.requireReports || !runs };
  const options = { convention: runs ? undefined : ("read" as const), isForeign: Boolean(flags.from) };
  const presenter = await createPresenter(flags, options);

  const built = await build(words, flags, presenter.needsTests);
  const asked = Date.now();
  const withContext = await presenter.addContext(built);
  const leftMs = PROVIDER_MS - (Date.now() - asked);
  const diagnosed = await withDiagnoses(withContext, flags, words);
  const deadline = Date.now() + leftMs;
  const commented = flags.comment ? await comment(diagnosed, flags, { provider: host, deadline }) : undefined;
  const report = commented?.report ?? diagnosed;
  writeCiFiles(report, projectRootOf(flags.project), unbudgeted(flags), notice);
  await writeLog(report, presenter, flags, commented?.body);
  return presenter.exitStatus(report);
}

async function build(command: string[], flags: CiFlags, needsTests: boolean): Promise<Report> {
  if (flags.from) return withoutSavedContext(await readSaved(flags.from, flags, needsTests));
  const options = { ...flags, keepTests: needsTests || currentCi() === "gitlab" };
  return command.length > 0
    ? runAndRemember({ ...options, command })
    : readAndRemember({ ...options, requireCurrent: !flags.log });
}

/** A fork's job may have written the file, so the provider context in it is not trusted. */
function withoutSavedContext(report: Report): Report {
  const findings = report.findings.map((finding) => ({ ...finding, prContext: undefined }));
  return { ...report, providerContext: undefined, findings };
}

async function comment(
  report: Report,
  flags: CiFlags,
  target: Pick<CommentOptions, "provider" | "deadline">,
): Promise<CommentResult> {
  const markdown = renderReport(report, "markdown", unbudgeted(flags));
  const result = await (await import("../../app/ci/comment.js")).comment(report, markdown, { ...flags, ...target });
  notice(result.notice);
  return result;
}

/** A budget applies to the document on stdout or in `--output`, and not to what is published. */
function unbudgeted(flags: CiFlags): CiFlags {
  return { ...flags, budget: undefined };
}

async function writeLog(report: Report, presenter: Presenter, flags: CiFlags, dryRunBody?: string): Promise<void> {
  const file = flags.output === "-" ? undefined : flags.output;
  // If a format was asked for, stdout holds only that document. The rest goes to stderr, which the CI runner reads too.
  const isNamed = !file && Boolean(flags.format || flags.compact || flags.template);
  const isAnnotations = isNamed && flags.format === "github";
  const say = isNamed ? writeStderr : print;
  if (file) await emit(presenter.render(report), file);
  const document = file ? plainText(report, flags) : presenter.render(report);
  await print(document);
  if (dryRunBody) await say(`\n${dryRunBody}`);
  const annotate = isNamed ? writeStderrAsIs : printAsIs;
  if (currentCi() === "github" && !isAnnotations) await annotate(renderReport(report, "github", unbudgeted(flags)));
}

function plainText(report: Report, flags: CiFlags): string {
  const shown = flags.from ? report : withFailingLines(report, flags.redact !== false);
  return renderReport(shown, "text", unbudgeted(flags));
}
