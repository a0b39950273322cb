import type { Commit, Condition, Diagnosis, DiagnosisDocument } from "../model/diagnosis.js";
import type { FormatOptions } from "../model/options.js";
import { oneLine, plural, printable } from "../text/clean.js";
import { createColors } from "./colors.js";
import { jsonDocument } from "./json.js";
import { code, inline, itemText, shellBlock } from "./markdown/escape.js";
import { testLabel } from "./wording.js";

const NAMED_IN_A_LINE = 3;
const SHORT_SHA = /\b[\da-f]{7}\b/g;

export const DIAGNOSIS_FORMATS = {
  text: renderText,
  json: (document: DiagnosisDocument, { pretty }: FormatOptions): string => jsonDocument(document, pretty),
  markdown: renderMarkdown,
};

const commitLabel = ({ sha, subject }: Commit): string => `${sha.slice(0, 7)} ${subject}`;
const placeOf = ({ file, line }: { file?: string; line?: number }): string => [file, line].filter(Boolean).join(":");

function conditionLabel({ name, fails, passes }: Condition): string {
  const way = (value: string | null): string => (value === null ? `without ${name}` : `with ${name}=${value}`);
  return `fails ${way(fails)}, passes ${way(passes)}`;
}

/** The few things to name where a diagnosis has one line. */
function culpritsOf(
  { commit, hunks = [], polluters = [], needs = [] }: Diagnosis,
  quote: (text: string) => string,
): string {
  const all = [...[...polluters, ...needs].map(testLabel), ...hunks.map(placeOf)];
  const more = all.length > NAMED_IN_A_LINE ? ` and ${all.length - NAMED_IN_A_LINE} more` : "";
  const named = all.slice(0, NAMED_IN_A_LINE).map(quote).join(", ") + more;
  const parts = [commit && quote(commitLabel(commit)), named].filter(Boolean);
  return parts.length > 0 ? ` ${needs.length > 0 ? "It needs" : "To blame"}: ${parts.join(", at ")}` : "";
}

export function diagnosisLine(diagnosis: Diagnosis): string {
  return oneLine(`${diagnosis.verdict}. ${diagnosis.summary}${culpritsOf(diagnosis, (text) => text)}`);
}

export function diagnosisMarkdown(diagnosis: Diagnosis): string {
  return `${code(diagnosis.verdict)}. ${sentence(diagnosis.summary)}${culpritsOf(diagnosis, code)}`;
}

/** A commit's name alone does not make the whole sentence a code span. */
function sentence(text: string): string {
  const rest = oneLine(text.replace(SHORT_SHA, "x"));
  return inline(rest) === rest ? oneLine(text).replace(SHORT_SHA, "`$&`") : inline(text);
}

function renderText(document: DiagnosisDocument, { color = false }: FormatOptions): string {
  const { verdict, summary, commit, hunks = [], polluters = [], suspects = [], command, notes = [], runs } = document;
  const { needs = [], conditions = [] } = document;
  const colors = createColors(color);
  const lines = [
    oneLine(summary),
    ...conditions.map((it) => `  ${colors.bold(oneLine(conditionLabel(it)))}`),
    ...[...polluters, ...needs].map((it) =>
      `  ${colors.bold(oneLine(testLabel(it)))}   ${oneLine(placeOf(it))}`.trimEnd(),
    ),
    ...(commit ? [commit] : suspects).map((it) => `  ${colors.bold(oneLine(commitLabel(it)))}`),
    ...hunks.flatMap((it) => [`  ${oneLine(placeOf(it))}`, ...bodyOf(it.diff).map((line) => `    | ${line}`)]),
    ...(command ? [`$ ${colors.cyan(printable(command))}`] : []),
    ...notes.map((it) => colors.yellow(`Note: ${oneLine(it)}`)),
    colors.dim(`Verdict: ${verdict}, after ${plural(runs.total, "run")}.`),
  ];
  return `${lines.join("\n")}\n`;
}

function renderMarkdown(document: DiagnosisDocument, { shell }: FormatOptions): string {
  const { id, verdict, summary, commit, hunks = [], polluters = [], suspects = [], command, notes = [] } = document;
  const { needs = [], conditions = [] } = document;
  const list = (items: string[]): string => items.map((it) => `- ${it}`).join("\n");
  const blocks = [
    `# Diagnosis of ${code(id)}`,
    `${code(verdict)}, after ${plural(document.runs.total, "run")}. ${sentence(summary)}`,
    list(conditions.map((it) => code(conditionLabel(it)))),
    list([...polluters, ...needs].map((it) => code(testLabel(it)) + (it.file ? ` at ${code(placeOf(it))}` : ""))),
    list((commit ? [commit] : suspects).map((it) => code(commitLabel(it)))),
    ...hunks.flatMap((it) => [code(placeOf(it)), diffBlock(it.diff)]),
    command && shellBlock(command, document.shCommand ? shell : "sh"),
    list(notes.map(itemText)),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

/** The place above a hunk says what its header would. */
function bodyOf(diff: string): string[] {
  return diff.split("\n").filter((line) => !line.startsWith("@@ "));
}

function diffBlock(diff: string): string {
  const longest = (diff.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  // GitLab runs a line that starts with a slash.
  return [`${fence}diff`, ...bodyOf(diff).map((line) => line.replace(/^\//, " /")), fence].join("\n");
}
