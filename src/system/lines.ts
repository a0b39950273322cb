import { stripColors } from "../text/clean.js";
import { createDecoder, readTextChunks } from "./read-text.js";

/** The rest of a longer line is dropped. */
export const MAX_LINE_LENGTH = 32 * 1024;

type OnLine = (line: string) => void;

export interface LineSplitter {
  write(text: string): void;
  end(): void;
}

/** Splits console output into lines without colour codes, in constant memory. */
export function splitLines(onLine: OnLine): LineSplitter {
  let pending = "";
  const append = (text: string): void => {
    if (pending.length < MAX_LINE_LENGTH) pending += text.slice(0, MAX_LINE_LENGTH - pending.length);
  };
  const flush = (): void => {
    const line = stripColors(pending).trimEnd();
    pending = "";
    // A carriage return overwrites the line, as in a download's progress.
    onLine(line.includes("\r") ? line.slice(line.lastIndexOf("\r") + 1) : line);
  };
  return {
    write(text) {
      let start = 0;
      for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", start)) {
        append(text.slice(start, end));
        flush();
        start = end + 1;
      }
      append(text.slice(start));
    },
    end() {
      if (pending) flush();
    },
  };
}

export function readFileLines(path: string, onLine: OnLine): void {
  const lines = splitLines(onLine);
  for (const text of readTextChunks(path)) lines.write(text);
  lines.end();
}

export async function readStreamLines(stream: AsyncIterable<Buffer>, onLine: OnLine): Promise<void> {
  const lines = splitLines(onLine);
  const decode = createDecoder();
  for await (const bytes of stream) lines.write(decode(bytes));
  lines.end();
}
