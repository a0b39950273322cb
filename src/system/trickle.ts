// To wake for each small write costs quick parallel tests a fifth of their time, so writes are left to gather in the pipe.
import { getDefaultHighWaterMark, type Readable, setDefaultHighWaterMark } from "node:stream";

const TRICKLE_BYTES = 1024;
const REST_MS = 4;

/** A paused stream goes on reading until its buffer is full, and `spawn` has no option for the size of that. */
export function withoutReadAhead<T>(makeStreams: () => T): T {
  const usual = getDefaultHighWaterMark(false);
  setDefaultHighWaterMark(false, 1);
  try {
    return makeStreams();
  } finally {
    setDefaultHighWaterMark(false, usual);
  }
}

export function restAfterTrickles(stream: Readable): void {
  stream.on("data", (bytes: Buffer) => {
    if (bytes.length >= TRICKLE_BYTES) return;
    stream.pause();
    setTimeout(() => stream.resume(), REST_MS);
  });
}
