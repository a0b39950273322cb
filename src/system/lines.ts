import { stripColors } from "../text/clean.js";
import { mayHoldMask } from "../text/mask-commands.js";
import { learnMask } from "./masks.js";
import { readTextChunks } from "./read-text.js";

/** The rest of a longer line is dropped. */
export const MAX_LINE_LENGTH = 32 * 1024;

type OnLine = (line: string) => void;
export type Chunks = Iterable<Buffer> | AsyncIterable<Buffer>;

export interface LineSplitter {
  write(text: string): void;
  /** Gives the number of lines that were cut. */
  end(): number;
}

/** Splits console output into lines without colour codes, in constant memory. */
export function splitLines(onLine: OnLine): LineSplitter {
  let pending = "";
  let isCut = false;
  let cutLines = 0;
  const append = (text: string): void => {
    if (isCut && !text.includes("\r")) return;
    pending += text;
    if (pending.length <= MAX_LINE_LENGTH) return;
    const shown = lastWritten(pending);
    isCut = shown.length > MAX_LINE_LENGTH;
    pending = shown.slice(0, MAX_LINE_LENGTH);
  };
  const flush = (mayMask: boolean): void => {
    const line = lastWritten(stripColors(withoutNotes(pending))).trimEnd();
    if (isCut) cutLines += 1;
    pending = "";
    isCut = false;
    if (mayMask) learnMask(line);
    onLine(line);
  };
  return {
    write(text) {
      const mayMask = mayHoldMask(text);
      let start = 0;
      for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
        append(text.slice(start, end));
        // The first line began in an earlier chunk.
        flush(mayMask || start === 0);
        start = end + 1;
      }
      append(text.slice(start));
    },
    end() {
      if (pending) flush(true);
      return cutLines;
    },
  };
}

/** Removes the hidden text in which CI systems put their own metadata in a log. */
function withoutNotes(line: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is looked for
  return line.includes("\x1b") ? line.replace(/\x1b\[8m[^\x1b]*(?=\x1b\[0?m)|\x1b_[^\x07\x1b]*\x07/g, "") : line;
}

/** A carriage return overwrites the line, as in a progress bar. Between backticks, though, it is part of a value. */
function lastWritten(line: string): string {
  if (!line.includes("\r")) return line;
  const quoted = /^([^`\r]*`[^`]*`[^`\r]*)\r?$/.exec(line)?.[1];
  return quoted?.replaceAll("\r", "\\r") ?? line.slice(line.trimEnd().lastIndexOf("\r") + 1);
}

export function readFileLines(path: string, onLine: OnLine): number {
  const lines = splitLines(onLine);
  for (const text of readTextChunks(path)) lines.write(text);
  return lines.end();
}
