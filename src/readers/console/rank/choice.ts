// Collects the lines that are chosen as evidence, and orders them.
import type { ScoredLine } from "./score.js";

const GAP = "…";
const LONGEST_LINE = 400;
/** As a share of the room. */
const MOST_FOR_A_BLOCK = 0.4;
const MOST_BEFORE_FIRST = 5;
const MOST_PASSED_OVER = 80;
const MOST_OF_A_SHAPE = 5;

/** Gathers blocks until the room is used, without repeats. */
export function createChoice(lines: ScoredLine[], room: number, mostLines: number) {
  /** For each chosen line, the number of the block that added it. */
  const chosen = new Map<number, number>();
  const seen = new Set<string>();
  const shapes = new Map<string, number>();
  const repeats = new Map<string, number>();
  let used = 0;
  let blocks = 0;
  const isNew = (at: number, most = MOST_OF_A_SHAPE): boolean => {
    const { body, shape } = lines[at] as ScoredLine;
    return !seen.has(body.trim()) && (shapes.get(shape) ?? 0) < most;
  };
  return {
    /** Several tests may have the same error, so a repeat is taken a few times, for the heading above it. */
    isWanted(seed: number): boolean {
      if (chosen.has(seed)) return false;
      const { body, indent } = lines[seed] as ScoredLine;
      const times = (repeats.get(body) ?? 0) + 1;
      repeats.set(body, times);
      return isNew(seed) || (indent > 0 && times < MOST_OF_A_SHAPE && seen.has(body.trim()));
    },
    used: () => Math.max(used, (chosen.size / mostLines) * room),
    take(block: number[], seed?: number): void {
      const limit = Math.min(room, used + room * MOST_FOR_A_BLOCK);
      // A diff or a diagram may repeat a line, so repeats within one block are kept.
      const wanted = block.filter(
        (at) => !chosen.has(at) && (lines[at]?.kind === "blank" || isNew(at, 2 * MOST_OF_A_SHAPE)),
      );
      for (const at of seed !== undefined && wanted.includes(seed) ? new Set([seed, ...wanted]) : wanted) {
        const { text, body, shape } = lines[at] as ScoredLine;
        // Carets mean nothing without the line above them.
        if (lines[at]?.kind === "blank" && !chosen.has(at - 1)) continue;
        const isRepeat = blocks > 0 && (shapes.get(shape) ?? 0) >= 2 * MOST_OF_A_SHAPE && !/^\s*[-+]/.test(body);
        if (isRepeat) continue;
        const cost = Math.min(text.length, LONGEST_LINE) + 8;
        if (used + cost > limit && chosen.size > 0) break;
        used += cost;
        chosen.set(at, blocks);
        seen.add(body.trim());
        if (shape) shapes.set(shape, (shapes.get(shape) ?? 0) + 1);
      }
      blocks += 1;
    },
    passages: () => inPassages(lines, chosen),
  };
}

/** Neighbours stay together and in order. The first block goes near the top, so that no later cut removes it. */
function inPassages(lines: ScoredLine[], chosen: Map<number, number>): string[] {
  const order = [...chosen.keys()].sort((a, b) => a - b);
  const first = order.findIndex((at) => chosen.get(at) === 0);
  const last = order.findLastIndex((at) => chosen.get(at) === 0);
  const passages: { block: number; texts: string[] }[] = [];
  for (const [index, at] of order.entries()) {
    const previous = order[index - 1] ?? -Infinity;
    const isNext = at - previous <= MOST_PASSED_OVER && lines.slice(previous + 1, at).every(isPassedOver);
    const isInFirst = index > first && index <= last;
    if (!isInFirst && (!isNext || index === first - MOST_BEFORE_FIRST)) passages.push({ block: Infinity, texts: [] });
    const passage = passages.at(-1) as (typeof passages)[number];
    passage.texts.push(...(isInFirst && !isNext ? [GAP] : []), shortened((lines[at] as ScoredLine).text));
    passage.block = Math.min(passage.block, chosen.get(at) as number);
  }
  return passages.sort((a, b) => a.block - b.block).flatMap(({ texts }, at) => (at > 0 ? [GAP, ...texts] : texts));
}

function isPassedOver({ kind }: ScoredLine): boolean {
  return kind === "blank" || kind === "frame" || kind === "routine";
}

/** Both ends of a long line, in whole words, so that no secret is cut in two before it is redacted. */
export function shortened(text: string): string {
  if (text.length <= LONGEST_LINE) return text;
  const head = text.lastIndexOf(" ", LONGEST_LINE * 0.6);
  const tail = text.indexOf(" ", text.length - LONGEST_LINE * 0.4);
  return `${text.slice(0, Math.max(head, 0))} ${GAP}${tail < 0 ? "" : text.slice(tail)}`;
}
