import { FAILING, NAMES_FAILURE } from "../words.js";
import { RANK, type RankedLine } from "./ranked-line.js";

/** High-ranking lines that are further apart than this are about different failures. */
const GAP = 25;

/** Which line of the best `rank` is the cause, and the related lines, best first. */
export function causeLines(
  lines: RankedLine[],
  rank: number,
): { lead: number; others: { line: RankedLine; at: number }[] } {
  const { start, end } = lastFailure(lines, rank);
  const isMarked = (line: RankedLine): boolean => line.severity !== undefined || line.rank > RANK.reason;
  const marked = lines.findIndex((line, at) => at >= start && line.rank === rank && isMarked(line));
  // Without a log level, wording is weak evidence, so only an unbroken run of such lines counts.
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

/** A step goes on after a harmless error, so the last run of high-ranking lines is the one that stopped it. */
function lastFailure(lines: RankedLine[], rank: number): { start: number; end: number } {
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
  const isFailing = (at: number): boolean => (lines[at]?.rank ?? RANK.none) >= RANK.failing;
  let [start, end] = [within, within];
  while (isFailing(start - 1) || isFailing(start - 2)) start -= 1;
  // An explanation may follow in a paragraph of its own.
  while (isFailing(end + 1) || isFailing(end + 2) || (lines[end + 2]?.text === "" && isFailing(end + 3))) end += 1;
  return { start, end };
}

function bearsOn({ rank, severity, text }: RankedLine, leadRank: number, isLater: boolean): boolean {
  if (rank === leadRank) return true;
  if (severity === "warning") return false;
  if (rank >= RANK.reason)
    return severity === "error" || rank > RANK.reason || text.includes(": ") || FAILING.test(text);
  return rank === RANK.failing && leadRank < RANK.thrown && (isLater || !severity);
}
