import type { Location } from "../../../model/report.js";
import { mentionsIn } from "../located.js";
import type { FindFile } from "../project-files.js";
import { WRAPPER } from "../words.js";
import { RANK, type RankedLine } from "./ranked-line.js";

const LINE_APART =
  /\b[Ll]ine(?:Number)?\s{0,12}[:=#]?\s?(\d{1,9})(?:[,;:]?\s?[Cc]ol(?:umn)?(?:Number)?[:=]?\s?(\d{1,9}))?/;

const NEAR = 5;

/** The first place in the project that these lines name. A file without a line number is placed at its first line. */
export function placeOf(lines: RankedLine[], find: FindFile): Location | undefined {
  const texts = lines.filter(({ isNoise }) => !isNoise).map(({ text }) => text);
  for (const { path, line, column } of lines.flatMap(({ positions = [] }) => positions)) {
    const file = find(path);
    if (file) return { file, line, column };
  }
  // A wrapper's message names the script that it ran, which need not be at fault.
  const mentions = texts.flatMap((text) => (WRAPPER.test(text) ? [] : mentionsIn(text)));
  const file = mentions.map(({ path }) => find(path)).find(Boolean);
  if (!file) return undefined;
  const [, line, column] = LINE_APART.exec(texts.join("\n")) ?? [];
  return { file, line: Number(line) || 1, column: Number(column) || undefined };
}

/** For an error that names no file: the place that is printed below it, or the file that was being read, with its line. */
export function placeNear(lines: RankedLine[], lead: number, find: FindFile): Location | undefined {
  const { text, rank } = lines[lead] as RankedLine;
  if (rank < RANK.error) return undefined;
  const below = lines.slice(lead + 1, lead + 1 + NEAR);
  const place = placeOf(
    below.filter(({ positions, severity }) => positions && severity !== "warning"),
    find,
  );
  if (place || !LINE_APART.test(text) || mentionsIn(text).some(({ line }) => line)) return place;
  const above = lines.slice(Math.max(0, lead - NEAR), lead).filter(({ positions }) => !positions);
  return placeOf([lines[lead] as RankedLine, ...above.reverse()], find);
}
