/** Separates the two sides. No pattern matches across it, and it marks the text as a comparison. */
export const BETWEEN_SIDES = "\n≠\n";

/**
 * Rewrites each side of a diff as part of its file: without the signs, and after the lines `above` it. A password's
 * name may be on the line before its value, and a private key spans many lines.
 */
export function rewriteDiff(diff: string, above: string[], rewriteLines: (lines: string[]) => string[]): string {
  const lines = diff.split("\n");
  const signs = lines.map((line) => /^[-+ ]?/.exec(line)?.[0] ?? "");
  const placesOf = (...wanted: string[]): number[] => signs.flatMap((sign, at) => (wanted.includes(sign) ? at : []));
  // A number stands for a line of the diff. The headers come last, by themselves.
  const parts = [above, placesOf("-", " "), "≠", above, placesOf("+", " "), "≠", placesOf("")].flat();
  const bare = parts.map((part) => (typeof part === "string" ? part : (lines[part]?.slice(signs[part]?.length) ?? "")));
  const shown = [...lines];
  for (const [at, line] of rewriteLines(bare).entries()) {
    const part = parts[at];
    if (typeof part === "number" && line !== bare[at]) shown[part] = signs[part] + line;
  }
  return shown.join("\n");
}
