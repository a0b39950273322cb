// Chooses the blocks that best explain a failure, from output that no reader knows.
import { blockAround } from "./blocks.js";
import { createChoice, shortened } from "./choice.js";
import type { ScoredLine } from "./score.js";
import { STRONG } from "./signs.js";

export interface Ranking {
  /** Lines as printed, the likeliest cause first. A line of `…` stands between passages that were apart. */
  evidence: string[];
  /** The line that most likely says why, and the rest of its block. */
  lead: ScoredLine[];
  /** Where that line stands in the output. */
  leadAt: number;
}

export interface RankOptions {
  /** How much evidence to give, as a multiple of the usual 40 lines or so. */
  size?: number;
  /** Only blocks that surely report a failure. For output that already has findings. */
  onlySure?: boolean;
  /** Whether leftover room goes to lines that are merely near high-scoring ones. */
  fills?: boolean;
}

/** In characters. */
const ROOM = 4200;
/** The share of the room that may be filled with merely nearby lines. Without a sure cause, all of it may. */
const FILLED = 0.75;
/**
 * The share of a line's score that passes to the next line, and to the one before. Below `least`, a line is too far
 * away.
 */
const NEARNESS = { after: 0.94, before: 0.88, end: 0.96, least: 1.2 };
/** How many lines a block may have below its first. */
const SIZES = { lead: 14, other: 6 };
const MOST_LINES = 52;
const LAST_LINES = 8;
const END_SCORE = 5;
/** A block is left out if it scores less than this share of the best. */
const LEAST_SHARE = 0.4;
/** High-scoring lines that are further apart than this are about different failures. */
const SAME_FAILURE = 30;
/** A line that repeats this many times as often as the best one did not stop the step. */
const CHATTER = 20;

export function rankOutput(
  lines: ScoredLine[],
  { size = 1, onlySure = false, fills = !onlySure }: RankOptions = {},
): Ranking {
  const room = ROOM * size;
  const texts = lines.map(({ text }) => text);
  const seeds = [...lines.keys()]
    .filter((at) => (onlySure ? isSure(lines[at]) : (lines[at] as ScoredLine).score > 0))
    .sort((a, b) => (lines[b] as ScoredLine).score - (lines[a] as ScoredLine).score || b - a);
  const best = seeds.find((at) => lines[at]?.kind === "text") ?? seeds[0];
  if (best === undefined) {
    const last = onlySure ? [] : texts.filter((text) => text.trim() !== "").slice(-LAST_LINES);
    return { evidence: last.map(shortened), lead: [], leadAt: texts.length - 1 };
  }
  const lead = firstOfFailure(lines, best);
  const leadBlock = blockAround(lines, lead, SIZES.lead * Math.max(size, 1) ** 2);
  const choice = createChoice(lines, room, MOST_LINES * Math.max(size, 0.5));
  choice.take(leadBlock, lead);
  choice.take(blockAround(lines, best, SIZES.other), best);
  const least = (lines[best] as ScoredLine).score * LEAST_SHARE;
  const others = seeds.filter((at) => (lines[at] as ScoredLine).score >= least);
  const takeUpTo = (share: number): void => {
    for (const at of others) {
      if (choice.used() >= room * share) break;
      if (choice.isWanted(at)) choice.take(blockAround(lines, at, SIZES.other), at);
    }
  };
  takeUpTo(0.25);
  if (!onlySure) choice.take(finalLines(lines, Math.ceil(LAST_LINES * Math.min(size + 0.25, 1))));
  takeUpTo(1);
  for (const at of fills ? byNearness(lines) : []) {
    if (choice.used() >= Math.min(room, ROOM) * (isSure(lines[lead]) ? FILLED : 1)) break;
    choice.take([at]);
  }
  return {
    evidence: choice.passages(),
    lead: leadBlock.filter((at) => at >= lead).map((at) => lines[at] as ScoredLine),
    leadAt: lead,
  };
}

function isSure(line: ScoredLine | undefined): boolean {
  return line !== undefined && line.weight >= STRONG;
}

/** One fault causes others, so among nearby lines that weigh as much as the best, the first is the cause. */
function firstOfFailure(lines: ScoredLine[], best: number): number {
  const { weight, repeats } = lines[best] as ScoredLine;
  if (weight < 4.5) return best;
  let first = best;
  for (let at = best - 1; at >= 0 && first - at <= SAME_FAILURE; at -= 1) {
    const line = lines[at] as ScoredLine;
    const isChatter = line.repeats > CHATTER * repeats;
    if (line.kind === "text" && !isChatter && line.weight >= Math.min(weight, 9) - 0.5) first = at;
  }
  return first;
}

function finalLines(lines: ScoredLine[], count: number): number[] {
  const last: number[] = [];
  for (let at = lines.length - 1, left = count; at >= 0 && left > 0; at -= 1) {
    const { kind } = lines[at] as ScoredLine;
    if (kind === "text") left -= 1;
    if (kind === "text" || kind === "summary") last.push(at);
  }
  return last;
}

/** Many causes have no sign of their own, but are next to one, or near the end. */
function byNearness(lines: ScoredLine[]): number[] {
  const shown = [...lines.keys()].filter((at) => lines[at]?.kind === "text" || lines[at]?.kind === "summary");
  const near = new Map<number, number>();
  let carried = 0;
  for (const at of shown) {
    carried = Math.max(carried * NEARNESS.after, (lines[at] as ScoredLine).score);
    near.set(at, carried);
  }
  carried = 0;
  for (const [distance, at] of shown.toReversed().entries()) {
    carried = Math.max(carried * NEARNESS.before, (lines[at] as ScoredLine).score);
    near.set(at, Math.max(near.get(at) ?? 0, carried, END_SCORE * NEARNESS.end ** distance));
  }
  return [...near]
    .filter(([, score]) => score >= NEARNESS.least)
    .sort((a, b) => b[1] - a[1])
    .map(([at]) => at);
}
