// JSON's punctuation, a word with the character before it, up to three digits, a run of spaces, or any other character.
const PIECE = /","|":"|":[[{]?|,"|\{"|"\}|([ ./_-]?)([A-Z]?[a-z]+|[A-Z]+)|\d{1,3}|\n+| +(?= )|./gsu;
const UNPRONOUNCEABLE = /[^aeiouy]{4}|[jqxz].*[jqxz]|^[^aeiouy]+$/i;

/** Words that are common in reports, and that the usual tokenizers take as one token. */
const ONE_TOKEN = new Set(
  `a above actual after all an and api app are as assert at be because before budget build but by can case category
  cause class code column com command compile confidence connection context could count detail error errors exception
  expected expr fail failed failure false file find finding for format found from full function groups has
  have high id in instance invalid is it item java kind lang last left limit line location log main maps medium
  message method module modules more name no not null of on one or order org out output passed path phase plugin
  project property raise read report reports result right root rule run runner schema see seed service should source
  src state status string summary support target test tests that the this to total true type unit value version was
  when why with xml`.split(/\s+/),
);

/**
 * An upper estimate of what the usual tokenizers count, without their megabytes of tables. An unknown word costs a
 * token for every three letters, and text that looks random costs more.
 */
export function estimateTokens(text: string): number {
  let tokens = 0;
  for (const [piece, sign, word] of text.matchAll(PIECE)) {
    tokens += word ? costOfWord(word) + (sign === "" || sign === " " ? 0 : 0.6) : costOf(piece);
  }
  return Math.ceil(tokens);
}

export function fitsTokens(text: string, budget: number): boolean {
  // No token covers more than 16 characters, so a huge text is refused without being read.
  return text.length <= budget * 16 && estimateTokens(text) <= budget;
}

function costOfWord(word: string): number {
  if (word.length === 1 || ONE_TOKEN.has(word.toLowerCase())) return /[A-Z]{2}/.test(word) ? word.length / 2 : 1;
  const looksRandom = word.length > 14 || UNPRONOUNCEABLE.test(word) || !/[a-z]/.test(word);
  return 0.5 + word.length * (looksRandom ? 0.62 : 0.37);
}

/** No character takes more tokens than it has bytes. */
function costOf(piece: string): number {
  if (/^[ \n]/.test(piece)) return 1 + (piece.length - 1) / 16;
  if (piece < "\x80" || /[а-я…]/.test(piece)) return 1;
  return /[ぁ-ヶ]/.test(piece) ? 2 : Buffer.byteLength(piece);
}
