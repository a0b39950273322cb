import { FAILING, NAMES_FAILURE } from "../words.js";
import { RANK, type RankedLine } from "./ranked-line.js";

/** Telling lines that lie further apart are about different things. */
const GAP = 25;

/** Which of the lines of the best `rank` is the cause, and the lines that bear on it, the most telling first. */
export function tellingLines(
  lines: RankedLine[],
  rank: number,
): { lead: number; others: { line: RankedLine; at: number }[] } {
  const { start, end } = lastTrouble(lines, rank);
  const isMarked = (line: RankedLine): boolean => line.severity !== undefined || line.rank > RANK.reason;
  const marked = lines.findIndex((line, at) => at >= start && line.rank === rank && isMarked(line));
  // Words alone are weak evidence, so of such lines only an unbroken run counts.
  const anchor = marked < 0 ? lines.findLastIndex((line) => line.rank === rank) : marked;
  const run = unbrokenRun(lines, anchor);
  const lead = marked < 0 ? lines.findIndex((line, at) => at >= run.start && line.rank === rank) : marked;
  const heading = lines.findLastIndex(({ text }, at) => at < lead && text.trim() !== "");
  const belongs = (line: RankedLine, at: number): boolean => {
    if (at === heading && line.rank === RANK.failing && NAMES_FAILURE.test(line.text)) return true;
    const isInRun = at >= run.start && at <= run.end;
    if (isInRun && at > lead && line.rank === RANK.reason && !line.severity) return true;
    return (isInRun || isMarked(line)) && bearsOn(line, rank, at > lead);
  };
  const others = lines
    .map((line, at) => ({ line, at }))
    .slice(start, end + 1)
    .filter(({ line, at }) => at !== lead && belongs(line, at))
    .sort((a, b) => b.line.rank - a.line.rank || Math.abs(a.at - lead) - Math.abs(b.at - lead));
  return { lead, others };
}

/** A step goes on after an error that does no harm, so the last run of telling lines is the one that stopped it. */
function lastTrouble(lines: RankedLine[], rank: number): { start: number; end: number } {
  const reach = (from: number, step: 1 | -1): number => {
    let edge = from;
    for (let at = from; lines[at] && Math.abs(at - edge) <= GAP; at += step)
      if ((lines[at] as RankedLine).rank >= Math.min(rank, RANK.failing)) edge = at;
    return edge;
  };
  const last = lines.findLastIndex((line) => line.rank === rank);
  return { start: reach(last, -1), end: reach(last, 1) };
}

function unbrokenRun(lines: RankedLine[], within: number): { start: number; end: number } {
  const tells = (at: number): boolean => (lines[at]?.rank ?? RANK.none) >= RANK.failing;
  let [start, end] = [within, within];
  while (tells(start - 1) || tells(start - 2)) start -= 1;
  // An explanation may follow in a paragraph of its own.
  while (tells(end + 1) || tells(end + 2) || (lines[end + 2]?.text === "" && tells(end + 3))) end += 1;
  return { start, end };
}

function bearsOn({ rank, severity, text }: RankedLine, leadRank: number, isLater: boolean): boolean {
  if (rank === leadRank) return true;
  if (severity === "warning") return false;
  if (rank >= RANK.reason)
    return severity === "error" || rank > RANK.reason || text.includes(": ") || FAILING.test(text);
  return rank === RANK.failing && leadRank < RANK.thrown && (isLater || !severity);
}
