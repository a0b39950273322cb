// The lines that have been chosen for evidence, and the order in which they are shown.
import type { ScoredLine } from "./score.js";

const GAP = "…";
const MOST_LINES = 70;
const LONGEST_LINE = 400;
const MOST_OF_A_SHAPE = 5;

/** Gathers blocks until the room is used, without repeats. */
export function createChoice(lines: ScoredLine[], room: number) {
  /** For each line that is chosen, which block brought it. */
  const chosen = new Map<number, number>();
  const said = new Set<string>();
  const shapes = new Map<string, number>();
  let used = 0;
  let blocks = 0;
  const isNew = (at: number, most = MOST_OF_A_SHAPE): boolean => {
    const { body, shape } = lines[at] as ScoredLine;
    return !said.has(body.trim()) && (shapes.get(shape) ?? 0) < most;
  };
  return {
    isNew,
    used: () => (chosen.size >= MOST_LINES ? room : used),
    take(block: number[], seed?: number): void {
      // A diff or a diagram may have one line twice, so the lines of a block are not held against each other.
      const wanted = block.filter(
        (at) => !chosen.has(at) && (lines[at]?.kind === "blank" || isNew(at, 2 * MOST_OF_A_SHAPE)),
      );
      for (const at of seed !== undefined && wanted.includes(seed) ? new Set([seed, ...wanted]) : wanted) {
        const { text, body, shape } = lines[at] as ScoredLine;
        const cost = Math.min(text.length, LONGEST_LINE) + 8;
        if (used + cost > room && chosen.size > 0) break;
        used += cost;
        chosen.set(at, blocks);
        said.add(body.trim());
        if (shape) shapes.set(shape, (shapes.get(shape) ?? 0) + 1);
      }
      blocks += 1;
    },
    passages: () => inPassages(lines, chosen),
  };
}

/** Neighbours stay together and in order. The first block begins the first passage, so that no cut removes it. */
function inPassages(lines: ScoredLine[], chosen: Map<number, number>): string[] {
  const passages: { block: number; texts: string[] }[] = [];
  let previous = -Infinity;
  for (const [at, block] of [...chosen].sort((a, b) => a[0] - b[0])) {
    const last = passages.at(-1);
    const isNext = at - previous <= 80 && lines.slice(previous + 1, at).every(isPassedOver);
    const text = shortened((lines[at] as ScoredLine).text);
    if (last && block === 0 && last.block === 0) last.texts.push(...(isNext ? [] : [GAP]), text);
    else if (last && isNext && (block > 0 || last.texts.length < 4)) {
      last.texts.push(text);
      last.block = Math.min(last.block, block);
    } else passages.push({ block, texts: [text] });
    previous = at;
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
