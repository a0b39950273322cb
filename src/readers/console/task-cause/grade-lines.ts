// Ranks each line of a task's output by how surely it is the cause.
import type { OutputLine } from "../kept-output.js";
import { locatedErrors, mentionsIn } from "../located.js";
import type { FindFile } from "../project-files.js";
import { FAILING, NOISE, PROGRESS, REASON, TRANSLATED_ERROR, WRAPPER } from "../words.js";
import { RANK, type RankedLine } from "./ranked-line.js";
import { rankJvmTraces, rankPrintedErrors, THROWN } from "./traces.js";

/**
 * The level that the program inside the step gave its line. It counts for more than the level that the step gave it.
 */
const OWN_MARK =
  /^\s*(?:\[[a-z][\w:-]{0,30}(?<!error|warn|info)\](?: |$))?(?:(?:[a-z-]{2,12} )(?:(ERR!|error(?= |$))|WARN(?= |$)|warn(?= |$)|notice(?= |$))|\[(?:(ERROR|error|FATAL)|WARN(?:ING)?|warn|INFO|info)\])?(?:(?<=[\]!a-zN]) )?/;
const STATED = /^\W{0,4}(?:(?:fatal )?error|fatal)\b|\b(?:ERROR|FATAL|SEVERE|FAILED|FAIL)\b|: (?:fatal )?error\b/;
const STATED_ANY_CASE = /^\W{0,4}(?:error|fatal)\b/i;
const STATED_HARMLESS = /^\W{0,4}(?:warn(?:ing)?|note|info|hint)\b|\b(?:WARN(?:ING)?|INFO|DEBUG|TRACE)\b|\w+Warning: /;
const QUOTES_THROWN = /: (?:[\w$]+\.)*[\w$]+(?:Exception|Error): \S/;
const CARETS = /^[\s|]*[\^~]+\s*$/;

/** `reported` is the step's own message. Lines that only repeat it are noise. */
export function gradeLines(output: OutputLine[], find: FindFile, reported = ""): RankedLine[] {
  const plain = output.map(withOwnSeverity);
  const lines = plain.map((line, at): RankedLine => {
    const isSource = CARETS.test(plain[at + 1]?.text ?? "") && !mentionsIn(line.text).some((it) => it.line);
    const bare = line.text.replace(THROWN, "").trim();
    const isNoise = isSource || NOISE.test(line.text) || (bare !== "" && reported.includes(bare));
    return { ...line, isNoise, rank: isNoise ? RANK.none : rankOfWords(line, find) };
  });
  for (const { at, severity, ...position } of locatedErrors(plain)) {
    const line = lines[at] as RankedLine;
    if (line.isNoise || (WRAPPER.test(line.text) && !REASON.test(line.text))) continue;
    const isFile = find(position.path) !== undefined || (position.column !== undefined && severity === "error");
    line.positions = [position];
    if (severity === "warning") line.rank = Math.min(line.rank, RANK.reason) || RANK.hint;
    else if (isFile) line.rank = severity === "error" || line.rank > RANK.none ? RANK.located : RANK.reason;
    if (severity === "warning") line.severity = severity;
    // A place that ends an indented line belongs to the complaint above it.
    const above = lines[at - 1];
    const isBelow = above && line.text.search(/\S/) > above.text.search(/\S/) && !/\w/.test(position.message);
    if (isBelow && isFile && above.rank >= RANK.failing && above.severity !== "warning") {
      Object.assign(above, { rank: RANK.located, positions: line.positions });
      Object.assign(line, { rank: RANK.none, positions: undefined });
    }
  }
  rankJvmTraces(lines);
  rankPrintedErrors(lines);
  if (!lines.some(({ rank }) => rank > RANK.reason)) rankByTopic(lines, reported);
  return lines;
}

function withOwnSeverity({ text: boxed, severity }: OutputLine): OutputLine {
  const marked = boxed.replace(/^│ ?/, "");
  const [mark = "", npmStyle, bracketed] = OWN_MARK.exec(marked) ?? [];
  const text = mark.trim() ? marked.slice(mark.length) : marked;
  if (npmStyle ?? bracketed) return { text, severity: "error" };
  if (/warn|notice/i.test(mark)) return { text, severity: "warning" };
  if (STATED.test(text) || STATED_ANY_CASE.test(text) || TRANSLATED_ERROR.test(text))
    return { text, severity: "error" };
  if (STATED_HARMLESS.test(text) || /^warning\b/i.test(text)) return { text, severity: "warning" };
  return { text, severity };
}

function rankOfWords({ text, severity }: OutputLine, find: FindFile): number {
  const hasReason = REASON.test(text);
  if (WRAPPER.test(text) && !hasReason) return RANK.none;
  if ((THROWN.test(text) || QUOTES_THROWN.test(text)) && severity !== "warning") return RANK.error;
  if (!severity && PROGRESS.test(text) && !FAILING.test(text)) return RANK.none;
  const namesFile = (): boolean => mentionsIn(text).some(({ path }) => find(path));
  if (severity === "error") return hasReason ? RANK.error : namesFile() ? RANK.reason : RANK.failing;
  if (severity !== "warning") return hasReason ? RANK.reason : FAILING.test(text) ? RANK.failing : RANK.none;
  const isFailing = hasReason || FAILING.test(text);
  return namesFile() ? (isFailing ? RANK.reason : RANK.failing) : RANK.hint;
}

/** A check may list its findings as warnings, and then fail with only their topic: "Dependency problems found". */
function rankByTopic(lines: RankedLine[], reported: string): void {
  const stems = (text: string): string[] =>
    (text.toLowerCase().match(/[a-z]{6,}/g) ?? []).map((word) => word.slice(0, 6));
  if (/\b[Ee]xit|\w(?:Exception|Error)\b/.test(reported)) return;
  const topic = new Set(
    stems(reported.replace(/(?<!\S)\S*[\\/]\S*/g, "")).filter((stem) => !/^(?:execut|failed|failur)/.test(stem)),
  );
  for (const line of lines) {
    if (line.severity && line.rank > RANK.none && stems(line.text).some((stem) => topic.has(stem)))
      line.rank = RANK.error;
  }
}
