const lanes = Buffer.alloc(8);

/**
 * 64 bits of FNV-1a in hex, as two lanes with different primes. It is for naming things, and is not secure. Saved
 * reports hold these values, so it can never change. (Loading node:crypto would add a tenth to start-up.)
 */
export function shortHash(text: string): string {
  let low = 0x811c9dc5;
  let high = 0xcbf29ce4;
  for (let at = 0; at < text.length; at += 1) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995);
    high ^= high >>> 15;
  }
  lanes.writeInt32BE(high | 0, 0);
  lanes.writeInt32BE(low | 0, 4);
  return lanes.toString("hex");
}
