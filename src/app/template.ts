import { dirname, resolve } from "node:path";
import { Liquid } from "liquidjs";
import { reportJson } from "../formats/json.js";
import { code, inline } from "../formats/markdown/escape.js";
import type { FormatOptions, Selection } from "../model/options.js";
import type { Report } from "../model/report.js";
import { select } from "../selection/select.js";
import { describeError, WhyfailError } from "../system/errors.js";
import { readText } from "../system/read-text.js";
import { firstLine } from "../text/clean.js";
import { forShell } from "./shell.js";

/** Parses a Liquid template at once, so that a mistake in it shows before a long build. */
export function loadTemplate(path: string): (report: Report, selection: Selection & FormatOptions) => string {
  const liquid = new Liquid({ root: dirname(resolve(path)), strictFilters: true });
  liquid.registerFilter("markdown", (text: unknown) => inline(String(text ?? "")));
  liquid.registerFilter("markdown_code", (text: unknown) => code(String(text ?? "")));
  const attempt = <T>(step: () => T): T => {
    try {
      return step();
    } catch (error) {
      throw new WhyfailError(
        `cannot use the template ${path}: ${firstLine(describeError(error))}`,
        "Templates are Liquid; docs/formats.md has an example.",
      );
    }
  };
  const template = attempt(() => liquid.parse(readText(path)));
  return (report, selection) => {
    const shown = select(forShell(report, selection.shell ?? "sh"), selection, false);
    return attempt(() =>
      liquid.renderSync(template, reportJson({ ...shown, tests: shown.tests ?? shown.detail.tests })),
    );
  };
}
