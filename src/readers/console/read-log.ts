// A log's bytes, from a file, a pipe or a download: unpacked, checked to be text, and split into lines.
import { closeSync, openSync, readSync } from "node:fs";
import type { Skimming } from "../../model/runner.js";
import { describeError, WhyfailError } from "../../system/errors.js";
import { type Chunks, splitLines } from "../../system/lines.js";
import { createDecoder } from "../../system/read-text.js";
import { type ByteSink, skimBytes } from "../../system/skim.js";
import { skimLog } from "./skim-log.js";

export interface LogLines {
  add(line: string): void;
  skimming(): Skimming | undefined;
  onGap(): void;
}

/** What is known of a log whichever tool wrote it. */
export interface LogText {
  isBlank: boolean;
  cutLines: number;
  /** It was so long that lines were skipped: only `harmless` ones, without a sign of failure, or `any`. */
  skipped?: "harmless" | "any";
  /** Why its end could not be read. */
  damage?: string;
}

/** A larger chunk's text would survive the young generation's collections, and memory would grow by a third. */
const CHUNK_BYTES = 64 * 1024;
const SAMPLE_BYTES = 1024;
const GZIP = /^1f8b/;
// zip, xz, Zstandard and bzip2.
const ARCHIVE = /^(?:504b0304|fd377a58|28b52ffd|425a683[1-9])/;
const UTF_16 = /^(?:fffe|feff)/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is looked for
const NOT_TEXT = /[\x00-\x06\x0e-\x1a\x1c-\x1f]/g;
const MOST_NOT_TEXT = 0.04;

/** Reuses one buffer, since a stream spends more time on allocating than on reading. */
export function* chunksOfFile(path: string): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const file = openSync(path, "r");
  try {
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) yield buffer.subarray(0, size);
  } finally {
    closeSync(file);
  }
}

export async function readLogLines(given: Chunks, output: LogLines): Promise<LogText> {
  const log: LogText = { isBlank: true, cutLines: 0 };
  const lines = splitLines((line) => {
    log.isBlank &&= line === "";
    output.add(line);
  });
  const decode = createDecoder();
  const write = (bytes: Buffer): void => lines.write(decode(bytes));
  const general = skimLog(write, () => {
    log.skipped = "harmless";
    output.onGap();
  });
  const packed = await withStart(given);
  const isPacked = GZIP.test(packed.start.toString("hex", 0, 2));
  const { start, chunks } = isPacked ? await withStart(gunzip(packed.chunks, log)) : packed;
  const isWide = UTF_16.test(start.toString("hex", 0, 2));
  if (!isWide) requireText(start);
  // A skimmer searches for bytes, which differ in UTF-16.
  let sink: ByteSink = isWide ? { write, end() {} } : general;
  for await (const bytes of chunks) {
    sink.write(bytes);
    // While a build tool runs, its own skimming knows better which lines matter.
    const skimming = output.skimming();
    if (isWide || Boolean(skimming) === (sink !== general)) continue;
    sink.end();
    sink = skimming ? skimBytes(skimming, write) : general;
  }
  sink.end();
  if (log.skipped && general.isFlooded()) log.skipped = "any";
  log.cutLines = lines.end();
  return log;
}

function requireText(start: Buffer): void {
  if (ARCHIVE.test(start.toString("hex", 0, 4)))
    throw new WhyfailError(
      "cannot read the log: it is compressed, and not with gzip",
      "Unpack it first, and give --log one job's log.",
    );
  const sample = start.toString("latin1", 0, 8 * SAMPLE_BYTES);
  if ((sample.match(NOT_TEXT)?.length ?? 0) > sample.length * MOST_NOT_TEXT)
    throw new WhyfailError(
      "cannot read the log: it is a binary file",
      "Give --log what the build printed, as text or gzipped.",
    );
}

/** The first bytes, and a stream of all bytes from the start. A pipe may deliver only a few at a time. */
async function withStart(given: Chunks): Promise<{ start: Buffer; chunks: AsyncIterable<Buffer> }> {
  const rest = (async function* () {
    yield* given;
  })();
  let start = Buffer.alloc(0);
  while (start.length < SAMPLE_BYTES) {
    const { done, value } = await rest.next();
    if (done) break;
    start = Buffer.concat([start, value]);
  }
  async function* chunks(): AsyncGenerator<Buffer> {
    if (start.length > 0) yield start;
    yield* rest;
  }
  return { start, chunks: chunks() };
}

/** A file that is cut off or damaged gives what it has up to there. */
async function* gunzip(chunks: AsyncIterable<Buffer>, log: LogText): AsyncGenerator<Buffer> {
  const [{ createGunzip }, { pipeline }] = await Promise.all([import("node:zlib"), import("node:stream")]);
  async function* copies(): AsyncGenerator<Buffer> {
    for await (const bytes of chunks) yield Buffer.from(bytes);
  }
  try {
    yield* pipeline(copies(), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith("Z_")) throw error;
    log.damage = describeError(error);
  }
}
