import { type Attributes, CUT_OFF, MAX_TAG_LENGTH, type Sink, XmlError } from "./events.js";

/** The document has something that only the full parser can judge: a DOCTYPE, an odd entity, a mistake. */
export class NotPlainXml extends Error {}

const TAG_NAME = /<([A-Za-z_][\w:.-]*)/y;
const ATTRIBUTE = /[ \t\r\n]+([A-Za-z_][\w:.-]*)[ \t\r\n]*=[ \t\r\n]*(?:"([^"<]*)"|'([^'<]*)')/y;
const TAG_END = /[ \t\r\n]*\/?>/y;
const CLOSING_TAG = /<\/([A-Za-z_][\w:.-]*)[ \t\r\n]*>/y;
const NEEDS_DECODING = /[&\t\r\n]/;
const REFERENCE = /&(?:#(\d{1,7});|#x([\da-fA-F]{1,6});|(lt|gt|amp|quot|apos);)?/g;
const NAMED = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
const LONGEST_REFERENCE = 10;
const CDATA_START = "<![CDATA[";
const SLASH = 0x2f;
const GREATER_THAN = 0x3e;

interface Cursor {
  chunks: Iterator<string>;
  text: string;
  at: number;
}

/**
 * The fast path for plain XML. Reports are mostly properties and captured output that nobody asked for,
 * so it jumps from one `<` to the next and holds no more than a chunk and a tag.
 */
export function skimXml(chunks: Iterator<string>, sink: Sink): void {
  const cursor: Cursor = { chunks, text: "", at: 0 };
  while (!sink.stopped && readText(cursor, sink)) {
    while (cursor.text.length - cursor.at < CDATA_START.length && pull(cursor));
    const second = cursor.text[cursor.at + 1];
    if (second === "!" || second === "?") readSection(cursor, sink);
    else while (!(second === "/" ? readClosingTag(cursor, sink) : readOpeningTag(cursor, sink))) growTag(cursor);
  }
  sink.end();
}

/** Drops what was read and appends a chunk. False at the end of the file. */
function pull(cursor: Cursor): boolean {
  const { done, value } = cursor.chunks.next();
  if (done) return false;
  cursor.text = cursor.text.slice(cursor.at) + value;
  cursor.at = 0;
  return true;
}

/** A tag did not parse: it goes on in the next chunk, or it is not plain. Doubling keeps a long one linear. */
function growTag(cursor: Cursor): void {
  if (cursor.text.includes("<", cursor.at + 1)) throw new NotPlainXml();
  const length = cursor.text.length - cursor.at;
  if (length > MAX_TAG_LENGTH) throw new XmlError(`a tag in it is longer than ${MAX_TAG_LENGTH} characters`);
  if (!pull(cursor)) throw new XmlError(CUT_OFF);
  while (cursor.text.length <= Math.min(2 * length, MAX_TAG_LENGTH) && pull(cursor));
}

/** Moves to the next `<`. False at the end of the file. */
function readText(cursor: Cursor, sink: Sink): boolean {
  for (;;) {
    const { text, at } = cursor;
    const found = text.indexOf("<", at);
    let end = found < 0 ? text.length : found;
    if (sink.wantsText) {
      if (found < 0) end = beforeUnfinished(text, at, end);
      sink.text(decodeReferences(unifyLineEnds(text.slice(at, end))));
    } else if (sink.path.length === 0 && /[^ \t\r\n]/.test(text.slice(at, end))) {
      throw new NotPlainXml();
    }
    cursor.at = end;
    if (found >= 0) return true;
    if (!pull(cursor)) return false;
  }
}

/** Where to stop so that no reference and no CRLF is split between two chunks. */
function beforeUnfinished(text: string, start: number, end: number): number {
  const from = Math.max(start, end - LONGEST_REFERENCE);
  const unfinished = text.slice(from, end).search(/&[^;]*$|\r$/);
  return unfinished < 0 ? end : from + unfinished;
}

/** CDATA, a comment or a processing instruction. */
function readSection(cursor: Cursor, sink: Sink): void {
  const starts = (mark: string): boolean => cursor.text.startsWith(mark, cursor.at);
  if (starts(CDATA_START) && sink.path.length > 0) readUntil(cursor, CDATA_START.length, "]]>", sink);
  else if (starts("<!--")) readUntil(cursor, 4, "-->");
  else if (starts("<?") && !sink.sawRoot) readUntil(cursor, 2, "?>");
  else if (cursor.text.length - cursor.at < CDATA_START.length) throw new XmlError(CUT_OFF);
  else throw new NotPlainXml();
}

function readUntil(cursor: Cursor, openerLength: number, closer: string, sink?: Sink): void {
  cursor.at += openerLength;
  for (;;) {
    const { text, at } = cursor;
    const found = text.indexOf(closer, at);
    const end = found < 0 ? beforePartOf(closer, text, at) : found;
    if (sink?.wantsText) sink.text(unifyLineEnds(text.slice(at, end)));
    cursor.at = found < 0 ? end : end + closer.length;
    if (found >= 0) return;
    if (!pull(cursor)) throw new XmlError(CUT_OFF);
  }
}

/** Holds nothing back in most chunks, which spares `pull` a copy of the next. */
function beforePartOf(closer: string, text: string, start: number): number {
  let end = text.length;
  if (text.endsWith(closer.slice(0, 2))) end -= 2;
  else if (text.endsWith(closer.charAt(0)) || text.endsWith("\r")) end -= 1;
  return Math.max(start, end);
}

function readClosingTag(cursor: Cursor, sink: Sink): boolean {
  CLOSING_TAG.lastIndex = cursor.at;
  const match = CLOSING_TAG.exec(cursor.text);
  if (!match) return false;
  if (match[1] !== sink.path[sink.path.length - 1]) throw new NotPlainXml();
  cursor.at = CLOSING_TAG.lastIndex;
  sink.close();
  return true;
}

function readOpeningTag(cursor: Cursor, sink: Sink): boolean {
  if (sink.skipping && jumpEmptyElement(cursor)) return true;
  const { text } = cursor;
  TAG_NAME.lastIndex = cursor.at;
  const name = TAG_NAME.exec(text)?.[1];
  if (!name) return false;
  if (sink.sawRoot && sink.path.length === 0) throw new NotPlainXml();
  const attributes: Attributes = {};
  let at = TAG_NAME.lastIndex;
  ATTRIBUTE.lastIndex = at;
  for (let match = ATTRIBUTE.exec(text); match; match = ATTRIBUTE.exec(text)) {
    attributes[match[1] as string] = decodeAttribute(match[2] ?? match[3] ?? "");
    at = ATTRIBUTE.lastIndex;
  }
  TAG_END.lastIndex = at;
  if (!TAG_END.test(text)) return false;
  cursor.at = TAG_END.lastIndex;
  sink.open(name, attributes);
  if (text.charCodeAt(cursor.at - 2) === SLASH) sink.close();
  return true;
}

/**
 * Passes an unwanted `<property …/>` without reading its attributes. Should the `/>` be text instead,
 * a closing tag will not match, and the full parser takes over.
 */
function jumpEmptyElement(cursor: Cursor): boolean {
  const { text } = cursor;
  const next = text.indexOf("<", cursor.at + 1);
  if (next < 0 || !text.startsWith("<property ", cursor.at)) return false;
  let last = next - 1;
  while (text.charCodeAt(last) <= 0x20) last -= 1;
  if (text.charCodeAt(last) !== GREATER_THAN || text.charCodeAt(last - 1) !== SLASH) return false;
  cursor.at = next;
  return true;
}

function unifyLineEnds(text: string): string {
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

function decodeAttribute(value: string): string {
  return NEEDS_DECODING.test(value) ? decodeReferences(value.replace(/\r\n|[\t\r\n]/g, " ")) : value;
}

function decodeReferences(text: string): string {
  if (!text.includes("&")) return text;
  return text.replace(REFERENCE, (whole, decimal?: string, hex?: string, name?: keyof typeof NAMED) => {
    if (name) return NAMED[name];
    if (!decimal && !hex) throw new NotPlainXml();
    const code = decimal ? Number(decimal) : Number.parseInt(hex as string, 16);
    return isXmlCharacter(code) ? String.fromCodePoint(code) : whole;
  });
}

function isXmlCharacter(code: number): boolean {
  if (code < 0x20) return code === 0x09 || code === 0x0a || code === 0x0d;
  return code <= 0xd7ff || (code >= 0xe000 && code <= 0xfffd) || (code >= 0x10000 && code <= 0x10ffff);
}
