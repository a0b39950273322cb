// Kinds of text that turn up in failure messages and that tokenizers treat very differently.
import { createHash } from "node:crypto";

/** The same bytes for the same seed. */
function bytes(seed, length) {
  return createHash("shake256", { outputLength: length }).update(String(seed)).digest();
}

function drawn(alphabet, length, separator = "") {
  return (seed) => [...bytes(seed, length)].map((byte) => alphabet[byte % alphabet.length]).join(separator);
}

function codePoints(first, count, length) {
  return (seed) => {
    const random = bytes(seed, length * 2);
    return String.fromCodePoint(...Array.from({ length }, (_, at) => first + (random.readUInt16LE(at * 2) % count)));
  };
}

const words = (text) => text.split(" ");
const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const SYLLABLES = [..."bdfgklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));
const NAME_PARTS = words(
  "Abstract Invoice Ledger Reconciliation Proxy Factory Bean Sku Tenant Webhook Idempotency Dto",
);

/** Each makes some hundred characters from a seed. */
export const texts = {
  english: drawn(words("the order could not be shipped because its warehouse has no such item left in stock"), 60, " "),
  german: drawn(words("die Bestellung konnte wegen fehlender Lagerbestände leider nicht ausgeführt werden"), 40, " "),
  finnish: drawn(words("tilausta ei voitu toimittaa koska varastossa ole kyseistä tuotetta jäljellä"), 40, " "),
  russian: drawn(words("заказ не может быть отправлен потому что на складе нет такого товара"), 50, " "),
  chinese: drawn(words("订单 无法 发货 因为 仓库 没有 该 商品 的 库存 ， 请 稍后 重试 。"), 100),
  japanese: drawn(words("在庫 が ない ため 注文 を 発送 できません でした 。 データベース エラー"), 80),
  korean: drawn(words("재고가 없어서 주문을 발송할 수 없습니다 데이터베이스 오류"), 50, " "),
  "rare Han": codePoints(0x4e00, 20000, 200),
  "rare Hangul": codePoints(0xac00, 11000, 200),
  "any Cyrillic": codePoints(0x410, 64, 300),
  "any kana": codePoints(0x3041, 186, 200),
  emoji: codePoints(0x1f300, 700, 100),
  base64: (seed) => bytes(seed, 300).toString("base64"),
  hex: (seed) => bytes(seed, 200).toString("hex"),
  digits: drawn("0123456789 ,.-", 400),
  punctuation: drawn("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", 400),
  "any ASCII": codePoints(0x20, 95, 400),
  "any letters": drawn(LETTERS, 400),
  "any capitals": drawn(`${LETTERS.toUpperCase()}___`, 400),
  "any words": drawn(`${LETTERS}     `, 400),
  "made-up words": drawn([...SYLLABLES, ...Array(25).fill(" ")], 200),
  "long identifiers": drawn([...NAME_PARTS, "."], 50),
  "one letter": (seed) => drawn(LETTERS, 1)(seed).repeat(400),
  "indented numbers": drawn([..."0123456789"], 60, ",\n    "),
  blanks: drawn([" ", "  ", "\t", "\n", "x"], 300),
};
