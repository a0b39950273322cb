// Gets through a very long log by reading only its start, its end, and the lines near a sign of failure. The rest is
// searched once, a chunk at a time, and never split into lines.
import type { ByteSink } from "../../system/skim.js";

const KIB = 1024;
const MIB = 1024 * KIB;
/** A log of up to this size is read whole. */
const READ_WHOLE = 4 * MIB;
const PIECE = 8 * KIB;
/** How much is read before a sign, and before the end of a step or of the log. */
const LEAD_UP = { sign: PIECE, end: 256 * KIB };
const LONGEST_LINE = 256 * KIB;

// These are matched with bytes that are read as Latin-1. Several small patterns are found faster than one large one.
const STEP_END = /##\[error\]Pro|##\[section\]Fin|xited with |Job failed|Build step '/;
const MARKS = [
  /##\[(?:error\]Pro|section\]Fin|group\]Run)|> Task |BUILD /,
  /xited with |Job failed|Build step '|add-mask|Scanning for/,
];
const SURE = /FAIL|not ok|panic|\xe2\x9c[\x96\x97]|\xe2\x97\x8f/; // and ✖, ✗ or ●
const LIKELY = /rror|RROR|[Ff]ail|xception|fatal|____ /;
/** Once a level of signs has used its share of bytes, only the surer ones are searched for. */
const SIGNS = [
  { patterns: [LIKELY, SURE, ...MARKS], share: 4 * MIB },
  { patterns: [SURE, ...MARKS], share: 8 * MIB },
  { patterns: MARKS, share: Infinity },
];

export interface LogSkimmer extends ByteSink {
  /** Whether lines with a sign of failure may have been skipped. */
  isFlooded(): boolean;
}

export function skimLog(onBytes: (bytes: Buffer) => void, onGap: () => void): LogSkimmer {
  let owed = READ_WHOLE;
  let level = 0;
  let spent = 0;
  let partLine = "";
  /** Whole lines that were not read, kept in case a sign follows. */
  let held: string[] = [];
  let heldSize = 0;
  let hasGap = false;
  const signs = () => SIGNS[level] as (typeof SIGNS)[number];
  const hasSign = (text: string): boolean => signs().patterns.some((it) => it.test(text));

  function hold(text: string): void {
    held.push(text);
    heldSize += text.length;
    while (heldSize - (held[0] as string).length >= LEAD_UP.end) {
      heldSize -= (held.shift() as string).length;
      hasGap = true;
    }
  }

  function read(text: string, leadUp: number): void {
    const before = held.join("");
    const from = before.length > leadUp ? before.lastIndexOf("\n", before.length - leadUp) + 1 : 0;
    if (hasGap || from > 0) onGap();
    [held, heldSize, hasGap] = [[], 0, false];
    const wanted = before.slice(from) + text;
    if (wanted) onBytes(Buffer.from(wanted, "latin1"));
    spent += wanted.length;
    if (spent > signs().share) [level, spent] = [level + 1, 0];
  }

  function readAroundSigns(text: string): void {
    for (let from = 0, to = 0; from < text.length; from = to) {
      to = text.indexOf("\n", from + PIECE) + 1 || text.length;
      const piece = text.slice(from, to);
      const isWanted = hasSign(piece);
      if (isWanted || owed > 0) read(piece, isWanted && STEP_END.test(piece) ? LEAD_UP.end : LEAD_UP.sign);
      else hold(piece);
      owed = isWanted ? PIECE : owed - piece.length;
    }
  }

  return {
    write(bytes) {
      if (owed > PIECE) {
        owed = Math.max(owed - bytes.length, PIECE);
        return onBytes(bytes);
      }
      const text = partLine + bytes.toString("latin1");
      const end = text.lastIndexOf("\n") + 1 || (text.length > LONGEST_LINE ? text.length : 0);
      partLine = text.slice(end);
      const lines = text.slice(0, end);
      if (owed > 0 || hasSign(lines)) readAroundSigns(lines);
      else if (lines) hold(lines);
    },
    /** Flushes what is held. More may be written afterwards. */
    end() {
      read(partLine, LEAD_UP.end);
      partLine = "";
      owed = Math.max(owed, PIECE);
    },
    isFlooded: () => level === SIGNS.length - 1,
  };
}
