import { closeSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { getEncoding } from "encoding-sniffer/sniffer";
import { memoize } from "../text/memoize.js";

// Small enough that a chunk and its text stay in the processor's cache and die young.
const CHUNK_BYTES = 64 * 1024;
const DECLARATION_BYTES = 128;
const buffer = Buffer.allocUnsafe(CHUNK_BYTES);

type Decode = (bytes: Buffer) => string;

// Thousands of reports begin with the same bytes.
const encodingOf = memoize((start: string) => getEncoding(Buffer.from(start, "latin1"), { defaultEncoding: "utf-8" }));

/** Decodes consecutive chunks in the encoding that the first one's BOM or XML declaration names, or else UTF-8. */
export function createDecoder(): Decode {
  let decode: Decode | undefined;
  return (bytes) => {
    if (decode) return decode(bytes);
    decode = decoderFor(encodingOf(bytes.toString("latin1", 0, DECLARATION_BYTES).split(">", 1)[0] as string));
    const text = decode(bytes);
    return text.startsWith("\ufeff") ? text.slice(1) : text;
  };
}

function decoderFor(encoding: string): Decode {
  if (encoding === "UTF-8") {
    // Several times as fast as a streaming TextDecoder.
    const utf8 = new StringDecoder();
    return (bytes) => utf8.write(bytes);
  }
  const decoder = new TextDecoder(encoding);
  return (bytes) => decoder.decode(bytes, { stream: true });
}

export function* readTextChunks(path: string): Generator<string> {
  const file = openSync(path, "r");
  try {
    const decode = createDecoder();
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) {
      yield decode(buffer.subarray(0, size));
    }
  } finally {
    closeSync(file);
  }
}

export function readText(path: string): string {
  return [...readTextChunks(path)].join("");
}
