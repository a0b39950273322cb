import { detach } from "./clean.js";

/** The two ends of a text of `length` characters, around a line that says how much is missing. */
export function joinEnds(start: string, end: string, length: number): string {
  // Cut between lines if there are any, since redaction would not recognise half a secret.
  const lastLine = start.lastIndexOf("\n");
  const head = lastLine > start.length / 2 ? start.slice(0, lastLine) : start;
  const firstLine = end.indexOf("\n");
  const tail = firstLine < end.length / 2 ? end.slice(firstLine + 1) : end;
  return `${head}\n[${length - head.length - tail.length} characters left out]\n${tail}`;
}

/**
 * Keeps long texts whole until they add up to `total` characters. Each later text keeps only `endLength` at each end.
 */
export function createAllowance(total: number, endLength: number): (text: string) => string {
  let left = total;
  return (text) => {
    if (text.length <= 2 * endLength) return text;
    left -= text.length;
    return left >= 0 ? text : detach(joinEnds(text.slice(0, endLength), text.slice(-endLength), text.length));
  };
}
