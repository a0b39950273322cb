/** One pattern that matches wherever any of these does. Their own flags are ignored. */
export function anyOf(patterns: RegExp[], flags = ""): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), flags);
}

/** As `anyOf`, but only at the start of a line. One anchor for all is quicker than one for each. */
export function startsWithAny(patterns: RegExp[]): RegExp {
  return new RegExp(`^(?:${patterns.map(({ source }) => source.replace(/^\^/, "")).join("|")})`);
}
