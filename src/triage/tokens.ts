// A JSON key with its punctuation, a word, up to three digits, a run of blanks, or any other character.
const PIECE = /","|":"|":[[{]?|,"|\{"|"\}|[A-Z]?[a-z]+|[A-Z]+|\d{1,3}|\n[\n ]*| +|./gsu;
const UNPRONOUNCEABLE = /[^aeiouy]{4}|[jqxz].*[jqxz]|^[^aeiouy]+$/i;

/**
 * At least as many tokens as the common tokenizers count, without their megabytes of tables.
 * Words cost a token for four letters; whatever looks random costs about one for each character.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  let previous = "";
  for (const [piece] of text.matchAll(PIECE)) {
    tokens += costOf(piece, previous);
    previous = piece;
  }
  return Math.ceil(tokens);
}

export function fitsTokens(text: string, budget: number): boolean {
  // No piece is this cheap, so a huge text is refused unread.
  return text.length <= budget * 16 && estimateTokens(text) <= budget;
}

function costOf(piece: string, previous: string): number {
  const code = piece.charCodeAt(0);
  if (code > 0x7f) return Buffer.byteLength(piece);
  if (piece === " ") return 0.25;
  if (code <= 0x20) return 1 + piece.length / 16;
  if (code >= 0x30 && code <= 0x39) return previous === " " ? 2 : 1;
  if (!/^[A-Za-z]/.test(piece)) return 1;
  const looksRandom = piece.length > 14 || UNPRONOUNCEABLE.test(piece) || !/[a-z]/.test(piece);
  return looksRandom
    ? Math.ceil(piece.length * 0.7)
    : Math.ceil(piece.length / 4) + (/[A-Za-z\d]$/.test(previous) ? 0.5 : 0);
}
