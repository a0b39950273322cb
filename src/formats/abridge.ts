import { plural, sliceWhole } from "../text/clean.js";

/** About `limit` characters from both ends. It cuts between lines, unless that would lose much. */
export function withoutMiddle(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const head = sliceWhole(text, 0, Math.ceil(limit * 0.6)).replace(/\n.{0,200}$/, "");
  const tail = sliceWhole(text, text.length - Math.floor(limit * 0.4), text.length).replace(/^.{0,200}\n/, "");
  const note = `[${plural(text.length - head.length - tail.length, "character")} over the budget]`;
  return [head, note, tail].filter(Boolean).join("\n");
}
