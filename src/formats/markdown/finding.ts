import type { Finding } from "../../model/report.js";
import { listSome } from "../../text/clean.js";
import { diagnosisMarkdown } from "../diagnosis.js";
import { describeLocation, isTest, testLabel } from "../wording.js";
import { code, inline, textBlock } from "./escape.js";

type Field = [label: string, value: string | undefined | false];

export function bullets(fields: Field[]): string {
  return fields.flatMap(([label, value]) => (value ? [`- ${label}: ${value}`] : [])).join("\n");
}

export function optionalCode(text: string | undefined): string | undefined {
  return text ? code(text) : undefined;
}

export function moduleLabel({ module, modulePath }: Finding): string {
  return modulePath === "." ? module : modulePath;
}

export function findingBlock(finding: Finding, number: number): string {
  const { location, printedLocation, message, rootCause, evidence, jobs } = finding;
  const fields = bullets([
    ["ID", code(finding.id)],
    ["Source", code(finding.reportKind)],
    ["Plugin", optionalCode(finding.mavenPlugin)],
    ["Phase", optionalCode(finding.mavenPhase)],
    ...subjectFields(finding),
    ["Location", location && code(describeLocation(location))],
    ["Printed location", printedLocation && code(describeLocation(printedLocation))],
    ["Report", optionalCode(finding.reportPath)],
    ["Message", message && inline(message)],
    ["Root cause", rootCause && inline(rootCause)],
    ["Diagnosis", finding.diagnosis && diagnosisMarkdown(finding.diagnosis)],
    ["Baseline", optionalCode(finding.baseline)],
    ["Jobs", jobs && codeList(jobs)],
    ["Only on", finding.onlyOn && codeList(finding.onlyOn)],
    ["Infrastructure", finding.infrastructure && "a runner, the network or a quota failed"],
  ]);
  return `### Finding ${number}: ${inline(moduleLabel(finding))}\n\n${fields}${evidence?.length ? `\n\n${textBlock(evidence)}` : ""}`;
}

function subjectFields(finding: Finding): Field[] {
  const { failureKind, failureType, testClass, testName, location } = finding;
  const type = optionalCode(failureType);
  const sourceFile: Field = [
    "Source file",
    testClass && `${code(testClass)}${location || !testName ? "" : `, ${inline(testName)}`}`,
  ];
  if (isTest(finding)) return [["Test", optionalCode(testLabel(finding))]];
  if (failureKind === "violation") return [sourceFile, ["Rule", type]];
  if (failureKind === "bug") return [sourceFile, ["Bug type", type]];
  if (failureKind === "rule") return [["Rule", type]];
  if (failureKind === "threshold") return [["Threshold", type]];
  const namesTest = (failureKind === "crash" || failureKind === "timeout") && testName === "";
  return [
    ["Kind", code(failureKind)],
    ["Test", namesTest && optionalCode(testClass)],
  ];
}

const LISTED = 20;

export function codeList(items: string[]): string {
  return limited(items.map(code));
}

export function limited(items: string[]): string {
  return listSome(items, LISTED);
}
