import { withoutPackage } from "../languages/type-name.js";
import type { Finding } from "../model/report.js";
import { cleanText, oneLine, plural, printable, truncate } from "../text/clean.js";
import { bothEnds } from "../text/difference.js";
import type { Colors } from "./colors.js";
import { diagnosisLine } from "./diagnosis.js";
import { describeLocation, isTest, testLabel } from "./wording.js";

const LINE_WIDTH = 160;
const FIRST_OUTPUT_LINES = 2;
const LAST_OUTPUT_LINES = 3;
const OUTPUT_END = 8000;
const BRIEF_MESSAGE = 200;
const BRIEF_CHANGES = 4;
/** A changed line of a diff, but not its legend. */
const CHANGE = /^[\s\d│]{0,40}[-+](?! (?:Expected|Received)\b)/;
/** An indented line of a printed stack, in most languages. */
const FRAME = /^\s+(?:at \S|File ".*", line \d|(?:\([^()]{1,80}\) )?[^\s:]{1,300}:\d+[: ])/;
/** How a crash report names the exception that the finding has too. */
const RAISED = /^\*\* \([\w.]{1,200}\) (?=.)/;
/** A compiler's advice, which is often the whole fix. */
const HELP = /(?:^|[=^-] )help: (.+)/;

// Every line starts with a word or a mark of ours, so that no CI system takes a report's text for a command.

export function field(label: string, text: string | false | undefined, colors: Colors): string[] {
  return text ? [`   ${colors.dim(`${label}:`)} ${oneLine(text)}`] : [];
}

export function findingLines(finding: Finding, marker: string, colors: Colors, previous?: Finding): string[] {
  const { location, rootCause, reproduceCommand, detail } = finding;
  const source = detail.source?.find(({ line, text }) => line === location?.line && !isQuoted(text, finding));
  const command = reproduceCommand === previous?.reproduceCommand ? reproduceCommand && "as above" : reproduceCommand;
  return [
    `${marker}${colors.bold(oneLine(finding.id))}${tagsOf(finding)}`,
    ...field("Test", isTest(finding) && testLabel(finding), colors),
    ...field("Arguments", finding.arguments, colors),
    ...field("Why", reasonBesideEvidence(finding), colors),
    ...field("Cause", rootCause, colors),
    ...field("At", placeOf(finding), colors),
    ...(source
      ? [`     ${colors.dim(`${source.line} |`)} ${colors.red(truncate(oneLine(source.text), LINE_WIDTH))}`]
      : []),
    ...evidenceLines(finding.evidence, "   Evidence:", colors),
    ...contextOf(finding, colors),
    // Not `oneLine`: blanks inside quotes are part of the command.
    ...(command ? [`   ${colors.dim("Reproduce:")} ${colors.cyan(printable(command))}`] : []),
  ];
}

/** A diff that stands below, line by line, is not repeated on one line. */
function reasonBesideEvidence(finding: Finding): string | undefined {
  const { evidence, detail, message = "" } = finding;
  if (!evidence || !detail.evidence || !detail.message.includes("\n")) return reasonOf(finding);
  const shown = new Set(detail.evidence.map((line) => line.trim()));
  const [first, ...rest] = detail.message.split("\n");
  const own = [first, ...rest.filter((line) => !shown.has(line.trim()))];
  return reasonOf({
    ...finding,
    message: own.length > rest.length ? message : bothEnds(oneLine(own.join("\n")), message.length),
  });
}

function isQuoted(source: string, { evidence }: Finding): boolean {
  return evidence?.some((line) => line.includes(source.trim())) ?? false;
}

/** Line by line, with their indentation. */
export function evidenceLines(evidence: string[] | undefined, title: string, colors: Colors): string[] {
  if (!evidence?.length) return [];
  const margin = `${/^ */.exec(title)?.[0]}  ${colors.dim("|")}`;
  return [colors.dim(title), ...evidence.map((line) => `${margin} ${printable(line)}`.trimEnd())];
}

/** Which test, where and why. `explain` and `repro` have the rest. */
export function briefLines(finding: Finding, marker: string, colors: Colors): string[] {
  const place = placeOf(finding);
  return [
    `${marker}${colors.bold(nameOf(finding))}${place ? ` at ${oneLine(place)}` : ""}`,
    ...field("Why", bothEnds(oneLine(reasonOf(finding) ?? ""), finding.assertion ? Infinity : BRIEF_MESSAGE), colors),
    ...field("Cause", finding.rootCause, colors),
    ...evidenceLines(finding.detail.scope === "build" ? undefined : briefChange(finding), "   Evidence:", colors),
    ...field("Help", finding.evidence?.map((line) => HELP.exec(line)?.[1]).find(Boolean), colors),
    ...contextOf(finding, colors),
  ];
}

/** The first changed lines, where the message alone does not tell the values. */
function briefChange({ evidence = [], message = "" }: Finding): string[] {
  const changed = evidence.filter((line) => CHANGE.test(line)).slice(0, BRIEF_CHANGES);
  const shown = bothEnds(message, BRIEF_MESSAGE);
  return changed.every((line) => shown.includes(oneLine(line.replace(CHANGE, "")))) ? [] : changed;
}

function contextOf({ diagnosis, jobs }: Finding, colors: Colors): string[] {
  return [
    ...field("Diagnosis", diagnosis && diagnosisLine(diagnosis), colors),
    ...field("Jobs", jobs?.join(", "), colors),
  ];
}

/** Its ID, and what the ID does not spell of its test. */
export function nameOf(finding: Finding): string {
  const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const isSpelt =
    !isTest(finding) || (letters(finding.id).includes(letters(finding.testName)) && !/[{=]/.test(finding.testName));
  const more = [!isSpelt && finding.testName, finding.arguments].filter(Boolean).join(" ");
  return oneLine(`${finding.id}${more && ` (${bothEnds(more, BRIEF_MESSAGE)})`}${tagsOf(finding)}`);
}

function tagsOf({ baseline, prContext, confidence }: Finding): string {
  const tags = [
    baseline,
    prContext?.changedFileRelevance && "module changed",
    confidence === "low" && "low confidence",
  ];
  return tags.map((tag) => (tag ? ` [${tag}]` : "")).join("");
}

/** Both ends of what a test printed or logged, without stacks and without what its message says. */
export function outputLines({ detail }: Finding, colors: Colors): string[] {
  // Of a failure outside any test, the output is the passage that its message was taken from.
  if (!detail.output || (detail.scope === "build" && !detail.ref)) return [];
  const said = oneLine(detail.message.slice(0, OUTPUT_END));
  const lines = cleanText(detail.output)
    .split("\n")
    .filter((line) => line.trim() !== "" && !FRAME.test(line))
    .map((line) => oneLine(line.slice(0, OUTPUT_END)))
    .filter((line) => !said.includes(line.replace(RAISED, "")));
  const cut = lines.length - FIRST_OUTPUT_LINES - LAST_OUTPUT_LINES;
  if (cut > 1) lines.splice(FIRST_OUTPUT_LINES, cut, `[${plural(cut, "more line")}]`);
  const shown = lines.map((line) => bothEnds(line, LINE_WIDTH));
  if (shown.length < 2) return field("Output", shown[0], colors);
  return [`   ${colors.dim("Output:")}`, ...shown.map((line) => `     ${colors.dim("|")} ${line}`)];
}

export function reasonOf({ errorType, failureType, message }: Finding): string | undefined {
  const type = errorType === "assertion" && message ? undefined : failureType && withoutPackage(failureType);
  return type && !message?.includes(type) ? `${type}${message ? `: ${message}` : ""}` : message;
}

export function placeOf({ location, printedLocation, failureKind, testClass, testName }: Finding): string | undefined {
  const place = location ?? printedLocation;
  if (place) return describeLocation(place);
  return failureKind === "violation" || failureKind === "bug" ? `${testClass}, ${testName}` : undefined;
}
