import { detach, plural, truncate } from "../../text/clean.js";

export interface OutputLine {
  text: string;
  /** The log level that the tool gave the line, if any. */
  severity?: "error" | "warning";
}

export interface KeptOutput {
  add(line: OutputLine): void;
  /** About how many characters are kept. */
  size(): number;
  /** A marker line replaces those that were left out. */
  lines(): OutputLine[];
  /** Lines were skipped unread. */
  onGap(): void;
  isCut(): boolean;
}

const LONGEST_LINE = 4000;
const OVERHEAD_PER_LINE = 64;
const ERROR_WORD = /\b(?:error|ERROR|Error|ERR|fatal|FATAL)\b/;

/** Keeps a step's output in about `limit` characters: its start, its end, and the first errors between the two. */
export function keepOutput(limit = 768 * 1024): KeptOutput {
  const first: OutputLine[] = [];
  let last: OutputLine[] = [];
  let firstSize = 0;
  let lastSize = 0;
  let leftOut = 0;
  let hasGap = false;
  const sizeOf = ({ text }: OutputLine): number => text.length + OVERHEAD_PER_LINE;
  const dropOlderHalf = (): void => {
    const half = Math.ceil(last.length / 2);
    for (const line of last.slice(0, half)) {
      lastSize -= sizeOf(line);
      if (firstSize < limit / 2 && (line.severity === "error" || ERROR_WORD.test(line.text))) {
        first.push(line);
        firstSize += sizeOf(line);
      } else leftOut += 1;
    }
    last = last.slice(half);
  };
  return {
    add({ text, severity }) {
      const line = { text: detach(truncate(text, LONGEST_LINE)), severity };
      if (firstSize < limit / 4 && !hasGap) {
        first.push(line);
        firstSize += sizeOf(line);
        return;
      }
      last.push(line);
      lastSize += sizeOf(line);
      if (lastSize > limit / 2) dropOlderHalf();
    },
    size: () => firstSize + lastSize,
    lines() {
      const mark = { text: `… ${hasGap ? "many lines" : plural(leftOut, "line")} left out` };
      return [...first, ...(hasGap || leftOut > 0 ? [mark] : []), ...last];
    },
    onGap() {
      hasGap = true;
    },
    isCut: () => hasGap || leftOut > 0,
  };
}

export function keptLines(output: KeptOutput | undefined): string[] {
  return (output?.lines() ?? []).map(({ text }) => text);
}

export function keptText(output: KeptOutput | undefined): string {
  return keptLines(output).join("\n");
}
