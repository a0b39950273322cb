import { framePath, javaFrames } from "../../../languages/jvm.js";
import { printedErrors } from "../../../languages/list.js";
import { NAMES_FAILURE, REASON, WRAPPER } from "../words.js";
import { RANK, type RankedLine } from "./ranked-line.js";

export const THROWN =
  /^\s*(?:Exception in thread "[^"]*" |(Caused by: ))?(?:[\w$]+\.)*[\w$]*(?:Exception|Error)(?: \[\w+\])?(?::|$)/;
const MOST_FRAMES = 300;
const MOST_MESSAGE_LINES = 10;
const LONGEST_MESSAGE = 400;

/** In a chain of exceptions, the innermost that has a message is the cause. */
export function rankJvmTraces(lines: RankedLine[]): void {
  let outer: RankedLine | undefined;
  for (const [at, line] of lines.entries()) {
    const thrown = THROWN.exec(line.text);
    if (!thrown || (line.rank === RANK.none && !line.isNoise) || line.rank === RANK.located) continue;
    const next = lines.slice(at + 1, at + MOST_FRAMES);
    const end = next.findIndex(({ text }) => THROWN.test(text));
    const trace = next.slice(0, end < 0 ? undefined : end).map(({ text }) => text);
    const frames = [...javaFrames(trace.join("\n"))].map((frame) => ({ path: framePath(frame), line: frame.line }));
    // This line only repeats the step's message, but its frames give that message a place.
    if (line.isNoise) line.positions = frames;
    if (line.isNoise || (frames.length === 0 && !thrown[1])) continue;
    joinMessage(
      line,
      next.slice(
        0,
        Math.max(
          0,
          trace.findIndex((text) => /^\s*at \S/.test(text)),
        ),
      ),
    );
    const wrapping = thrown[1] ? outer : undefined;
    const hasWords = thrown[0].endsWith(":");
    if (wrapping && hasWords) wrapping.rank = RANK.failing;
    line.text = line.text.replace(/^\s*(?:Caused by: |Exception in thread "[^"]*" )/, "");
    line.rank = RANK.thrown;
    line.positions = [...(line.positions ?? []), ...frames, ...(wrapping?.positions ?? []).slice(0, MOST_FRAMES)];
    outer = line;
  }
}

/** The lines between an exception and its first frame are the rest of its message. */
function joinMessage(line: RankedLine, rest: RankedLine[]): void {
  const whole = [line, ...rest]
    .map(({ text }) => text.trim())
    .join(" ")
    .trim();
  if (rest.length > MOST_MESSAGE_LINES || whole.length > LONGEST_MESSAGE) return;
  line.text = whole;
  for (const each of rest) {
    if (each.rank < RANK.located) Object.assign(each, { rank: RANK.none, isNoise: true });
  }
}

/** A traceback of another language becomes one line, in place of its first. */
export function rankPrintedErrors(lines: RankedLine[]): void {
  let from = 0;
  const texts = lines.map(({ text }) => text.trim());
  for (const { type, message, rootCause, positions, text } of printedErrors(lines.map((it) => it.text).join("\n"))) {
    const own = text.trim().split("\n");
    const [first = ""] = own;
    const later = texts.indexOf(first.trim(), from);
    const at = later < 0 ? texts.indexOf(first.trim()) : later;
    if (at < 0 || (WRAPPER.test(message) && !REASON.test(message)) || !(type ?? message)) continue;
    from = at + 1;
    for (const line of lines.slice(at, at + own.length)) Object.assign(line, { rank: RANK.none, isNoise: true });
    const title = NAMES_FAILURE.test(first) && !first.includes(message.slice(0, 20)) ? first.trim() : undefined;
    const words = [title, type, message].filter(Boolean).join(": ");
    const rank = positions.length > 0 ? RANK.located : RANK.thrown;
    lines[at] = { text: words, severity: "error", rank, isNoise: false, positions, rootCause };
  }
}
