// Describes a failure from output that no reader knows: its likely cause, its place and its evidence.
import { printedErrors } from "../../languages/list.js";
import type { Position } from "../../languages/printed-error.js";
import type { Unread } from "../../model/run.js";
import { isLibraryFile, type Locator } from "../locate/locator.js";
import { mentionsIn } from "./located.js";
import { type Ranking, rankOutput } from "./rank/rank.js";
import { type ScoredLine, scoreLines } from "./rank/score.js";
import { REASON, STRONG } from "./rank/signs.js";

/** `explain`, and a large budget, show this many times the usual evidence. */
const FULL_SIZE = 4;
/** A line that weighs less is not called the cause. */
const LEAST_SIGN = 3;
const CAUSE_LENGTH = 300;
/** How many lines from its message a trace may extend, and a place may be. */
const TRACE_LINES = 200;
const NEAR = { above: 4, below: 14 };

/** `share` is its part of the evidence, where several steps failed. */
export function describeUnread(texts: string[], locator: Locator, share = 1, leadsWithCause = false): Unread {
  const lines = scoreLines(texts);
  const ranking = rankOutput(lines, { size: share });
  const lead = ranking.lead[0]?.text;
  // An `unknown` result has no message, so its evidence must begin with the cause.
  const opening = leadsWithCause && lead && ranking.evidence.indexOf(lead) > 1 ? [lead, "…"] : [];
  const thrown = thrownAt(lines, ranking.leadAt);
  const positions = [...(thrown?.positions ?? []), ...positionsNear(lines, ranking.leadAt)];
  const location = locator.locate(positions);
  const printed = location ? undefined : positions.find(({ path }) => !isLibraryFile(path));
  return {
    cause: locator.shorten(
      causeOf(
        ranking,
        (lines.findLast(({ kind }) => kind === "text") ?? lines.findLast(({ kind }) => kind !== "blank"))?.body.trim(),
      ),
    ),
    rootCause: thrown?.rootCause,
    evidence: [...opening, ...ranking.evidence].map(locator.shorten),
    output: locator.shorten(rankOutput(lines, { size: FULL_SIZE }).evidence.join("\n")),
    location,
    printedLocation: printed && { file: locator.shorten(printed.path), line: printed.line, column: printed.column },
  };
}

/** The lead line, with the lines that complete it, since a title or a heading alone does not say why. */
function causeOf({ lead: [first, ...block] }: Ranking, last: string | undefined): string {
  if (!first) return last ? `its output ends: ${last}` : "";
  if (first.weight < LEAST_SIGN) return `its output ends: ${last}`;
  const reported = [first.body.trim()];
  const texts = block.filter(({ kind }) => kind === "text");
  const isTitle = /(?::|ERROR|FAIL(?:ED)?\W*|Failure)$/.test(first.body);
  const isOpen = isTitle || !(/\w: \S/.test(first.body) || REASON.test(first.body));
  const weighty = texts.filter(({ weight }) => weight >= (isOpen ? 3.5 : STRONG - 1));
  const below = isOpen && weighty.length === 0 ? texts.filter(({ indent }) => indent > first.indent) : weighty;
  for (const { body } of isTitle ? texts : below) {
    if (reported.join().length + body.length > CAUSE_LENGTH && reported.length > (isOpen ? 1 : 0)) break;
    if (!reported.includes(body.trim())) reported.push(body.trim());
  }
  return reported.join(" |\n");
}

function thrownAt(lines: ScoredLine[], at: number) {
  const lead = lines[at]?.body.trim();
  const around = lines.slice(Math.max(0, at - TRACE_LINES), at + TRACE_LINES).map(({ body }) => body);
  return lead ? printedErrors(around.join("\n")).findLast(({ text }) => text.includes(lead)) : undefined;
}

/** The place in the line itself, or else below it, or else just above. */
function positionsNear(lines: ScoredLine[], at: number): Position[] {
  const below = lines.slice(at, at + NEAR.below);
  const above = lines.slice(Math.max(0, at - NEAR.above), at).reverse();
  return [...below, ...above]
    .filter(({ kind, isWarning }, index) => index === 0 || (kind !== "routine" && kind !== "summary" && !isWarning))
    .flatMap(({ body }) => mentionsIn(body))
    .flatMap(({ path, line, column }) => (line ? [{ path, line, column }] : []));
}
