import { closeSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";

export interface Follower {
  /** Passes on the lines that were written since the last call. */
  drain(): void;
  close(): void;
}

/** Creates a file and follows what is appended to it. A last line that was cut off by a crash is never passed on. */
export function followFile(path: string, onLine: (line: string) => void): Follower {
  const file = openSync(path, "w+", 0o600);
  const buffer = Buffer.allocUnsafe(64 * 1024);
  const decoder = new StringDecoder();
  let pending = "";
  return {
    drain() {
      for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) {
        const [first = "", ...others] = decoder.write(buffer.subarray(0, size)).split("\n");
        const lines = [pending + first, ...others];
        pending = lines.pop() ?? "";
        for (const line of lines) onLine(line);
      }
    },
    close: () => closeSync(file),
  };
}
