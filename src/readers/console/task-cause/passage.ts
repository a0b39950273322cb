import type { Location } from "../../../model/report.js";
import { mentionsIn } from "../located.js";
import type { FindFile } from "../project-files.js";
import { WRAPPER } from "../words.js";
import { causeLines } from "./cause-lines.js";
import { placeNear, placeOf } from "./place.js";
import { RANK, type RankedLine } from "./ranked-line.js";

export interface Passage {
  /** The rank of the first line. */
  rank: number;
  /** The cause, and then the lines that bear on it. */
  lines: string[];
  location?: Location;
  rootCause?: string;
}

const ROOM = 380;
const MOST_FOLLOWING = 6;
/** Tools repeat an error with a different start, so lines that end in this many equal characters are repeats. */
const SAME_END = 36;
const LAST_LINES = 3;
const BANNER = /^[-=]{3,} \w.* [-=]{3,}$/;

/** The best line of an output, with those around it that fit in a message. Without one, the last lines. */
export function gatherPassage(all: RankedLine[], find: FindFile): Passage | undefined {
  const lines = all.filter(({ isNoise, text }) => !isNoise || text.trim() === "");
  const rank = lines.reduce((best, line) => Math.max(best, line.rank), 0);
  const last = lines.filter(({ text }) => text.trim() && !WRAPPER.test(text)).slice(-LAST_LINES);
  // A step that went on after a warning did not fail because of it.
  if (rank === RANK.none || (rank === RANK.hint && last.at(-1)?.severity !== "warning"))
    return last.length > 0 ? { rank: RANK.none, lines: last.map(({ text }) => text.trim()) } : undefined;
  const { lead, others } = causeLines(lines, rank);
  const own = withSequel(lines, lead);
  const chosen = new Map<number, string>();
  let left = ROOM;
  for (const at of [...own, ...others.slice(0, 50).flatMap((it) => withSequel(lines, it.at))]) {
    const text = shortened(lines[at]?.text ?? "", find);
    const isRepeat = [...chosen.values()].some((it) => it.includes(text) || text.endsWith(it.slice(-SAME_END)));
    if (isRepeat || (text.length > left && !own.slice(0, 2).includes(at))) continue;
    chosen.set(at, text);
    left -= text.length + 3;
  }
  const order = [...chosen.keys()].sort((a, b) => Number(own.includes(b)) - Number(own.includes(a)) || a - b);
  const shown = order.map((at) => lines[at] as RankedLine);
  const more = others.filter(({ line, at }) => line.rank === rank && line.positions && !chosen.has(at));
  const unshown = new Set(more.map(({ line }) => JSON.stringify(line.positions?.[0])));
  for (const { positions } of shown) unshown.delete(JSON.stringify(positions?.[0]));
  return {
    rank,
    lines: [...order.map((at) => chosen.get(at) as string), ...(unshown.size > 0 ? [`and ${unshown.size} more`] : [])],
    location: placeOf(shown, find) ?? placeNear(lines, lead, find),
    rootCause: lines[lead]?.rootCause,
  };
}

/** A line, and the lines that finish its sentence: those after a colon, a banner or a bare place, or indented below it. */
function withSequel(lines: RankedLine[], first: number): number[] {
  const { text, severity } = lines[first] as RankedLine;
  const isOpen = text.endsWith(":") || BANNER.test(text) || mentionsIn(text).at(-1)?.end === text.length;
  const indent = (line: string): number => line.search(/\S/);
  const own = [first];
  for (let at = first + 1; own.length <= MOST_FOLLOWING && at <= first + 2 * MOST_FOLLOWING; at += 1) {
    const next = lines[at];
    if (next?.text.trim() === "" && isOpen && own.length === 1) continue;
    if (!next?.text.trim() || WRAPPER.test(next.text) || (next.severity === "warning" && severity !== "warning")) break;
    if (!(isOpen && !next.positions) && indent(next.text) <= indent(text)) break;
    own.push(at);
  }
  return own;
}

/** Replaces another machine's paths by the project's own. */
function shortened(text: string, find: FindFile): string {
  const short = mentionsIn(text).reduceRight((rest, { path, start }) => {
    const file = find(path);
    return file && file.length < path.length ? rest.slice(0, start) + file + rest.slice(start + path.length) : rest;
  }, text);
  return short.trim();
}
