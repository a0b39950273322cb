const PLAIN_WORD = /^[\w@%+:,./-][\w@%+=:,./#-]*$/;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;

export function quoteWord(word: string): string {
  return PLAIN_WORD.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A command line that a POSIX shell splits back into exactly these words. */
export function quoteCommand(words: string[]): string {
  return words
    .map((word, at) => (at === 0 && ASSIGNMENT.test(word) && PLAIN_WORD.test(word) ? `'${word}'` : quoteWord(word)))
    .join(" ");
}

/** The inverse of `quoteCommand`. It knows no other shell syntax, so nothing in the line is ever evaluated. */
export function splitCommand(line: string): string[] {
  const words = line.match(/(?:'[^']*'|\\'|[^\s'])+/g) ?? [];
  return words.map((word) => word.replace(/'([^']*)'|\\'/g, (_, quoted?: string) => quoted ?? "'"));
}
