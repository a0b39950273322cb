import type { AnalysisOptions } from "../app/analyze.js";
import { type ContextOptions, prepareContext } from "../app/context.js";
import { decideExitStatus, type ExitPolicy } from "../app/exit-status.js";
import { rememberNumbers } from "../app/last-run.js";
import { checkFormat, type RenderOptions, renderContent } from "../app/render.js";
import { withFailingLines } from "../app/source-lines.js";
import type { FormatName } from "../model/options.js";
import type { Report } from "../model/report.js";
import { WhyfailError } from "../system/errors.js";
import { type Content, writeWhole } from "../system/write-file.js";
import { isTerminal, notice, print, usesColor } from "./terminal.js";

export interface ReportFlags extends AnalysisOptions, ContextOptions, RenderOptions {
  format?: FormatName;
  compact?: boolean;
  template?: string;
  output?: string;
  failOn?: "any" | "new";
}

/** What every command does with its report. */
export interface Presenter {
  /** Whether passing tests will be shown, and so must be kept. */
  needsTests: boolean;
  addContext(report: Report): Promise<Report>;
  render(report: Report): Content;
  exitStatus(report: Report): number;
  /** Adds the context, writes the document and gives the exit status. */
  present(report: Report): Promise<number>;
}

interface PresenterOptions extends Pick<ExitPolicy, "convention"> {
  defaultFormat?: FormatName;
  /** The report is from a file that anyone may have written, so no source file that it names is read. */
  isForeign?: boolean;
  /** The findings are marked new or existing even without `--baseline`. */
  hasBaseline?: boolean;
}

/** Checks the flags and reads the files that they name, before any build starts. */
export async function createPresenter(
  flags: ReportFlags,
  { defaultFormat = "text", convention, isForeign, hasBaseline }: PresenterOptions = {},
): Promise<Presenter> {
  const format = flags.compact ? "compact" : (flags.format ?? defaultFormat);
  checkFormat(format, flags);
  if (flags.failOn === "new" && !flags.baseline && !hasBaseline) {
    throw new WhyfailError("--fail-on new needs --baseline", "Give it a JSON report of the base branch.");
  }
  const template =
    flags.template === undefined ? undefined : (await import("../app/template.js")).loadTemplate(flags.template);
  const readContext = await prepareContext(flags, isForeign);
  const presenter: Presenter = {
    needsTests:
      Boolean(flags.all || flags.groupBy || flags.groupByModulePrefix || template) ||
      flags.minDuration !== undefined ||
      format === "junit",
    async addContext(report) {
      const result = await readContext(report);
      const faults = flags.provider ? (result.providerContext?.diagnostics ?? []) : [];
      for (const { code, message } of faults) notice(`Pull request context is incomplete (${code}): ${message}.`);
      return result;
    },
    render(report) {
      if (template) return template(report, flags);
      if (format === "text" && !isForeign) rememberNumbers(report, flags);
      const shown = format === "text" && !isForeign ? withFailingLines(report, flags.redact !== false) : report;
      return renderContent(shown, format, { ...flags, ...styleFor(flags) });
    },
    exitStatus: (report) =>
      decideExitStatus(report, { ...flags, convention, failOnNew: flags.failOn === "new" }, notice),
    async present(report) {
      const complete = await presenter.addContext(report);
      await emit(presenter.render(complete), flags.output);
      return presenter.exitStatus(complete);
    },
  };
  return presenter;
}

/** Colour and indentation are for a terminal, and would count against a budget. */
export function styleFor({
  output,
  budget,
}: Pick<ReportFlags, "output" | "budget">): Pick<RenderOptions, "color" | "pretty"> {
  return output || budget ? {} : { color: usesColor(), pretty: isTerminal() };
}

export async function emit(text: Content, output: string | undefined): Promise<void> {
  if (output && output !== "-") writeWhole(output, text);
  else await print(text);
}
