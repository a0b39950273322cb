// Lets small writes collect in the pipe. Waking for each one would cost quick parallel tests a fifth of their time.
import { getDefaultHighWaterMark, type Readable, setDefaultHighWaterMark } from "node:stream";

const SMALL_WRITE_BYTES = 1024;
const PAUSE_MS = 4;

/** A paused stream reads on until its buffer is full, and `spawn` has no option for that buffer's size. */
export function withoutReadAhead<T>(makeStreams: () => T): T {
  const usual = getDefaultHighWaterMark(false);
  setDefaultHighWaterMark(false, 1);
  try {
    return makeStreams();
  } finally {
    setDefaultHighWaterMark(false, usual);
  }
}

export function pauseAfterSmallWrites(stream: Readable): void {
  stream.on("data", (bytes: Buffer) => {
    if (bytes.length >= SMALL_WRITE_BYTES) return;
    stream.pause();
    setTimeout(() => stream.resume(), PAUSE_MS);
  });
}
