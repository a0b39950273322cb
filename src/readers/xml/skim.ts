import { detach } from "../../text/clean.js";
import { decodeAttribute, decodeText, unifyLineEnds } from "./decode.js";
import { type Attributes, CUT_OFF, MAX_TAG_LENGTH, NotPlainXml, type Sink, XmlError } from "./events.js";

const TAG_NAME = /<([A-Za-z_][\w:.-]*)/y;
const ATTRIBUTE = /[ \t\r\n]+([A-Za-z_][\w:.-]*)[ \t\r\n]*=[ \t\r\n]*(?:"([^"<]*)"|'([^'<]*)')/y;
const TAG_END = /[ \t\r\n]*\/?>/y;
// Most tags of most builds have this form. One match and an object of a fixed shape make them three times as fast.
const USUAL_TESTCASE = /<testcase name="([^"<&\t\r\n]*)" classname="([^"<&\t\r\n]*)" time="([\d.,]*)"\/?>/y;
const TAG_CLOSE = /[ \t\r\n]*>/y;
const ANY_WHOLE_TAG = /^<[^>"']*(?:(?:"[^"]*"|'[^']*')[^>"']*){0,1000}>/;
const LONGEST_REFERENCE = 10;
const CDATA_START = "<![CDATA[";
const SPACE = 0x20;
const SLASH = 0x2f;
const LESS_THAN = 0x3c;

interface Cursor {
  chunks: Iterator<string>;
  text: string;
  at: number;
  chunksRead: number;
}

/**
 * The fast path for plain XML. Reports are mostly properties and captured output that nobody asked for,
 * so it jumps from one `<` to the next and holds no more than a chunk and a tag.
 */
export function skimXml(chunks: Iterator<string>, sink: Sink): void {
  const cursor: Cursor = { chunks, text: "", at: 0, chunksRead: 0 };
  if (!readText(cursor, sink)) throw new XmlError("it is empty");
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
  cursor.chunksRead += 1;
  return true;
}

/** Reads more after a tag did not parse, in case it goes on in the next chunk. Doubling keeps a long tag linear. */
function growTag(cursor: Cursor): void {
  if (cursor.text.includes("<", cursor.at + 1)) throw new NotPlainXml();
  const length = cursor.text.length - cursor.at;
  if (length > MAX_TAG_LENGTH) throw new XmlError(`a tag in it is longer than ${MAX_TAG_LENGTH} characters`);
  if (!pull(cursor)) throw ANY_WHOLE_TAG.test(cursor.text.slice(cursor.at)) ? new NotPlainXml() : new XmlError(CUT_OFF);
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
      sink.text(decodeText(text.slice(at, end)));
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

/** Where to stop so that the closer is not split. Usually nothing is held back, which saves `pull` a copy. */
function beforePartOf(closer: string, text: string, start: number): number {
  let end = text.length;
  if (text.endsWith(closer.slice(0, 2))) end -= 2;
  else if (text.endsWith(closer.charAt(0)) || text.endsWith("\r")) end -= 1;
  return Math.max(start, end);
}

function readClosingTag(cursor: Cursor, sink: Sink): boolean {
  const { text, at } = cursor;
  const name = sink.path[sink.path.length - 1] ?? "";
  TAG_CLOSE.lastIndex = at + 2 + name.length;
  if (!name || !text.startsWith(name, at + 2) || !TAG_CLOSE.test(text)) return false;
  cursor.at = TAG_CLOSE.lastIndex;
  sink.close();
  return true;
}

function readOpeningTag(cursor: Cursor, sink: Sink): boolean {
  if (sink.skipping ? jumpProperties(cursor) : readUsualTestcase(cursor, sink)) return true;
  const { text } = cursor;
  TAG_NAME.lastIndex = cursor.at;
  const name = TAG_NAME.exec(text)?.[1];
  if (!name) return false;
  if (sink.sawRoot && sink.path.length === 0) throw new NotPlainXml();
  const attributes: Attributes = {};
  let at = TAG_NAME.lastIndex;
  ATTRIBUTE.lastIndex = at;
  for (let match = ATTRIBUTE.exec(text); match; match = ATTRIBUTE.exec(text)) {
    attributes[match[1] as string] = toKeep(cursor, decodeAttribute(match[2] ?? match[3] ?? ""));
    at = ATTRIBUTE.lastIndex;
  }
  TAG_END.lastIndex = at;
  if (!TAG_END.test(text)) return false;
  openElement(cursor, sink, name, attributes, TAG_END.lastIndex);
  return true;
}

function readUsualTestcase(cursor: Cursor, sink: Sink): boolean {
  USUAL_TESTCASE.lastIndex = cursor.at;
  const match = sink.path.length > 0 && USUAL_TESTCASE.exec(cursor.text);
  if (!match) return false;
  const name = toKeep(cursor, match[1] as string);
  const classname = toKeep(cursor, match[2] as string);
  openElement(cursor, sink, "testcase", { name, classname, time: match[3] }, USUAL_TESTCASE.lastIndex);
  return true;
}

function openElement(cursor: Cursor, sink: Sink, name: string, attributes: Attributes, tagEnd: number): void {
  cursor.at = tagEnd;
  sink.open(name, attributes);
  if (cursor.text.charCodeAt(tagEnd - 2) === SLASH) sink.close();
}

/** Copies a value, since a substring of each chunk would otherwise keep a whole large file in memory. */
function toKeep({ chunksRead }: Cursor, value: string): string {
  return chunksRead > 1 ? detach(value) : value;
}

// The reports of a module repeat one list of properties. This is the last list that was skipped, with the `<` after it.
let lastJumped = "";

/**
 * Skips unwanted `<property …/>` tags without reading their attributes. No value holds a `<`, so a `/>` before one ends
 * a tag.
 */
function jumpProperties(cursor: Cursor): boolean {
  const { text, at: start } = cursor;
  if (!text.startsWith("<property ", start)) return false;
  if (text.slice(start, start + lastJumped.length) === lastJumped) cursor.at += Math.max(0, lastJumped.length - 1);
  while (text.startsWith("<property ", cursor.at)) {
    const end = text.indexOf(">", cursor.at);
    let next = end + 1;
    while (text.charCodeAt(next) <= SPACE) next += 1;
    if (text.charCodeAt(end - 1) !== SLASH || text.charCodeAt(next) !== LESS_THAN) break;
    cursor.at = next;
  }
  if (cursor.at > start) lastJumped = text.slice(start, cursor.at + 1);
  return cursor.at > start;
}
