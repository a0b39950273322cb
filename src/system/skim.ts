import type { Skimming } from "../model/runner.js";
import { MASK_CUES } from "../text/mask-commands.js";

export interface ByteSink {
  /** The bytes may be overwritten once this returns. */
  write(bytes: Buffer): void;
  end(): void;
}

/** A log of up to this size is read whole. */
const READ_WHOLE = 1024 * 1024;
/** How much is read before a turn, and before the log's end. */
const LEAD_UP = 32 * 1024;
/** Small enough to stay in the processor's cache while it is searched for each cue. */
const WINDOW = 512 * 1024;
const STRIDE = 1024;
const LINE_FEED = 0x0a;
/**
 * The lowest first byte of a UTF-16 byte order mark. Such a log is read whole, since the cues are searched as UTF-8.
 */
const LEAST_WIDE_MARK = 0xfe;

/** Passes on, in order, the lines that `skimming` asks for. The rest is searched as bytes and never decoded. */
export function skimBytes(skimming: Skimming, onBytes: (bytes: Buffer) => void): ByteSink {
  const window = Buffer.allocUnsafe(WINDOW);
  const cues = [...skimming.cues, ...MASK_CUES].map((it) => Buffer.from(it));
  const turnCues = skimming.turnCues.map((it) => Buffer.from(it));
  let size = 0;
  let owed = READ_WHOLE;
  let isInLine = false;

  function drain(isLast: boolean): void {
    const bytes = window.subarray(0, size);
    if (owed === READ_WHOLE && (bytes[0] ?? 0) >= LEAST_WIDE_MARK) owed = Number.POSITIVE_INFINITY;
    let done = 0;
    const read = (to: number): void => {
      onBytes(bytes.subarray(done, to));
      owed -= to - done;
      isInLine = bytes[to - 1] !== LINE_FEED;
      done = to;
    };
    const advance = (to: number): void => {
      while (done < to && (isInLine || owed > 0 || skimming.isAttentive())) read(lineEnd(bytes, done + STRIDE));
      if (done >= to) return;
      skimming.onGap();
      done = to;
    };
    // The last lines wait for the next window, since they may lead up to a turn in it.
    const settled = lineStart(bytes, size - LEAD_UP);
    const wanted = linesWith(bytes, cues);
    for (const [from, to] of linesWith(bytes, turnCues))
      wanted.push([
        skimming.turn.test(bytes.toString("latin1", from, to)) ? lineStart(bytes, from - LEAD_UP) : from,
        to,
      ]);
    for (const [from, to] of wanted.sort((a, b) => a[0] - b[0])) {
      if (from >= settled) break;
      advance(from);
      if (done < to) read(to);
    }
    advance(settled);
    // A line may be longer than the window.
    if (done < size && (isLast || size - done > WINDOW / 2)) read(size);
    size = bytes.copy(window, 0, done);
  }

  return {
    write(bytes) {
      for (let from = 0; from < bytes.length; ) {
        const copied = bytes.copy(window, size, from);
        from += copied;
        size += copied;
        if (size === WINDOW) drain(false);
      }
    },
    end: () => drain(true),
  };
}

/** Where each line that holds a cue begins and ends. */
function linesWith(bytes: Buffer, cues: Buffer[]): [number, number][] {
  const lines: [number, number][] = [];
  for (const cue of cues) {
    for (let at = bytes.indexOf(cue); at >= 0; at = bytes.indexOf(cue, at)) {
      const from = lineStart(bytes, at);
      at = lineEnd(bytes, at);
      lines.push([from, at]);
    }
  }
  return lines;
}

// Over so few bytes, a loop is faster than a call to `indexOf`.
function lineStart(bytes: Buffer, within: number): number {
  let at = Math.max(within, 0);
  while (at > 0 && bytes[at - 1] !== LINE_FEED) at -= 1;
  return at;
}

function lineEnd(bytes: Buffer, within: number): number {
  let at = within;
  while (at < bytes.length && bytes[at] !== LINE_FEED) at += 1;
  return Math.min(at + 1, bytes.length);
}
