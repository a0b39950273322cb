// Describes Vitest's errors, with source-mapped frames and the place of a syntax error.

const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { describeError } = require("../errors.cjs");
const session = require("../session.cjs");

/** Rebuilds the stack from Vitest's source-mapped frames. Vite gives a syntax error's place in a separate field. */
function withFrames(error, root) {
  const { loc, id } = error?.__vitest_rollup_error__ ?? error ?? {};
  const named = loc?.file ?? id ?? "";
  const file = existsSync(named) ? named : join(root, named);
  const { cause, ...place } = (/^Failed to parse source for import/.test(error?.message) && parseError(file)) || {};
  const described = { ...describeError(error), ...(cause && { cause }) };
  const frames = [...(loc?.line ? [{ ...loc, ...place, file }] : []), ...(error?.stacks ?? [])];
  if (frames.length === 0) return described;
  const lines = frames.map(({ method, file, line, column = 0 }) => {
    const at = `${file}:${line}:${column}`;
    return `    at ${method ? `${method} (${at})` : at}`;
  });
  return { ...described, stack: [`${described.name ?? "Error"}: ${described.message}`, ...lines].join("\n") };
}

/** Vite's import analysis gives no reason for a syntax error, and sometimes no place, so parse the file to get both. */
function parseError(file) {
  if (!/\.[cm]?js$/.test(file) || !existsSync(file)) return undefined;
  const source = readFileSync(file, "utf8");
  try {
    session.parse(source);
  } catch ({ message, pos }) {
    const lines = source.slice(0, pos).split("\n");
    if (pos >= 0) return { cause: message, line: lines.length, column: lines.at(-1).length + 1 };
  }
}

module.exports = { withFrames };
