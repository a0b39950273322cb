// The short form of a finding, for the causes that the text report does not show in full.

import type { Finding } from "../model/report.js";
import { oneLine } from "../text/clean.js";
import { bothEnds } from "../text/difference.js";
import { unique } from "../text/order.js";
import type { Colors } from "./colors.js";
import {
  AS_ABOVE,
  BRIEF_MESSAGE,
  contextOf,
  evidenceLines,
  field,
  nameOf,
  placeOf,
  reasonBesideEvidence,
  reasonOf,
} from "./text-finding.js";

const BRIEF_CHANGES = 4;
/** A changed line of a diff. */
const CHANGE = /^[\s\d│]{0,40}[-+]/;
/** `- Expected  - 1` of Jest, and `+ actual - expected` of Node. */
const LEGEND =
  /^\s*[-+] (?:(?:Expected|Received|Snapshot)(?: +[-+] \d+)?|(?:actual|expected) - (?:actual|expected))\s*$/;
/** A compiler's advice, which is often the whole fix. */
const HELP = /(?:^|[=^-] )help: (.+)/;

/** Which test, where and why. `explain` and `repro` have the rest. */
export function briefLines(finding: Finding, marker: string, colors: Colors, previous?: Finding): string[] {
  const place = placeOf(finding);
  const reason = reasonOf(finding) ?? "";
  const isRepeated = reason.length > AS_ABOVE.length && previous && reason === reasonOf(previous);
  const change = finding.detail.scope === "build" ? [] : briefChange(finding, isRepeated ? reason : undefined);
  const why = (change.length > 0 && reasonBesideEvidence(finding)) || reason;
  return [
    `${marker}${colors.bold(nameOf(finding))}${place ? ` at ${oneLine(place)}` : ""}`,
    ...field(
      "Why",
      isRepeated ? AS_ABOVE : bothEnds(oneLine(why), finding.assertion ? Infinity : BRIEF_MESSAGE),
      colors,
    ),
    ...field("Cause", finding.rootCause, colors),
    ...evidenceLines(change, "   Evidence:", colors),
    ...field("Help", finding.evidence?.map((line) => HELP.exec(line)?.[1]).find(Boolean), colors),
    ...contextOf(finding, colors),
  ];
}

/** The first changed lines of a diff, with its legend, unless the message already shows the values. */
function briefChange(finding: Finding, reasonAbove: string | undefined): string[] {
  const { evidence = [] } = finding;
  const changed = evidence.filter((line) => CHANGE.test(line) && !LEGEND.test(line));
  // A diff may list all that was removed before all that was added.
  const side = (sign: string): string[] =>
    changed.filter((line) => CHANGE.exec(line)?.[0].endsWith(sign)).slice(0, BRIEF_CHANGES / 2);
  const kept = unique([...side("-"), ...side("+"), ...changed]).slice(0, BRIEF_CHANGES);
  const first = changed.filter((line) => kept.includes(line)).slice(0, BRIEF_CHANGES);
  const shown = bothEnds(reasonAbove ?? reasonBesideEvidence(finding) ?? "", BRIEF_MESSAGE);
  if (first.every((line) => shown.includes(oneLine(line.replace(CHANGE, ""))))) return [];
  const more = changed.length > first.length ? ["…"] : [];
  return [...evidence.filter((line) => LEGEND.test(line)), ...first, ...more];
}
