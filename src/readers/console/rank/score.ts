// Scores each line of a step's output: by its text, by how rare its shape is, and by how near the end it is.
import * as signs from "./signs.js";

export interface ScoredLine {
  text: string;
  /** Without a logger's label. */
  body: string;
  indent: number;
  /**
   * A `blank` has no letter or digit. A `routine` line is never shown, and a `frame` only as part of a block.
   * A `summary` says that something failed, but not what or why.
   */
  kind: "blank" | "routine" | "frame" | "summary" | "text";
  /** From its text alone. */
  weight: number;
  score: number;
  isWarning: boolean;
  /** Equal for lines that differ only in numbers and quoted names. */
  shape: string;
  /** How many lines have its shape. */
  repeats: number;
}

/** Only this much of a line is searched for signs. */
const READ_LENGTH = 400;
/**
 * How many lines it takes for a sign's worth to decay with its distance from the end, and the least share that remains.
 */
const REACH = 80;
const LEAST_SHARE = 0.62;
/** The last lines count even without any sign. */
const END = { worth: 3.5, reach: 7 };

const SUPPORT = 0.12;
const HEADING = /:$|^[=_-]{3,} .* [=_-]{3,}$/;

export function scoreLines(texts: string[]): ScoredLine[] {
  const known = new Map<string, ScoredLine>();
  const doWarningsFail = texts.some((text) => text.length < READ_LENGTH && signs.WARNINGS_FAIL.test(text));
  const lines = texts.map((text) => {
    const line = known.get(text) ?? readLine(text, doWarningsFail);
    known.set(text, line);
    return { ...line };
  });
  passOnHeadings(lines);
  const repeats = new Map<string, number>();
  for (const { shape } of lines) repeats.set(shape, (repeats.get(shape) ?? 0) + 1);
  let distance = 0;
  for (const [at, line] of [...lines.entries()].reverse()) {
    if (line.kind !== "text" && line.kind !== "summary") continue;
    line.repeats = repeats.get(line.shape) ?? 1;
    const rarity = 1 / (1 + 0.06 * Math.log2(line.repeats));
    const nearness = LEAST_SHARE + (1 - LEAST_SHARE) * Math.exp(-distance / REACH);
    const atEnd = line.kind === "text" ? END.worth * Math.exp(-distance / END.reach) : 0;
    // Neighbouring signs support each other.
    const support = line.weight > 0 ? SUPPORT * Math.max(lines[at - 1]?.weight ?? 0, lines[at + 1]?.weight ?? 0) : 0;
    line.score = Math.max((line.weight + support) * nearness, atEnd + line.weight * 0.5) * rarity;
    if (line.kind === "text") distance += 1;
  }
  return lines;
}

/** The line under `Failure:` or `=== ERRORS ===` is the failure, whatever it says. */
function passOnHeadings(lines: ScoredLine[]): void {
  for (const [at, { kind, weight, body }] of lines.entries()) {
    if (kind !== "summary" || weight < 5 || !HEADING.test(body)) continue;
    const next = lines.slice(at + 1, at + 4).find((line) => line.kind !== "blank");
    if (next?.kind === "text") next.weight = Math.max(next.weight, 9);
  }
}

function readLine(text: string, doWarningsFail: boolean): ScoredLine {
  const start = text.slice(0, READ_LENGTH);
  const label = signs.LABEL.exec(start)?.[0] ?? "";
  const body = start.slice(label.length);
  const line = {
    text,
    body,
    indent: Math.max(0, body.search(/\S/)),
    weight: 0,
    score: 0,
    shape: "",
    repeats: 1,
    isWarning: signs.WARNING.test(start),
  };
  if (!/[\p{L}\p{N}]/u.test(body)) return { ...line, kind: "blank" };
  if (signs.STACK_FRAME.test(body)) return { ...line, kind: "frame" };
  const words = body.replace(signs.NO_FAILURES, "");
  // An echoed command or a line of source may hold such words without meaning them.
  const share = signs.ECHO.test(body) ? 0.3 : 1;
  const isFatalWarning = doWarningsFail && /\bwarn(?:ing)?[:\] ]/i.test(start);
  const weight = (isFatalWarning ? signs.STRONG : weightOf(words, label)) * share;
  const isSure = weight >= signs.STRONG;
  if (signs.PASSED.test(body) || (!isSure && (signs.BOILERPLATE.test(body) || signs.ROUTINE.test(body))))
    return { ...line, kind: "routine" };
  const shape = body.trim().replace(/\d+|'[^']*'|"[^"]*"|`[^`']*[`']|‘[^’]*’/g, "0");
  if (weight > 0 && (words.replace(signs.VERDICT_WORDS, "").length < 3 || signs.PART_FAILED.test(words)))
    return { ...line, kind: "summary", weight: Math.min(weight, 6), shape };
  const isSummary =
    [signs.WRAPPER, signs.TALLY, signs.EXIT_STATUS].some((it) => it.test(words)) && !signs.REASON.test(words);
  if (isSummary) return { ...line, kind: "summary", weight: Math.min(weight, 4.8), shape };
  return { ...line, kind: "text", weight, shape };
}

function weightOf(words: string, label: string): number {
  const own = signs.SIGNS.find(([, sign]) => sign.test(words))?.[0] ?? 0;
  const hasReason = own > 3.5 && signs.REASON.test(words);
  const weight = own + (hasReason ? (own < signs.STRONG ? 1.5 : 0.5) : 0);
  if (signs.ERROR_LABEL.test(label)) return Math.max(weight + 0.5, own > 0 ? 7.5 : 4);
  if (own < 9 && (signs.WARNING_LABEL.test(label) || signs.WARNING.test(words)))
    return Math.max(signs.HAS_PLACE.test(words) ? 3 : 2, weight * 0.5);
  return own < 10 && signs.LOGGED.test(words) ? weight * 0.7 : weight;
}
