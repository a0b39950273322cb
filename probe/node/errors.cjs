// Turns whatever a test threw into plain strings.
const { inspect } = require("node:util");

const LONGEST_TEXT = 64 * 1024;
const MOST_LINKS = 50;

/** `known` takes the place of the error's own fields. */
function describeError(error, known = {}) {
  try {
    if (typeof error !== "object" || error === null) return { message: bounded(String(error)) };
    const { name, stack, expected, actual, diff, stacks, ...own } = error;
    const message = error.message ?? (stack ? undefined : `thrown: ${inspect(own)}`);
    const causes = linksOf(error).map((it) => `Caused by: ${it.stack || headingOf(it)}`);
    const root = innermost(error);
    const chain = { cause: root && headingOf(root), causes: causes.join("\n") || undefined };
    const texts = Object.entries({ name, message, stack, expected, actual, diff, ...chain, ...known });
    return Object.fromEntries(texts.flatMap(([key, text]) => (typeof text === "string" ? [[key, bounded(text)]] : [])));
  } catch {
    return { message: "an error whose properties cannot be read" };
  }
}

function headingOf(error) {
  const parts = [error.name, error.message ?? error].filter((it) => typeof it === "string");
  return parts.join(": ") || inspect(error);
}

/** Its cause, or the members of an AggregateError. */
function wrappedBy({ cause, errors }) {
  return [cause, ...(Array.isArray(errors) ? errors.filter((it) => it?.message) : [])].filter(Boolean);
}

function linksOf(error) {
  const links = new Set(wrappedBy(error));
  for (const link of links) if (links.size < MOST_LINKS) for (const inner of wrappedBy(link)) links.add(inner);
  return [...links].slice(0, MOST_LINKS);
}

function innermost(error) {
  let found;
  for (let depth = 0; depth < MOST_LINKS; depth += 1) found = wrappedBy(found ?? error)[0] ?? found;
  return found;
}

/** Keeps both ends of a long text, since a stack's frames come last. */
function bounded(text) {
  if (text.length <= LONGEST_TEXT) return text;
  const half = LONGEST_TEXT / 2;
  return `${text.slice(0, half)}\n[${text.length - LONGEST_TEXT} characters cut]\n${text.slice(-half)}`;
}

module.exports = { describeError };
//# sourceURL=node:whyfail/errors
