import type { FormatName, FormatOptions } from "../model/options.js";
import type { Report } from "../model/report.js";
import { renderCodeQuality } from "./codequality.js";
import { renderGithub } from "./github.js";
import { renderJson } from "./json.js";
import { renderJunit } from "./junit.js";
import { renderMarkdown } from "./markdown/document.js";
import { renderSarif } from "./sarif.js";
import { renderCompact } from "./test-json/compact.js";
import { renderTestJson } from "./test-json/document.js";
import { renderText } from "./text.js";

export interface Format {
  render(report: Report, options: FormatOptions): string;
  /** Made for others to read, so it loses e-mail addresses and absolute paths. */
  published?: true;
  /** Built around tests rather than findings. */
  listsTests?: true;
  takesBudget?: true;
  maxBytes?: number;
}

export const FORMATS: Record<FormatName, Format> = {
  text: { render: renderText, takesBudget: true },
  json: { render: renderJson, takesBudget: true },
  // This keeps a comment under 60,000 bytes, including its marker and closing line.
  markdown: { render: renderMarkdown, published: true, takesBudget: true, maxBytes: 59_500 },
  "test-json": { render: renderTestJson, listsTests: true, takesBudget: true },
  compact: { render: renderCompact, listsTests: true },
  junit: { render: renderJunit, listsTests: true },
  github: { render: renderGithub, published: true },
  sarif: { render: renderSarif, published: true },
  codequality: { render: renderCodeQuality, published: true },
};
