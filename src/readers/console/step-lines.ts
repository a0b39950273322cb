// Keeps the lines of one step in bounded memory: all of its end, and from the rest the lines about a failure.
import { detach, truncate } from "../../text/clean.js";

/** Who printed a line. The output's own stream is 0, and each stream with a prefix has a higher number. */
export type Owner = number;
export const MAIN_STREAM: Owner = 0;
export const CLAIMED: Owner = -1;

/** In characters. */
const WINDOW = 1024 * 1024;
const KEPT = { any: 1024 * 1024, new: 1280 * 1024, sure: 1536 * 1024 };
const OVERHEAD_PER_LINE = 32;
const LONGEST_KEPT = 4000;
const CONTEXT = { before: 2, after: 6 };
/** A cheap first test, which most lines of a long output fail. */
const CUE = /rror|RROR|FAIL|[Ff]ail|xception|atal|anic|ssert|not ok|[✗✖●]/;
const SURE_CUE = /FAIL|not ok|panic|[✗✖●]/;

export interface StepLines {
  texts: string[];
  owners: Owner[];
  add(text: string, owner: Owner): void;
  size(): number;
  /** Whether lines about a failure were left out. */
  isCut(): boolean;
}

export function keepStepLines(): StepLines {
  const texts: string[] = [];
  const owners: Owner[] = [];
  const shapes = new Set<string>();
  /** The lines before this index were kept from earlier windows. */
  let windowStart = 0;
  let windowSize = 0;
  let keptSize = 0;
  let isCut = false;

  /** The bar rises as more is kept, so that a flood of one error leaves room for another. */
  function isWorthKeeping(text: string): boolean {
    if (keptSize < KEPT.any) return true;
    isCut = true;
    if (keptSize >= KEPT.sure || (keptSize >= KEPT.new && !SURE_CUE.test(text))) return false;
    const shape = text.slice(0, 200).replace(/\d+/g, "");
    return !shapes.has(shape) && Boolean(shapes.add(detach(shape)));
  }

  function compact(): void {
    const end = windowStart + Math.ceil((texts.length - windowStart) * 0.75);
    let kept = windowStart;
    let next = windowStart;
    let keepUpTo = -1;
    for (let at = windowStart; at < end; at += 1) {
      const text = texts[at] as string;
      windowSize -= text.length + OVERHEAD_PER_LINE;
      if (CUE.test(text) && isWorthKeeping(text)) keepUpTo = at + CONTEXT.after;
      if (at > keepUpTo) continue;
      for (next = Math.max(next, at - CONTEXT.before); next <= at; next += 1, kept += 1) {
        const line = detach(truncate(texts[next] as string, LONGEST_KEPT));
        texts[kept] = line;
        owners[kept] = owners[next] as Owner;
        keptSize += line.length + OVERHEAD_PER_LINE;
      }
    }
    texts.splice(kept, end - kept);
    owners.splice(kept, end - kept);
    windowStart = kept;
  }

  return {
    texts,
    owners,
    add(text, owner) {
      texts.push(text);
      owners.push(owner);
      windowSize += text.length + OVERHEAD_PER_LINE;
      if (windowSize > WINDOW) compact();
    },
    size: () => windowSize + keptSize,
    isCut: () => isCut,
  };
}
