import { withoutPackage } from "../languages/type-name.js";
import type { Finding } from "../model/report.js";
import { oneLine, printable, truncate } from "../text/clean.js";
import { bothEnds } from "../text/difference.js";
import type { Colors } from "./colors.js";
import { diagnosisLine } from "./diagnosis.js";
import { describeLocation, isTest, testLabel } from "./wording.js";

export const LINE_WIDTH = 160;
export const AS_ABOVE = "as above";
export const BRIEF_MESSAGE = 200;
/** A source line that does nothing but throw. */
const THROWS = /^\s*(?:raise|throw|panic)\b/;

// Every line starts with a label or a mark of ours, so that no CI system takes a build's text for a command.

export function field(label: string, text: string | false | undefined, colors: Colors): string[] {
  return text ? [`   ${colors.dim(`${label}:`)} ${oneLine(text)}`] : [];
}

/** In a report's `list`, a finding leaves out what its other lines, or the finding before it, already say. */
export function findingLines(
  finding: Finding,
  marker: string,
  colors: Colors,
  list?: { previous?: Finding },
): string[] {
  const { location, rootCause, reproduceCommand, detail } = finding;
  const source = detail.source?.find(({ line, text }) => line === location?.line && !isRedundant(text, finding));
  const isRepeated = reproduceCommand === list?.previous?.reproduceCommand;
  const command = isRepeated ? reproduceCommand && AS_ABOVE : reproduceCommand;
  return [
    `${marker}${colors.bold(oneLine(finding.id))}${tagsOf(finding)}`,
    ...field("Test", isTest(finding) && !(list && isTestNamed(finding)) && testLabel(finding), colors),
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

/** The reason, without the lines of a diff that the evidence shows below it. */
export function reasonBesideEvidence(finding: Finding): string | undefined {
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

/** Whether a source line adds nothing: the evidence quotes it, or it only throws the message. */
function isRedundant(source: string, { evidence = [], message }: Finding): boolean {
  const onlyThrows = THROWS.test(source) && [`"${message}"`, `'${message}'`].some((it) => source.includes(it));
  return onlyThrows || evidence.some((line) => line.includes(source.trim()));
}

/** Whether the ID and the command both name the test already. A file that did not load is named only by its place. */
function isTestNamed(finding: Finding): boolean {
  const { testClass, testName, reproduceCommand, location } = finding;
  if (testClass === location?.file && testName === `line ${location.line}`) return true;
  return isSpeltInId(finding) && reproduceCommand.includes(testName || testClass);
}

function isSpeltInId({ id, testName }: Finding): boolean {
  const letters = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return letters(id).includes(letters(testName)) && !/[{=]/.test(testName);
}

/** Line by line, with their indentation. */
export function evidenceLines(evidence: string[] | undefined, title: string, colors: Colors): string[] {
  if (!evidence?.length) return [];
  const margin = `${/^ */.exec(title)?.[0]}  ${colors.dim("|")}`;
  return [colors.dim(title), ...evidence.map((line) => `${margin} ${printable(line)}`.trimEnd())];
}

export function contextOf({ diagnosis, jobs }: Finding, colors: Colors): string[] {
  return [
    ...field("Diagnosis", diagnosis && diagnosisLine(diagnosis), colors),
    ...field("Jobs", jobs?.join(", "), colors),
  ];
}

/** A finding's ID, with any part of its test's name that the ID lacks. */
export function nameOf(finding: Finding): string {
  const more = [isTest(finding) && !isSpeltInId(finding) && finding.testName, finding.arguments]
    .filter(Boolean)
    .join(" ");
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

export function reasonOf({ errorType, failureType, message }: Finding): string | undefined {
  const type = errorType === "assertion" && message ? undefined : failureType && withoutPackage(failureType);
  return type && !message?.includes(type) ? `${type}${message ? `: ${message}` : ""}` : message;
}

export function placeOf({ location, printedLocation, failureKind, testClass, testName }: Finding): string | undefined {
  const place = location ?? printedLocation;
  if (place) return describeLocation(place);
  return failureKind === "violation" || failureKind === "bug" ? `${testClass}, ${testName}` : undefined;
}
