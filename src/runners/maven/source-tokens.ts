const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n]){0,8}'|@?[\p{L}\p{N}_$.]+|\S/gu;

/** Splits Java source into literals, dotted names and punctuation, and drops its comments. */
export function tokensOf(source: string): string[] {
  return (source.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token));
}

function depthChange(token: string | undefined): number {
  return (
    Number(token === "(" || token === "{" || token === "[") - Number(token === ")" || token === "}" || token === "]")
  );
}

/** The tokens between the bracket at `open` and its partner. */
export function bracketed(tokens: string[], open: number): string[] {
  let end = open;
  for (let depth = depthChange(tokens[open]); depth > 0 && end < tokens.length; depth += depthChange(tokens[end]))
    end += 1;
  return tokens.slice(open + 1, end);
}

/** Splits at the commas outside any bracket. Commas between type arguments, as in `Map<K, V>`, do not count. */
export function commaParts(tokens: string[]): string[][] {
  const parts: string[][] = [[]];
  let depth = 0;
  let inType = 0;
  for (const [at, token] of tokens.entries()) {
    depth += depthChange(token);
    if (token === "<" && /^[A-Z?]/.test(tokens[at + 1] ?? "") && /[a-z.]/.test(tokens[at - 1] ?? "") && depth === 0)
      inType += 1;
    if (token === ">" && inType > 0 && depth === 0) inType -= 1;
    if (token === "," && depth === 0 && inType === 0) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts.filter(({ length }) => length > 0);
}
