import { Transform } from "node:stream";

/** Below the 10 MiB at which the SDK's transport closes silently. */
export const LONGEST_LINE = 8 * 1024 * 1024;
const LINE_FEED = 0x0a;

/** Passes on whole lines, and drops those that are too long. */
export function withoutHugeLines(onDropped: () => void): Transform {
  let parts: Buffer[] = [];
  let length = 0;
  return new Transform({
    transform(chunk: Buffer, _encoding, done) {
      for (let start = 0; start < chunk.length; ) {
        const end = chunk.indexOf(LINE_FEED, start) + 1 || chunk.length;
        length += end - start;
        if (length > LONGEST_LINE) parts = [];
        else parts.push(chunk.subarray(start, end));
        start = end;
        if (chunk[end - 1] !== LINE_FEED) break;
        if (length > LONGEST_LINE) onDropped();
        else this.push(Buffer.concat(parts));
        [parts, length] = [[], 0];
      }
      done();
    },
  });
}
