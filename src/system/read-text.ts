import { isUtf8 } from "node:buffer";
import { closeSync, openSync, readSync } from "node:fs";
import { getEncoding } from "encoding-sniffer/sniffer";
import { memoize } from "../text/memoize.js";
import { isFile } from "./files.js";

// Small enough that a chunk and its text stay in the processor's cache, and are garbage collected early.
const CHUNK_BYTES = 64 * 1024;
const DECLARATION_BYTES = 128;
const buffer = Buffer.allocUnsafe(CHUNK_BYTES);

// Over bytes read as Latin-1: a run of whole UTF-8 characters, or a byte that belongs to none.
const NOT_ASCII = /((?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})+)|[\x80-\xff]/g;

/** An empty chunk ends the text. */
type Decode = (bytes: Buffer) => string;
/** Called for bytes that are not valid in the text's encoding. */
type OnInvalid = (encoding: string) => void;

// Thousands of reports begin with the same bytes.
const encodingOf = memoize((start: string) => getEncoding(Buffer.from(start, "latin1"), { defaultEncoding: "utf-8" }));

/** Decodes consecutive chunks in the encoding that the first one's BOM or XML declaration names, or else UTF-8. */
export function createDecoder(onInvalid?: OnInvalid): Decode {
  let decode: Decode | undefined;
  return (bytes) => {
    if (decode) return decode(bytes);
    decode = decoderFor(
      encodingOf(bytes.toString("latin1", 0, DECLARATION_BYTES).split(">", 1)[0] as string),
      onInvalid,
    );
    const text = decode(bytes);
    return text.startsWith("\ufeff") ? text.slice(1) : text;
  };
}

function decoderFor(encoding: string, onInvalid?: OnInvalid): Decode {
  if (encoding === "UTF-8") return utf8Decoder(onInvalid);
  const decoder = new TextDecoder(encoding);
  return (bytes) => {
    const text = decoder.decode(bytes, { stream: bytes.length > 0 });
    if (text.includes("\ufffd")) onInvalid?.(encoding);
    return text;
  };
}

/** Invalid bytes are read as Latin-1, which they usually are. With U+FFFD, `café` and `cafè` would be the same. */
function utf8Decoder(onInvalid?: OnInvalid): Decode {
  let held: Buffer | undefined;
  return (chunk) => {
    const all = held ? Buffer.concat([held, chunk]) : chunk;
    const end = chunk.length > 0 ? endOfWholeCharacters(all) : all.length;
    held = end < all.length ? Buffer.from(all.subarray(end)) : undefined;
    const bytes = all.subarray(0, end);
    if (isUtf8(bytes)) return bytes.toString();
    onInvalid?.("UTF-8");
    const latin1 = new TextDecoder("windows-1252");
    return bytes.toString("latin1").replace(NOT_ASCII, (run, valid?: string) => {
      const part = Buffer.from(run, "latin1");
      return valid ? part.toString() : latin1.decode(part, { stream: true });
    });
  };
}

function endOfWholeCharacters(bytes: Buffer): number {
  for (const [back, lowestLead] of [0xc0, 0xe0, 0xf0].entries()) {
    const byte = bytes[bytes.length - 1 - back] ?? 0;
    if (byte >= lowestLead) return bytes.length - 1 - back;
    if (byte < 0x80 || byte >= 0xc0) break;
  }
  return bytes.length;
}

/** A file's path, or all its bytes. */
export type TextSource = string | Buffer;

export function* readTextChunks(source: TextSource, onInvalid?: OnInvalid): Generator<string> {
  const decode = createDecoder(onInvalid);
  for (const bytes of typeof source === "string" ? readChunks(source) : [source]) yield decode(bytes);
  const rest = decode(buffer.subarray(0, 0));
  if (rest) yield rest;
}

function* readChunks(path: string): Generator<Buffer> {
  const file = openSync(path, "r");
  try {
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) yield buffer.subarray(0, size);
  } finally {
    closeSync(file);
  }
}

/** The bytes of a file that fits in one chunk, valid until the next read. Undefined if it is larger or unreadable. */
export function readSmallFile(path: string): Buffer | undefined {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    // Reading at a position fails on a pipe, so none of its data is lost. A short read means that the file has ended.
    const size = readSync(file, buffer, 0, CHUNK_BYTES, 0);
    return size < CHUNK_BYTES ? buffer.subarray(0, size) : undefined;
  } catch {
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export function readText(path: string): string {
  return [...readTextChunks(path)].join("");
}

/** A source file in any encoding. A missing or unreadable file counts as empty, since sources only add detail. */
export function readSource(path: string): string {
  try {
    return isFile(path) ? readText(path) : "";
  } catch {
    return "";
  }
}
