// What the readers of node:test's two formats share.
import type { LineReader } from "../../model/events.js";
import type { RawError } from "../../readers/node/probe-events.js";

/** A test, suite or file that node:test printed as failed. */
export interface Printed {
  names: string[];
  isParent: boolean;
  file?: string;
  line?: number;
  /** Missing if it failed only because of its subtests. */
  error?: RawError;
  /** What was printed since the result before it. */
  output?: string;
}

export interface FormatReader {
  read(line: string, isPastSummary: boolean): ReturnType<LineReader["read"]>;
  /** Whether the lines so far can only be those of node:test. */
  isOwn(): boolean;
  end(): void;
}

/** From `test/cart.test.js:3:1`. */
export function placeOf(text = ""): Pick<Printed, "file" | "line"> {
  const [, file, line] = /^(?:file:\/\/)?(.+):(\d+):\d+$/.exec(text) ?? [];
  return file ? { file, line: Number(line) } : {};
}
