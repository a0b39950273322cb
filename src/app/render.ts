import { FORMATS } from "../formats/index.js";
import { renderJsonPieces } from "../formats/json.js";
import type { FormatName, FormatOptions, Selection } from "../model/options.js";
import type { Report } from "../model/report.js";
import { forPublishing } from "../redaction/publish.js";
import { RUNNERS } from "../runners/list.js";
import { cutToFit } from "../selection/budget.js";
import { select } from "../selection/select.js";
import { estimateTokens, fitsTokens } from "../selection/tokens.js";
import { WhyfailError } from "../system/errors.js";
import { homeFolder } from "../system/home.js";
import type { Content } from "../system/write-file.js";
import { wordingOf } from "./runners.js";
import { forShell, shellAtHand } from "./shell.js";

export interface RenderOptions extends FormatOptions, Selection {
  /** In tokens. */
  budget?: number;
  redact?: boolean;
  /** Puts the document inside other text, which then counts against the budget too. */
  wrap?: (document: string) => string;
}

export const FORMAT_NAMES = Object.keys(FORMATS) as FormatName[];

export function renderReport(report: Report, name: FormatName, options: RenderOptions = {}): string {
  checkFormat(name, options);
  const { budget, wrap = (document) => document } = options;
  const { maxBytes } = FORMATS[name];
  const wording = wordingOf(report.runner);
  const render = (it: Report): string => wrap(FORMATS[name].render(it, { ...options, wording }));
  const shown = prepare(report, name, options);
  if (budget === undefined && maxBytes === undefined) return render(shown);
  const fits = (candidate: Report): boolean => {
    const text = render(candidate);
    return (
      (maxBytes === undefined || Buffer.byteLength(text) <= maxBytes) &&
      (budget === undefined || fitsTokens(text, budget))
    );
  };
  const { report: cut, fits: isSmallEnough } = cutToFit(shown, fits, budget !== undefined);
  const text = render(cut);
  if (isSmallEnough || budget === undefined) return text;
  throw new WhyfailError(
    `a budget of ${budget} tokens is too small for the summary`,
    `Give at least ${estimateTokens(text)}.`,
  );
}

/** Like `renderReport`, but gives plain JSON in pieces, since it holds every finding in full and may be huge. */
export function renderContent(report: Report, name: FormatName, options: RenderOptions): Content {
  const isPlainJson = name === "json" && options.budget === undefined && !options.pretty && !options.wrap;
  return isPlainJson ? renderJsonPieces(prepare(report, name, options)) : renderReport(report, name, options);
}

function prepare(report: Report, name: FormatName, options: RenderOptions): Report {
  const { published, listsTests = false } = FORMATS[name];
  const { buildFile } = wordingOf(report.runner);
  // Take the options of every tool, since a script may pass its options on to any of them.
  const cacheOptions = RUNNERS.flatMap(({ wording }) => wording.cacheOptions ?? []);
  const placed = published ? withBuildFiles(report, buildFile) : report;
  const scrubbed = published && options.redact !== false ? forPublishing(placed, homeFolder(), cacheOptions) : placed;
  return select(forShell(scrubbed, options.shell ?? (published ? "sh" : shellAtHand())), options, listsTests);
}

function withBuildFiles(report: Report, name: string | undefined): Report {
  const modules = report.modules.map((it) => ({
    ...it,
    buildFile: it.buildFile ?? it.pom ?? (name && `${it.path}/${name}`),
  }));
  return { ...report, modules };
}

/** Separate from rendering, so that a command can refuse bad options before it starts a long build. */
export function checkFormat(name: FormatName, { budget }: RenderOptions): void {
  if (!Object.hasOwn(FORMATS, name))
    throw new WhyfailError(`there is no format ${name}`, `Choose one of ${FORMAT_NAMES.join(", ")}.`);
  if (budget !== undefined && !FORMATS[name].takesBudget) {
    const able = FORMAT_NAMES.filter((it) => FORMATS[it].takesBudget);
    throw new WhyfailError(`--budget does not work with the ${name} format`, `Use it with ${able.join(", ")}.`);
  }
}
